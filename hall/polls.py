"""Most of what a hall sends is "has anything changed?". One small query answers it, before any view."""

import re
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest

from hall.pages.phone import remembered_key
from tournament.models import Entry, Event
from tournament.queries.events import entry_count
from tournament.queries.prepared import prepared

QUICKEST_MILLISECONDS = 3000
HALL_POLLS_A_SECOND = 200

_TAG = re.compile(r'W/"(event|standings|entry)\.(\d{1,18})\.')


class Watching(StrEnum):
    """Whose version a page follows."""

    EVENT = "event"
    STANDINGS = "standings"
    ENTRY = "entry"


def is_poll(request: HttpRequest) -> bool:
    return "HTTP_X_LIVE" in request.META


def pace(event: Event) -> int:
    """Milliseconds from one of a page's polls to the next. A larger hall asks less often."""
    size = cache.get_or_set(f"size.{event.pk}", lambda: entry_count(event), timeout=10) or 0
    return max(QUICKEST_MILLISECONDS, 1000 * size // HALL_POLLS_A_SECOND)


def etag_of(watching: Watching, event: Event, entry: Entry | None) -> str:
    if watching is Watching.ENTRY:
        assert entry
        return _etag(watching, event.pk, entry.pk, entry.version)
    version = event.version if watching is Watching.EVENT else event.standings_version
    return _etag(watching, event.pk, event.created_at, version)


def is_ahead_of(request: HttpRequest, etag: str) -> bool:
    """Whether a poll already has a later version of this page, from a process that read the event since."""
    page, _, version = etag.removesuffix('"').rpartition(".")
    sent = re.fullmatch(rf'{re.escape(page)}\.(\d{{1,18}})"', request.META.get("HTTP_IF_NONE_MATCH", ""))
    return bool(is_poll(request) and sent and int(sent[1]) > int(version))


def still_stands(request: HttpRequest) -> bool:
    """Whether this is a poll, and its ETag is the one that its page would be given now."""
    sent = request.META.get("HTTP_IF_NONE_MATCH", "")
    if not (request.method == "GET" and is_poll(request) and (parts := _TAG.match(sent))):
        return False
    watching, event_id = Watching(parts[1]), int(parts[2])
    if watching is Watching.ENTRY:
        rows = _entry_versions(event_id, remembered_key(request, event_id))
        return any(sent == _etag(watching, event_id, *row) for row in rows)
    return any(
        sent == _etag(watching, event_id, created_at, version if watching is Watching.EVENT else standings)
        for created_at, version, standings in _event_versions(event_id)
    )


def _etag(watching: Watching, event_id: int, identity: UUID | datetime, version: int) -> str:
    """An id alone would not tell an event from one that stood at this address in another database."""
    whose = identity.hex if isinstance(identity, UUID) else identity.timestamp()
    return f'W/"{watching}.{event_id}.{whose}.{version}"'


@prepared
def _entry_versions(event_id: int, key: str) -> QuerySet[Entry, tuple[UUID, int]]:
    return Entry.objects.filter(event=event_id, key=key).values_list("pk", "version")


@prepared
def _event_versions(event_id: int) -> QuerySet[Event, tuple[datetime, int, int]]:
    return Event.objects.filter(pk=event_id).values_list("created_at", "version", "standings_version")
