"""What the hall has to tell one player, beside their game."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from hall.workflows.player_glance import Glance
from tournament.models import Announcement, Entry, Event, Sanction, StartTime
from tournament.queries.games import GameView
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


def hall_news(event: Event, entry: Entry, games: list[GameView], glance: Glance) -> News:
    is_waiting = glance.has_start_times and all(game.is_confirmed for game in games)
    played = [] if entry.is_spare else games
    return News(
        announcements=_announcements_in(event.pk) if glance.has_announcements else [],
        sanctions=_sanctions_told(entry.pk) if glance.has_sanctions else [],
        next_start=next_start(event, entry.flight_id, played) if is_waiting else None,
        can_check_in=event.self_check_in and entry.is_active and not (entry.checked_in or event.is_finished),
    )


def next_start(
    event: Event, flight_id: int | None = None, played: Iterable[GameView] = ()
) -> StartTime | None:
    """A round that was played ahead of its time is no longer to come."""
    done = {(game.round.pod.stage.number, game.round.number) for game in played}
    times = [] if event.is_finished else _times_after(event.pk, timezone.now())
    to_come = (time for time in times if (time.stage_number, time.round_number) not in done)
    return next((time for time in to_come if not flight_id or time.flight_id in (None, flight_id)), None)
