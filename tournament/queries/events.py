"""The lookups with which every request begins."""

from django.db.models import Count, QuerySet

from tournament.models import Entry, Event
from tournament.queries.prepared import first, prepared


def event_called(slug: str) -> Event | None:
    return first(_events_called(slug))


def entry_with_key(event: Event, key: str) -> Entry | None:
    entry = first(_entries_with_key(event.pk, key)) if key else None
    if entry:
        entry.event = event
    return entry


def entry_count(event: Event) -> int:
    return _entry_counts(event.pk)[0]


@prepared
def _events_called(slug: str) -> QuerySet[Event]:
    return Event.objects.filter(slug=slug)


@prepared
def _entries_with_key(event_id: int, key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(event=event_id, key=key)


@prepared
def _entry_counts(event_id: int) -> QuerySet[Event, int]:
    return (
        Event.objects.filter(pk=event_id)
        .values("pk")
        .annotate(size=Count("entries"))
        .values_list("size", flat=True)
    )
