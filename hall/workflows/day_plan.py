"""What will happen at an event, and when it should end."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from rulepacks.outline import Outline, outline
from rulepacks.words import count
from tournament.models import Event
from tournament.queries.play import Play, load_play


@dataclass(frozen=True)
class DayPlan:
    players: int
    outline: Outline
    is_expected: bool  # the number is the organiser's guess, not a count
    if_paired_now: Outline | None  # where fewer have checked in
    length: str
    starts_at: datetime | None
    ends_at: datetime | None


def day_plan(event: Event) -> DayPlan | None:
    """None until there are two players, or the organiser has said how many to expect."""
    play = load_play(event)
    players, signed_up = play.field_size, len(play.players)
    present = sum(entry.checked_in for entry in play.players)
    if not event.has_started:
        players = max(signed_up, event.expected_players or 0)
    if players < 2:
        return None
    flights = _flight_sizes(play, players)
    whole, is_open = outline(event.pack, players, flights=flights), not event.has_started
    hours, minutes = divmod(whole.minutes, 60)
    start = event.starts_at or (None if event.has_started else timezone.now())
    return DayPlan(
        players=players,
        outline=whole,
        is_expected=is_open and players > signed_up,
        if_paired_now=outline(event.pack, present)
        if is_open and not flights and 2 <= present < players
        else None,
        length=" ".join(count(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n),
        starts_at=event.starts_at,
        ends_at=start + timedelta(minutes=whole.minutes) if start else None,
    )


def _flight_sizes(play: Play, players: int) -> list[int]:
    """Whoever has chosen none, or is only expected, is counted into the smallest."""
    chosen = Counter(entry.flight_id for entry in play.players)
    sizes = [chosen[flight.pk] for flight in play.event.flights.all()]
    for _ in range(players - sum(sizes) if sizes else 0):
        sizes[sizes.index(min(sizes))] += 1
    return [size for size in sizes if size]
