"""What the hall has to tell one player, beside their game."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from tournament.models import Announcement, Entry, Event, Sanction, StartTime
from tournament.queries.prepared import prepared

MOST_ANNOUNCEMENTS = 3


@dataclass(frozen=True)
class News:
    announcements: list[Announcement]
    sanctions: list[Sanction]
    next_start: StartTime | None
    can_check_in: bool


def hall_news(event: Event, entry: Entry) -> News:
    return News(
        announcements=_announcements(event.pk),
        sanctions=_sanctions_told(entry.pk),
        next_start=next_start(event, entry),
        can_check_in=event.self_check_in and entry.is_active and not (entry.checked_in or event.is_finished),
    )


def next_start(event: Event, entry: Entry | None = None) -> StartTime | None:
    flight_id = entry.flight_id if entry else None
    times = [] if event.is_finished else _times_after(event.pk, timezone.now())
    return next((time for time in times if not flight_id or time.flight_id in (None, flight_id)), None)


@prepared
def _announcements(event_id: int) -> QuerySet[Announcement]:
    return Announcement.objects.filter(event=event_id)[:MOST_ANNOUNCEMENTS]


@prepared
def _sanctions_told(entry_id: UUID) -> QuerySet[Sanction]:
    kinds = (Sanction.Kind.WARNING, *Sanction.PENALTIES)
    return Sanction.objects.filter(entry=entry_id, kind__in=kinds, taken_back_at=None)


@prepared
def _times_after(event_id: int, moment: datetime) -> QuerySet[StartTime]:
    return StartTime.objects.filter(event=event_id, at__gt=moment).select_related("flight")
