"""The cookie by which a phone remembers its player, one for each event."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from tournament.models import Entry, Event
from tournament.queries.events import entry_with_key

COOKIE = "entry-"


def remembered_key(request: HttpRequest, event_id: int) -> str:
    key = request.COOKIES.get(f"{COOKIE}{event_id}", "")
    return key if key.isprintable() else ""  # PostgreSQL refuses to look for a NUL


def remembered_entry(request: HttpRequest, event: Event) -> Entry | None:
    entry = entry_with_key(event, remembered_key(request, event.pk))
    if entry and settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # the outbox needs this cookie, even on a page with no form
    return entry


def remembered_entries(request: HttpRequest) -> list[Entry]:
    keys = [key for name, key in request.COOKIES.items() if name.startswith(COOKIE) and key.isprintable()]
    return list(Entry.objects.filter(key__in=keys).select_related("event").order_by("-created_at"))


def remember(response: HttpResponse, entry: Entry) -> HttpResponse:
    name, life = f"{COOKIE}{entry.event_id}", timedelta(days=365)
    response.set_cookie(
        name, entry.key, max_age=life, httponly=True, samesite="Lax", secure=settings.IS_HTTPS
    )
    return response


def forget(response: HttpResponse, event: Event) -> HttpResponse:
    response.delete_cookie(f"{COOKIE}{event.pk}", samesite="Lax")
    return response
