"""The versions that open pages follow, and the ETags that name them."""

import re
from enum import StrEnum

from django.http import HttpRequest

from tournament.keys import digest
from tournament.models import Entry, Event


class Watching(StrEnum):
    """Whose version a page follows."""

    EVENT = "event"
    STANDINGS = "standings"
    ENTRY = "entry"


def version_of(watching: Watching, event: Event, entry: Entry | None) -> int:
    if watching is Watching.ENTRY:
        assert entry
        return entry.version
    return event.version if watching is Watching.EVENT else event.standings_version


def etag_of(watching: Watching, event: Event, entry: Entry | None) -> str:
    """It has the event's time of creation, since another database's event may have had the same id."""
    whose = digest(entry.key)[:16] if entry and watching is Watching.ENTRY else event.created_at.timestamp()
    return f'W/"{watching}.{event.pk}.{whose}.{version_of(watching, event, entry)}"'


def is_ahead_of(request: HttpRequest, etag: str) -> bool:
    """Whether the browser already has a later version of this page, from a process with a fresher cache."""
    page, _, version = etag.removesuffix('"').rpartition(".")
    sent = re.fullmatch(rf'{re.escape(page)}\.(\d{{1,18}})"', request.META.get("HTTP_IF_NONE_MATCH", ""))
    return bool(sent and int(sent[1]) > int(version))
