"""One request for a page of an event, and the ways to answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from hall.polls import Watching, etag_of, is_poll, pace
from rulepacks.words import unaccented
from tournament.access import Actor
from tournament.errors import Invalid
from tournament.keys import digest
from tournament.models import Entry, Event

T = TypeVar("T")
PAGE_SIZE = 200


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    event: Event
    by: Actor

    @property
    def entry(self) -> Entry:
        assert self.by.entry  # player_page lets nobody else in
        return self.by.entry

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def is_poll(self) -> bool:
        return is_poll(self.request)

    @property
    def data(self) -> Any:
        """What to bind a form to."""
        return self.request.POST if self.is_post else None

    @property
    def action(self) -> str:
        """Which of a page's buttons was pressed."""
        return self.request.POST.get("action", "")

    @property
    def insists(self) -> bool:
        """Whether this is the second sending, after a warning."""
        return "force" in self.request.POST

    def numbers(self, name: str) -> list[int]:
        values = self.request.POST.getlist(name)
        if not values or not all(value.isascii() and value.isdigit() and len(value) < 10 for value in values):
            raise Invalid(_("That form was not complete. Reload the page and try again."))
        return [int(value) for value in values]

    def finds(self, entry: Entry) -> bool:
        """Whether the page's search, if there is one, matches this player."""
        return not self.sought or self.sought in unaccented(entry.name)

    @cached_property
    def sought(self) -> str:
        return unaccented(self.request.GET.get("q", "").strip())

    def page_of(self, items: Sequence[T], *, size: int = PAGE_SIZE) -> Page[T]:
        return Paginator(items, size).get_page(self.request.GET.get("page"))

    def show(self, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
        if status == 200 and any(isinstance(value, BaseForm) and value.errors for value in context.values()):
            status = 400
        shared = {"event": self.event, "pack": self.event.pack, "by": self.by, "is_poll": self.is_poll}
        return render(self.request, template, shared | context, status=status)

    def has_seen(self, etag: str) -> bool:
        return self.is_poll and self.request.META.get("HTTP_IF_NONE_MATCH") == etag

    def live(
        self, version: Watching | int | str, template: str, context: Callable[[], dict[str, Any]]
    ) -> HttpResponse:
        """A page that polls. While ``version`` stands, a poll is answered without working anything out."""
        etag = self._etag(version)
        if self.has_seen(etag):
            return HttpResponseNotModified(headers={"ETag": etag})
        # A refresh needs nothing but the live regions.
        response = self.show(template, etag=etag, pace=pace(self.event), is_refresh=self.is_poll, **context())
        response["ETag"] = etag
        return response

    def _etag(self, version: Watching | int | str) -> str:
        """Staff's polls come all the way here, so that a page stops when its reader is signed out."""
        if isinstance(version, Watching):
            version = etag_of(version, self.event, self.by.entry)
            if not self.by.is_staff:
                return version
        viewer = f"{self.event.created_at} {self.by.role} {self.by.entry and self.by.entry.pk}"
        return 'W/"' + digest(f"{viewer} {version}")[:24] + '"'

    def url(self, page: str, *args: object) -> str:
        return reverse(page, args=[self.event.slug, *args])

    def go(self, page: str, *args: object, saying: str = "") -> HttpResponse:
        if saying:
            messages.success(self.request, saying)
        return redirect(self.url(page, *args))

    @property
    def came_from(self) -> str:
        referer = self.request.headers.get("Referer", "")
        return (
            referer
            if url_has_allowed_host_and_scheme(referer, self.request.get_host())
            else self.url("event")
        )

    def go_back(self, *, saying: str = "") -> HttpResponse:
        if saying:
            messages.success(self.request, saying)
        return redirect(self.came_from)
