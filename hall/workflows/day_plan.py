"""What will happen at an event, and when it should end."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from rulepacks.outline import Outline, outline
from rulepacks.words import count
from tournament.models import Entry, Event, Stage


@dataclass(frozen=True)
class DayPlan:
    outline: Outline
    is_expected: bool  # the number is the organiser's guess, not a count
    if_paired_now: Outline | None  # where fewer have checked in
    length: str
    starts_at: datetime | None
    ends_at: datetime | None


def day_plan(event: Event) -> DayPlan | None:
    """None until there are two players, or the organiser has said how many to expect."""
    entries = event.entries.filter(is_spare=False, status=Entry.Status.ACTIVE)
    counts = entries.aggregate(signed_up=Count("pk"), present=Count("pk", filter=Q(checked_in=True)))
    signed_up, present = counts["signed_up"], counts["present"]
    if event.has_started:
        players = present = signed_up = event.stages.get(number=Stage.FIRST).entrants
    else:
        players = max(signed_up, event.expected_players or 0)
    if players < 2:
        return None
    whole = outline(event.pack, players)
    hours, minutes = divmod(whole.minutes, 60)
    start = event.starts_at or (None if event.has_started else timezone.now())
    return DayPlan(
        outline=whole,
        is_expected=players > signed_up,
        if_paired_now=outline(event.pack, present) if 2 <= present < players else None,
        length=" ".join(count(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n),
        starts_at=event.starts_at,
        ends_at=start + timedelta(minutes=whole.minutes) if start else None,
    )
