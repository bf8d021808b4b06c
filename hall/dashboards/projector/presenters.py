"""What the projector shows, in pages that can be read across a hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from django.utils.translation import gettext as _

from hall.rounds.by_name import PlayerAtTable, by_name, latest_games
from hall.rounds.match_cards import MatchCard, latest_matches, match_cards
from hall.rounds.pod_names import pods_named
from hall.rounds.presenters import SharedClock, clocks
from hall.standings.lines import StandingsRow, StandingsTable
from tournament.models import Round
from tournament.queries.event_state import EventState

T = TypeVar("T")
ROWS = 13  # in a column; projector.css has as many
NAMES_A_SLIDE, MOST_RANKS = 3 * ROWS, 8 * ROWS
MATCHES_A_SLIDE = 8  # projector.css has room for as many
CLOCKS_A_PAGE, PODS_A_CLOCK = 6, 4

Column = list[StandingsRow | str]  # a string is a heading


@dataclass(frozen=True)
class Wall:
    round: str  # the round's name, if every pod is in the same one
    mission: str  # likewise
    matches: list[Sequence[MatchCard]]  # by slide
    names: list[Sequence[PlayerAtTable]]  # by slide
    ranks: list[list[Column]]  # by slide
    figures: list[str]  # the names of those beside each rank
    clocks: list[Sequence[SharedClock]]  # by page


def wall(state: EventState, table: StandingsTable) -> Wall:
    games = latest_games(state) if state.games_out and not state.pack.league.is_on else []
    matches = latest_matches(state) if state.is_playing else []
    rounds = {game.round for game in games} | {match.round for match in matches}
    columns = _columns(table.lines[:MOST_RANKS]) if _has_results(table, rounds) else []
    return Wall(
        round=_if_all_agree({round_.name for round_ in rounds}),
        mission=_if_all_agree({round_.mission for round_ in rounds}),
        matches=_pages(match_cards(matches), MATCHES_A_SLIDE),
        names=_pages(by_name(games), NAMES_A_SLIDE),
        ranks=[columns[start : start + 2] for start in range(0, len(columns), 2)],
        figures=table.chief_names,
        clocks=_pages(_clocks(state), CLOCKS_A_PAGE),
    )


def _has_results(table: StandingsTable, rounds: set[Round]) -> bool:
    """Whether the standings are worth showing, which they are not during a stage's first round."""
    is_opening = bool(rounds) and all(round_.number == 1 for round_ in rounds)
    return not is_opening and any(line.form for line in table.lines)


def _if_all_agree(values: set[str]) -> str:
    return next(iter(values)) if len(values) == 1 else ""


def _pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Splits items into pages of even length, so that the last is not two names on an empty wall."""
    size = ceil(len(items) / ceil(len(items) / size)) if items else size
    return [items[start : start + size] for start in range(0, len(items), size)]


def _columns(lines: list[StandingsRow]) -> list[Column]:
    """Splits the standings into columns. If they have parts, such as a final, each column names its own."""
    is_in_parts, part = bool(lines[0].heading), ""
    columns: list[Column] = [[]]
    for line in lines:
        if len(columns[-1]) + bool(line.heading) >= ROWS:
            columns.append([part] if is_in_parts and not line.heading else [])
        if line.heading:
            part = line.heading
            columns[-1].append(part)
        columns[-1].append(line)
    return columns


def _clocks(state: EventState) -> list[SharedClock]:
    """The clocks to show. If there are several, one that many pods share is repeated to name them all."""
    shared = clocks(state)
    if len(shared) < 2:
        return shared
    return [
        SharedClock(
            _("{pods}: {round}").format(
                pods=pods_named([each.pod.name for each in rounds]), round=rounds[0].name
            ),
            list(rounds),
        )
        for clock in shared
        for rounds in _pages(clock.rounds, PODS_A_CLOCK)
    ]
