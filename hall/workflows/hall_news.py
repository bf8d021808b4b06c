"""What the hall has to tell one player, beside their game."""

from dataclasses import dataclass

from django.utils import timezone

from hall.workflows.player_glance import Glance
from tournament.models import Announcement, Entry, Event, Sanction, StartTime
from tournament.queries.notices import announcements_in, sanctions_told, times_after
from tournament.queries.prepared import prepared

_announcements_in = prepared(announcements_in)
_sanctions_told = prepared(sanctions_told)
_times_after = prepared(times_after)


@dataclass(frozen=True)
class News:
    announcements: list[Announcement]
    sanctions: list[Sanction]
    next_start: StartTime | None
    can_check_in: bool


def hall_news(event: Event, entry: Entry, glance: Glance, *, is_playing: bool) -> News:
    return News(
        announcements=_announcements_in(event.pk) if glance.has_announcements else [],
        sanctions=_sanctions_told(entry.pk) if glance.has_sanctions else [],
        next_start=next_start(event, entry) if glance.has_start_times and not is_playing else None,
        can_check_in=event.self_check_in and entry.is_active and not (entry.checked_in or event.is_finished),
    )


def next_start(event: Event, entry: Entry | None = None) -> StartTime | None:
    flight_id = entry.flight_id if entry else None
    times = [] if event.is_finished else _times_after(event.pk, timezone.now())
    return next((time for time in times if not flight_id or time.flight_id in (None, flight_id)), None)
