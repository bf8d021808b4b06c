"""Rounds that a latecomer, or someone who was reinstated, has no game in."""

from dataclasses import dataclass

from django.db.models import Q

from pairing.models import Arrangement
from tournament.competitors import players_of
from tournament.models import Entry, Game, Round, Seat
from tournament.queries.event_state import EventState, PodState
from tournament.queries.games import GameState
from tournament.queries.progress import announced_pods


def pod_of(state: EventState, entry: Entry) -> PodState | None:
    """The entry's pod in the latest announced stage, if it has one."""
    return next((pod for pod in announced_pods(state) if entry in pod.members), None)


def with_gaps(state: EventState) -> dict[Entry, list[Round]]:
    """The players who have missed rounds. In a team event it is teams that miss them."""
    if state.pack.team_size or not state.announced_stages or state.announced_stages[-1].stage.is_knockout:
        return {}
    if state.pack.league.is_undrawn:  # nobody is owed a game in every round
        return {}
    stage = state.announced_stages[-1]
    seated = {(entry.pk, game.round.number) for game in stage.published_games() for entry in game.players}
    gaps = {
        entry: [
            round_state.round
            for round_state in pod.published
            if (entry.pk, round_state.round.number) not in seated
        ]
        for pod in stage.shown_pods
        for entry in players_of(pod.to_draw)
    }
    return {entry: rounds for entry, rounds in gaps.items() if rounds}


def unsettled_gaps(state: EventState) -> dict[Entry, list[Round]]:
    """``with_gaps``, without the rounds of a league in which the organiser set the player's game aside."""
    gaps = with_gaps(state)
    if not (gaps and state.pack.league.is_on):
        return gaps
    void = Seat.objects.filter(entry__event=state.event, game__is_void=True)
    settled = set(void.values_list("entry", "game__round"))
    left = {entry: [r for r in rounds if (entry.pk, r.pk) not in settled] for entry, rounds in gaps.items()}
    return {entry: rounds for entry, rounds in left.items() if rounds}


def missed_rounds(state: EventState, entry: Entry) -> list[Round]:
    return with_gaps(state).get(entry, [])


@dataclass(frozen=True)
class FreeOpponent:
    entry: Entry
    leaves: GameState | None  # their bye or spare game
    has_met: bool
    is_barred: bool

    @property
    def is_suitable(self) -> bool:
        return not (self.has_met or self.is_barred)


def free_opponent(state: EventState, entry: Entry) -> FreeOpponent | None:
    """An opponent for a latecomer in the round in play: another with no game, or else the odd player out.

    One whom they have met, or are barred from meeting, is offered only if there is no other.
    """
    pod, gaps = pod_of(state, entry), with_gaps(state)
    if not (pod and pod.latest and pod.latest.games_out and pod.latest.round in gaps.get(entry, ())):
        return None
    free: dict[Entry, GameState | None] = {
        other: None
        for other in players_of(pod.to_draw)
        if other != entry and pod.latest.round in gaps.get(other, ())
    }
    for game in (game for game in pod.latest.games if game.has_sat_out and game.a.is_present):
        if game.reason["why"] != "awarded" and (not game.b or game.state == Game.State.PLAYING):
            free[game.a] = game
    met = {g.opponent_of(entry) for g in state.announced_stages[-1].published_games() if entry in g.players}
    bars = state.event.arrangements.filter(Q(a=entry) | Q(b=entry), kind=Arrangement.Kind.BARRED)
    barred = {pk for pair in bars.values_list("a", "b") for pk in pair}
    offers = (FreeOpponent(other, game, other in met, other.pk in barred) for other, game in free.items())
    return min(offers, key=lambda offer: (offer.is_barred, offer.has_met), default=None)
