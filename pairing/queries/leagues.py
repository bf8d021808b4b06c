"""A league's calendar, and who can still play whom."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing.models import Arrangement
from pairing.queries.gaps import pod_of
from rulepacks.league_rules import MOST_GAMES
from tournament.errors import Conflict
from tournament.models import Entry, Event
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState


@dataclass(frozen=True)
class LeagueRound:
    number: int
    starts_on: date | None
    ends_on: date | None
    points_limit: int | None
    is_overdue: bool  # its last day has passed
    is_running: bool  # its last day is today, or still to come


def require_league(event: Event) -> None:
    if not event.pack.league.is_on:
        raise Conflict(_("This event is not a league."))


def calendar(event: Event) -> list[LeagueRound]:
    pack, today = event.pack, timezone.localdate(timezone=ZoneInfo(event.time_zone))
    dates = {each.number: (each.starts_on, each.ends_on) for each in event.round_dates.all()}
    rounds = []
    for number in range(1, (pack.first_stage.rounds or 0) + 1):
        starts, ends = dates.get(number, (None, None))
        limit = pack.league.limit_in(number) or pack.points_limit
        rounds.append(
            LeagueRound(
                number, starts, ends, limit, bool(ends and ends < today), bool(ends and ends >= today)
            )
        )
    return rounds


def rounds_opened(state: EventState) -> int:
    return max((len(pod.published) for pod in state.pods), default=0)


def last_day_to_log(state: EventState) -> date | None:
    """The open round's last day, in a league where players log their own games, unless it has passed."""
    if not state.pack.league.is_free:
        return None
    opened = rounds_opened(state)
    return next(
        (each.ends_on for each in calendar(state.event) if each.number == opened and each.is_running), None
    )


def barred_pairs(event: Event) -> set[frozenset[UUID]]:
    bars = event.arrangements.filter(kind=Arrangement.Kind.BARRED)
    return set(map(frozenset, bars.values_list("a", "b")))


class Opponents:
    """Whom one player may log a game against now."""

    def __init__(self, state: EventState, entry: Entry) -> None:
        self._state, self._entry = state, state.entries[entry.pk]
        self._pod, self._barred = pod_of(state, entry), barred_pairs(state.event)
        latest = self._pod.latest if self._pod else None
        self.round = latest.round if latest else None
        self._own = [g for stage in state.stages for g in stage.published_games() if entry in g.players]
        self._in_round = Counter(g.opponent_of(entry) for g in self._own if g.round == self.round)

    def games_with(self, other: Entry) -> list[GameState]:
        """In the order that they were logged."""
        return [game for game in self._own if other in game.players]

    def why_nobody(self) -> str:
        """A sentence that says why they can log no game at all, or ""."""
        if not self._state.pack.league.is_free:
            return _("Players do not arrange their own games in this event.")
        if not (self.round and self._entry.is_present):
            return _("You can log games once round 1 is open and you are checked in.")
        if calendar(self._state.event)[self.round.number - 1].is_overdue:
            return _("The last day of round {number} has passed.").format(number=self.round.number)
        if self._in_round.total() >= MOST_GAMES:
            return _("Nobody can log more than {most} games in a round.").format(most=MOST_GAMES)
        return ""

    def why_not(self, other: Entry) -> str:
        """A sentence that says why they cannot log a new game against this player, or ""."""
        is_in_pod = self._pod and other != self._entry and other in self._pod.to_draw
        if not is_in_pod or frozenset((self._entry.pk, other.pk)) in self._barred:
            return _("That is not a player whom you can play in this league.")
        if any(not game.is_confirmed for game in self.games_with(other)):
            return _("An earlier game with {player} is not confirmed yet. See to it first.").format(
                player=other
            )
        if self._in_round[other] >= (self._state.pack.league.most_meetings or MOST_GAMES):
            return _("You have played {player} as often as this round allows.").format(player=other)
        return ""

    def to_come(self) -> list[Entry]:
        """In a round robin, those against whom a later round will give them a game."""
        pod = self._pod
        if not (pod and self._entry.is_present and len(pod.published) < pod.pod.round_count):
            return []
        return [
            other
            for other in pod.members
            if other != self._entry and other.is_present and not self.games_with(other)
            if frozenset((self._entry.pk, other.pk)) not in self._barred
        ]

    def left(self) -> list[Entry]:
        if self.why_nobody() or not self._pod:
            return []
        others = (other for other in self._pod.members if not self.why_not(other))
        return sorted(others, key=lambda other: (other.folded_name, other.namesake))
