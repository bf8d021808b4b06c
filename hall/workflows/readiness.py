"""What is, and is not, ready for round 1."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairing.queries.readiness import table_shortage
from pairing.queries.stages import line_up
from rosters.queries import unapproved
from rulepacks.plan import plan_first_stage
from rulepacks.words import count, listed
from tournament.models import Entry
from tournament.queries.play import Play


@dataclass(frozen=True)
class Item:
    title: str
    is_ready: bool
    detail: str
    page: str  # the name of the URL where it is mended
    for_organisers: bool = False


def readiness(play: Play) -> list[Item]:
    """For the pods that are formed next: the whole event, or its next flight."""
    due = line_up(play)
    if due is None or due.number > 1:
        return []
    players = due.entries + due.absent
    unchecked = unapproved(play.event, players)
    items = [
        Item(
            "Check-in", bool(players) and not due.absent, _who(players, due.absent, "here", "Absent"), "desk"
        ),
        Item(
            "Rosters",
            bool(players) and not unchecked,
            _who(players, unchecked, "approved", "Not yet"),
            "queue",
        ),
        _tables(play, len(players)),
        _mission(play),
    ]
    if any(entry.has_paid for entry in players):
        unpaid = [entry for entry in players if not entry.has_paid]
        items.append(Item("Payment", not unpaid, _who(players, unpaid, "paid", "Not yet"), "desk"))
    if len(due.entries) % 2 and not any(e.is_spare and e.is_present for e in play.entries.values()):
        items.append(
            Item("Spare player", False, "The number is odd and no spare is here, so one has a bye.", "desk")
        )
    return items


def _who(players: Sequence[Entry], lacking: Sequence[Entry], state: str, label: str) -> str:
    tally = f"{len(players) - len(lacking)} of {len(players)} {state}."
    return f"{tally} {label}: {listed(lacking, most=6)}." if lacking else tally


def _tables(play: Play, players: int) -> Item:
    needed = plan_first_stage(play.pack, players, of=play.field_size).tables
    if play.event.table_count is None:
        return Item(
            "Tables",
            True,
            f"{count(needed, 'table')} needed. Say how many you have, to be warned.",
            "settings",
            True,
        )
    short = table_shortage(play, needed)
    return Item(
        "Tables", not short, short or f"{needed} needed, of {play.event.table_count}.", "settings", True
    )


def _mission(play: Play) -> Item:
    if not play.pack.missions:
        return Item(
            "Mission", False, "There is no mission. Add some, or announce it in the hall.", "missions", True
        )
    return Item(
        "Mission",
        True,
        f"You pick one of {len(play.pack.missions)} as you publish the round.",
        "missions",
        True,
    )
