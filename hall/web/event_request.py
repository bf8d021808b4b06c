"""One request for a page of an event, and the ways to answer it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from rulepacks.words import unaccented
from tournament.access import Actor
from tournament.errors import Invalid
from tournament.models import Entry, Event, Team

T = TypeVar("T")
PAGE_SIZE = 200


@dataclass(frozen=True)
class EventRequest:
    http: HttpRequest  # Django's own
    event: Event
    by: Actor

    @property
    def entry(self) -> Entry:
        assert self.by.entry  # player_page lets nobody else in
        return self.by.entry

    @property
    def person(self) -> Entry:
        """The player themselves, where ``entry`` may be their pair."""
        return self.by.member or self.entry

    @property
    def is_post(self) -> bool:
        return self.http.method == "POST"

    @property
    def is_from_script(self) -> bool:
        return "HTTP_X_LIVE" in self.http.META

    @property
    def data(self) -> Any:
        """What to bind a form to."""
        return self.http.POST if self.is_post else None

    @property
    def action(self) -> str:
        """Which of a page's buttons was pressed."""
        return self.http.POST.get("action", "")

    @property
    def is_confirmed(self) -> bool:
        """Whether this is the second sending, after a warning."""
        return "force" in self.http.POST

    def numbers(self, name: str) -> list[int]:
        """The numbers that a form sent. One input can hold many, since a form has only so many inputs."""
        values = " ".join(self.http.POST.getlist(name)).split(" ")
        if not values or not all(value.isascii() and value.isdigit() and len(value) < 10 for value in values):
            raise Invalid(_("That form was not complete. Reload the page and try again."))
        return [int(value) for value in values]

    def matches_search(self, entry: Entry | Team) -> bool:
        """Whether the page's search, if there is one, matches this player or team."""
        return not self.search_term or self.search_term in unaccented(entry.name)

    @cached_property
    def search_term(self) -> str:
        return unaccented(self.http.GET.get("q", "").strip())

    def page_of(self, items: Sequence[T], *, size: int = PAGE_SIZE, default: int = 1) -> Page[T]:
        return Paginator(items, size).get_page(self.http.GET.get("page", default))

    def render(self, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
        if status == 200 and any(isinstance(value, BaseForm) and value.errors for value in context.values()):
            status = 400
        shared = {
            "event": self.event,
            "pack": self.event.pack,
            "by": self.by,
            "is_from_script": self.is_from_script,
        }
        return render(self.http, template, shared | context, status=status)

    def url(self, page: str, *args: object) -> str:
        return reverse(page, args=[self.event.slug, *args])

    def redirect(self, page: str, *args: object, message: str = "") -> HttpResponse:
        if message:
            messages.success(self.http, message)
        return redirect(self.url(page, *args))

    @property
    def previous_url(self) -> str:
        referer = self.http.headers.get("Referer", "")
        return (
            referer if url_has_allowed_host_and_scheme(referer, self.http.get_host()) else self.url("event")
        )

    def redirect_back(self, *, message: str = "") -> HttpResponse:
        if message:
            messages.success(self.http, message)
        return redirect(self.previous_url)
