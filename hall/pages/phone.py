"""The cookie by which a phone remembers its player, one for each event."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from tournament.models import Entry, Event

COOKIE = "entry-"


def remembered_entry(request: HttpRequest, event: Event) -> Entry | None:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # the outbox needs this cookie, even on a page with no form
    key = request.COOKIES.get(f"{COOKIE}{event.pk}", "")
    return event.entries.filter(key=key).first() if key and key.isprintable() else None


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
