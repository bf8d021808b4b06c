"""What staff should see to during play."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from hall.rounds.knockout_faults import what_is_wrong
from pairing.queries.gaps import unsettled_gaps
from pairing.queries.knockout import wrong_ties
from pairing.queries.stages import cut_as_it_would_be
from pairing.queries.team_gaps import empty_boards, teams_with_gaps
from rulepacks.words import listed
from tournament.access import Actor
from tournament.competitors import Competitor
from tournament.models import Sanction
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState

MOST_SHOWN = 12


@dataclass(frozen=True)
class Alert:
    sentence: str
    button: str
    url: str
    table: int | None = None
    tone: str = "bad"


def alerts(state: EventState, by: Actor) -> list[Alert]:
    if state.event.is_finished:
        return []
    found = [
        *_in_the_knockout(state, by),
        *_at_tables(state),
        *(_of_organisers(state) if by.is_organiser else ()),
    ]
    return (found + list(_watches(state) if by.is_judge else ()))[:MOST_SHOWN]


def _url(state: EventState, page: str, *args: object) -> str:
    return reverse(page, args=[state.event.slug, *args])


def _in_the_knockout(state: EventState, by: Actor) -> Iterator[Alert]:
    for tie in wrong_ties(state) if by.is_judge else ():
        button = _("Repair the knockout") if tie.can_be_repaired else _("Look at the knockout")
        table = tie.game.table if isinstance(tie.game, GameState) else None
        yield Alert(what_is_wrong(tie), button, _url(state, "repairs") + "#knockout", table)


def _at_tables(state: EventState) -> Iterator[Alert]:
    latest = {pod.latest.round for stage in state.announced_stages[-1:] for pod in stage.pods if pod.latest}
    for match in (match for match in state.matches_unset if match.round not in latest):
        sentence = _("{round}: {match} needs its boards again.").format(round=match.round, match=match)
        yield Alert(sentence, _("Enter the boards"), _url(state, "staff_match", match.id))
    for game in state.games_out:
        if game.is_disputed:
            sentence, button = _("{a} and {b} sent different sheets."), _("Compare sheets")
        elif any(entry.has_dropped for entry in game.players):
            sentence = _("{a} v {b} has no result, and one has dropped.")
            button = _("Enter a result or forfeit")
        elif game.round not in latest and not game.is_undrawn:
            sentence, button = _("{round}: {a} v {b} needs its result again."), _("Enter the result")
        else:
            continue
        sentence = sentence.format(round=game.round, a=game.a, b=game.b)
        yield Alert(sentence, button, _url(state, "game", game.id), game.table)


def _of_organisers(state: EventState) -> Iterator[Alert]:
    if seeds := cut_as_it_would_be(state):
        finalists = state.stages[1].competitors
        sentence = _other_cut(
            [e for e in seeds if e not in finalists], [e for e in finalists if e not in seeds]
        )
        yield Alert(sentence, _("Look at the cut"), _url(state, "repairs") + "#cut", tone="wait")
    for team, rounds in teams_with_gaps(state).items():
        sentence = _("{team} has no match in {rounds}.").format(team=team, rounds=listed(map(str, rounds)))
        yield Alert(sentence, _("Bring them in"), _url(state, "repairs"), tone="wait")
    for entry in empty_boards(state):
        sentence = _("{player} is here, and their team has an empty board.").format(player=entry)
        yield Alert(sentence, _("Seat them"), _url(state, "repairs"), tone="wait")
    for entry, rounds in unsettled_gaps(state).items():
        sentence = _("{player} has no game in round {numbers}.").format(
            player=entry, numbers=listed(round_.number for round_ in rounds)
        )
        yield Alert(sentence, _("Bring them in"), _url(state, "entry", entry.pk), tone="wait")


def _other_cut(entering: list[Competitor], leaving: list[Competitor]) -> str:
    if entering and leaving:
        return _("If the cut were made now, it would have {entering} in, and {leaving} out.").format(
            entering=listed(entering), leaving=listed(leaving)
        )
    if entering:
        return _("If the cut were made now, it would have {entering} in.").format(entering=listed(entering))
    if leaving:
        return _("If the cut were made now, it would have {leaving} out.").format(leaving=listed(leaving))
    return _("If the cut were made now, it would have other seeds.")


def _watches(state: EventState) -> Iterator[Alert]:
    watches = state.event.sanctions.filter(kind=Sanction.Kind.WATCH, taken_back_at=None)
    watched = set(watches.values_list("entry", flat=True))
    for game in state.games_out:
        for entry in (entry for entry in game.players if entry.pk in watched):
            url = _url(state, "conduct", entry.pk)
            yield Alert(
                _("{player} is being watched for slow play.").format(player=entry),
                _("Their conduct"),
                url,
                game.table,
                "wait",
            )
