"""What is, and is not, ready for round 1."""

from collections.abc import Sequence
from dataclasses import dataclass

from hall.teams.readiness import team_faults, teams_counted
from pairing.queries.leagues import calendar
from pairing.queries.readiness import table_shortage
from pairing.queries.stages import line_up
from rosters.queries.versions import unapproved
from rulepacks.language import gettext as _
from rulepacks.plan import plan_first_stage
from rulepacks.words import count, listed
from tournament.competitors import players_of
from tournament.models import Entry, Stage
from tournament.queries.doubles import people_of
from tournament.queries.event_state import EventState
from tournament.queries.missions import scheduled


@dataclass(frozen=True)
class Item:
    title: str
    is_ready: bool
    detail: str
    page: str  # the name of the URL where it is put right
    for_organisers: bool = False


def readiness(state: EventState) -> list[Item]:
    """The checklist before round 1, of the whole event or of its next flight."""
    due = line_up(state)
    if due is None or due.number > 1:
        return []
    players = players_of(due.entries + due.absent)
    absent = [entry for entry in players if not entry.checked_in]
    unchecked = unapproved(state.event, players)
    items = [
        Item(
            _("Check-in"),
            bool(players) and not absent,
            _who(players, absent, _("{some} of {all} here."), _("Absent: {players}.")),
            "desk",
        ),
        Item(
            _("Rosters"),
            bool(players) and not unchecked,
            _who(people_of(players), unchecked, _("{some} of {all} approved."), _("Not yet: {players}.")),
            "queue",
        ),
    ]
    is_drawn = not state.pack.league.is_undrawn  # or else there are no byes
    if state.pack.league.is_on:
        items.insert(0, _dates(state))
    else:
        items.append(_tables(state, len(due.entries + due.absent) or state.field_size))
    items.append(_mission(state))
    if state.pack.team_size:
        faults = team_faults(state)
        is_ready = bool(state.competitors) and not faults
        items.insert(0, Item(_("Teams"), is_ready, " ".join([teams_counted(state), *faults]), "staff_teams"))
    if any(entry.has_paid for entry in players):
        unpaid = [entry for entry in players if not entry.has_paid]
        detail = _who(players, unpaid, _("{some} of {all} paid."), _("Not yet: {players}."))
        items.append(Item(_("Payment"), not unpaid, detail, "desk"))
    has_spare = any(entry.is_spare and entry.is_present for entry in state.entries.values())
    if is_drawn and len(due.entries) % 2 and not (has_spare or state.pack.team_size):
        detail = _("No spare is here, so one player has a bye. A table is kept free in case one comes.")
        items.append(Item(_("Odd one out"), True, detail, "desk"))
    return items


def _who(players: Sequence[Entry], lacking: Sequence[Entry], tally: str, naming: str) -> str:
    if not players:
        return _("There are no players yet.")
    counted = tally.format(some=len(players) - len(lacking), all=len(players))
    return f"{counted} {naming.format(players=listed(lacking, most=6))}" if lacking else counted


def _dates(state: EventState) -> Item:
    undated = [each.number for each in calendar(state.event) if not each.ends_on]
    detail = _("Give each round its days, and its points limit if that grows.")
    return Item(
        _("Dates"),
        not undated,
        detail if undated else _("Every round has a last day."),
        "setup_rounds",
        for_organisers=True,
    )


def _tables(state: EventState, players: int) -> Item:
    needed = plan_first_stage(state.pack, players, of=state.field_size).tables
    short = table_shortage(state, needed)
    if state.event.table_count is None and not needed:
        detail = _("Say how many you have, to be warned if they are too few.")
    elif state.event.table_count is None:
        detail = _("{tables} needed. Say how many you have, to be warned if they are too few.").format(
            tables=count(needed, "table")
        )
    else:
        detail = short or _("{needed} needed, of {tables}.").format(
            needed=needed, tables=state.event.table_count
        )
    return Item(_("Tables"), not short, detail, "setup_missions", for_organisers=True)


def _mission(state: EventState) -> Item:
    missions = len(state.pack.missions)
    if first := scheduled(state.event).get((Stage.FIRST, 1)):
        detail = _("Round 1 is planned to be {mission}.").format(mission=first)
    elif missions and state.pack.league.is_undrawn:
        detail = _("None is planned for round 1. Plan one, or leave it to the players.")
    elif missions:
        detail = _("You pick one of {missions} as you publish the round.").format(missions=missions)
    else:
        detail = _("There is no mission. Add some, or announce it in the hall.")
    return Item(_("Mission"), bool(missions), detail, "setup_missions", for_organisers=True)
