"""What the hall has to tell one player, beside their game."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from tournament.models import Announcement, Entry, Event, Sanction, StartTime

MOST_ANNOUNCEMENTS = 3


@dataclass(frozen=True)
class News:
    announcements: list[Announcement]
    sanctions: list[Sanction]
    next_start: StartTime | None
    can_check_in: bool


def hall_news(event: Event, entry: Entry) -> News:
    told = entry.sanctions.filter(kind__in=(Sanction.Kind.WARNING, *Sanction.PENALTIES), taken_back_at=None)
    return News(
        announcements=list(event.announcements.all()[:MOST_ANNOUNCEMENTS]),
        sanctions=list(told),
        next_start=next_start(event, entry),
        can_check_in=event.self_check_in and entry.is_active and not (entry.checked_in or event.is_finished),
    )


def next_start(event: Event, entry: Entry | None = None) -> StartTime | None:
    times = event.start_times.filter(at__gt=timezone.now()).select_related("flight")
    if entry and entry.flight_id:
        times = times.filter(Q(flight=None) | Q(flight=entry.flight_id))
    return None if event.is_finished else times.first()
