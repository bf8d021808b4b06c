"""Standings, worked out afresh from the confirmed sheets."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any
from uuid import UUID

from rulepacks.ranking import Ranking, Record, Result
from rulepacks.sheet_rules import SheetRules
from rulepacks.tiebreaks import CUT, EXPELLED, POD, SEED
from tournament.models import Entry, Game, Pod, Sanction, Stage
from tournament.queries.entrants import unnamed_members
from tournament.queries.event_state import EventState, PodState, StageState
from tournament.queries.games import GameState
from tournament.queries.leagues import dropped_games

__all__ = [
    "CUT",
    "EXPELLED",
    "POD",
    "SEED",
    "Row",
    "StageStandings",
    "expelled_in",
    "has_a_place",
    "mean_vp_counted",
    "standings",
]


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    entry: Entry
    pod: Pod
    metrics: Mapping[str, Fraction | int]
    decided_by: str | None  # against the row above
    key: tuple[Any, ...]  # one figure for each tie-break; higher is better
    games: Sequence[GameState]  # confirmed, in this stage, without any that a league drops
    results: Sequence[Result]  # that its figures come from, with any carried from the first stage
    bonus: float  # the part of its points that staff gave
    bonus_vp: int = 0  # likewise, of its total VP
    uncounted: int = 0  # how many games a league drops, as not among the best of their round

    @property
    def competitor(self) -> Entry:
        return self.entry

    @property
    def record(self) -> tuple[int, int, int]:
        """Games won, lost and drawn. A bye is won, and a forfeit lost."""
        won = sum(result.won for result in self.results)
        drawn = sum(result.drawn for result in self.results)
        return won, len(self.results) - won - drawn, drawn

    @property
    def record_line(self) -> str:
        return "-".join(map(str, self.record))

    @property
    def is_expelled(self) -> bool:
        return self.decided_by == EXPELLED


class StageStandings:
    """One stage's figures, worked out once and ordered for any of its pods or for all of them.

    Whoever is expelled comes last in each order, though their results still count in others' tie-breaks.
    """

    def __init__(self, state: EventState, stage_state: StageState, by: tuple[str, ...] = ()) -> None:
        """``by`` takes the place of the event's own tie-breaks."""
        stage, pack = stage_state.stage, state.pack
        self._stage_state = stage_state
        self._pods = {str(entry.pk): (entry, pod.pod) for pod in stage_state.pods for entry in pod.members}
        self._games = _confirmed_games(stage_state)
        self._uncounted: dict[UUID, int] = {}
        for entry in stage_state.members if pack.league.drops_games else ():
            dropped = dropped_games(pack, entry, own := self._games.get(entry.pk, []))
            self._games[entry.pk] = [game for game in own if game.id not in dropped]
            self._uncounted[entry.pk] = len(dropped)
        carried = stage.is_final and not stage.is_knockout and pack.final_stage.carry_points
        earlier = _confirmed_games(state.stages[0]) if carried else {}
        offset = state.stages[0].stage.round_count if carried else 0

        self.by = ("wins", "lots") if stage.is_knockout else by or pack.ranked_by
        if stage.is_final and "lots" not in self.by:
            self.by += ("lots",)
        # Among finalists the better seed takes the place of lots.
        seeds = (
            {entry.pk: -seed for seed, entry in enumerate(stage_state.members, 1)} if stage.is_final else {}
        )
        counted = (stage.number, *[Stage.FIRST] * carried)
        taken, self._given = state.points_taken(*counted), state.points_given(*counted)
        expelled, vp_given = expelled_in(state), state.vp_given(*counted)
        records = [
            Record(
                id=str(entry.pk),
                results=_results(entry, earlier.get(entry.pk, ()), 0, pack.sheet)
                + _results(entry, self._games.get(entry.pk, ()), offset, pack.sheet),
                lot=seeds.get(entry.pk, entry.lot),
                organiser=entry.organiser_order,
                penalty=taken.get(entry.pk, 0) - self._given.get(entry.pk, 0),
                expelled=entry.pk in expelled,
                bonus_vp=int(vp_given.get(entry.pk, 0)),
            )
            for entry in (state.stages[0] if carried else stage_state).members
        ]
        if stage.is_knockout:
            reached = {str(e.pk): g.round.number for g in stage_state.published_games() for e in g.players}
            records = by_progress(records, reached)
        self._records = {record.id: record for record in records}
        self._ranking = Ranking(
            records,
            self.by,
            rounds=offset + stage.round_count,
            win_points=pack.scoring.win_points,
            fields={field.key for field in pack.sheet.fields},
        )

    def of_pod(self, pod: PodState, *, without: Collection[Entry] = ()) -> list[Row]:
        return self._without(self._order(pod.members), without)

    def overall(self, *, without: Collection[Entry] = ()) -> list[Row]:
        if not self._stage_state.stage.is_final:
            return self._without(self._order(self._stage_state.shown_members), without)
        rows: list[Row] = []
        for pod in self._stage_state.pods:
            rows += _below(rows, self.of_pod(pod, without=without), POD)
        return rows

    def mean_vp_counted(self) -> dict[UUID, Fraction]:
        counted = {}
        for record in self._records.values():
            games = self._games.get(UUID(record.id), [])  # results carried from the first stage come before
            for game, result in zip(reversed(games), reversed(record.results), strict=False):
                if result.takes_mean:
                    counted[game.id] = record.mean_vp(result)[0]
        return counted

    def _without(self, rows: list[Row], gone: Collection[Entry]) -> list[Row]:
        """The same order with some rows taken out, and each row compared with its new neighbour."""
        if not gone:
            return rows
        kept: list[Row] = []
        for row in (row for row in rows if row.entry not in gone):
            above = kept[-1].key if kept else row.key
            decided_by = next(
                (name for name, a, b in zip(self.by, above, row.key, strict=True) if a != b), None
            )
            decided_by = EXPELLED if row.is_expelled else decided_by
            rank = kept[-1].rank if kept and not decided_by else len(kept) + 1
            kept.append(replace(row, rank=rank, decided_by=self._named(decided_by)))
        return kept

    def _named(self, tiebreak: str | None) -> str | None:
        return SEED if tiebreak == "lots" and self._stage_state.stage.is_final else tiebreak

    def _order(self, entries: Iterable[Entry], /) -> list[Row]:
        rows = []
        for standing in self._ranking.order([str(entry.pk) for entry in entries]):
            entry, pod = self._pods[standing.id]
            decided_by = self._named(standing.decided_by)
            games, results = self._games.get(entry.pk, ()), self._records[standing.id].results
            rows.append(
                Row(
                    standing.rank,
                    entry,
                    pod,
                    standing.metrics,
                    decided_by,
                    standing.key,
                    games,
                    results,
                    self._given.get(entry.pk, 0),
                    self._records[standing.id].bonus_vp,
                    self._uncounted.get(entry.pk, 0),
                )
            )
        return rows


def has_a_place(state: EventState, row: Row) -> bool:
    """Until a league ends, the lot gives no place to those who have not played."""
    has_ended = state.event.is_finished or state.event.is_in_ceremony
    return bool(row.games) or has_ended or not state.pack.league.is_on


def standings(state: EventState) -> list[Row]:
    """The event's ranking: finalists pod by pod, then everyone else as the first stage left them.

    In a team event only teams reach a final, so players are ranked on the first stage alone.
    """
    if not state.announced_stages:
        return []
    expelled = {state.entries[entry_id] for entry_id in expelled_in(state)}
    unnamed = unnamed_members(state)
    first, rows = StageStandings(state, state.stages[0]), list[Row]()
    for final in () if state.pack.team_size else state.announced_stages[1:]:
        rows = StageStandings(state, final).overall(without=expelled)
    rows += _below(rows, first.overall(without=expelled | unnamed | {row.entry for row in rows}), CUT)
    last = [row for row in first.overall(without=unnamed) if row.is_expelled] if expelled else []
    return rows + [replace(row, rank=len(rows) + n) for n, row in enumerate(last, 1)]


def expelled_in(state: EventState) -> set[UUID]:
    return {penalty.entry_id for penalty in state.penalties if penalty.kind == Sanction.Kind.EXPULSION}


def mean_vp_counted(state: EventState) -> dict[UUID, Fraction]:
    """By game, the VP that each bye or win by forfeit counts as, where that is the player's own mean."""
    stages = state.announced_stages if state.pack.scoring.bye.vp == "mean" else []
    return {
        game: vp
        for stage_state in stages
        for game, vp in StageStandings(state, stage_state).mean_vp_counted().items()
    }


def by_progress(records: list[Record], reached: Mapping[str, int]) -> list[Record]:
    """The records of a knockout, with a win for whoever went on to the next round.

    That holds even if the game's sheet has been corrected since. ``reached`` has each one's last round.
    """

    def went_on(entry_id: str | None, result: Result) -> bool:
        return reached.get(entry_id or "", 0) > result.round

    return [
        replace(
            record,
            results=[
                replace(r, won=went_on(record.id, r) or (r.won and not went_on(r.opponent, r)))
                for r in record.results
            ],
        )
        for record in records
    ]


def _below(above: list[Row], rows: list[Row], parted_by: str) -> list[Row]:
    if not above:
        return rows
    moved = [replace(row, rank=row.rank + len(above)) for row in rows]
    if moved and not moved[0].is_expelled:
        moved[0] = replace(moved[0], decided_by=parted_by)
    return moved


def _confirmed_games(stage_state: StageState) -> dict[UUID, list[GameState]]:
    games = defaultdict(list)
    for game in stage_state.published_games():
        for entry in game.players if game.is_confirmed else ():
            games[entry.pk].append(game)
    return {pk: sorted(own, key=lambda game: game.round.number) for pk, own in games.items()}


def _results(entry: Entry, games: Iterable[GameState], offset: int, sheet: SheetRules) -> list[Result]:
    results = []
    for game in games:
        assert game.outcome
        outcome, side = game.outcome, int(game.a.pk != entry.pk)
        won = outcome.winner == side
        results.append(
            Result(
                round=offset + game.round.number,
                opponent=str(game.players[1 - side].pk) if game.kind == Game.Kind.GAME else None,
                points=outcome.points[side],
                won=won,
                vp=outcome.vp[side],
                vp_against=outcome.vp[1 - side],
                major=won and outcome.grade == "major",
                fields=sheet.as_ranked(outcome.fields[side]),
                played=game.was_played,
                takes_mean=outcome.mean_for == side,
                vp_taken=game.vp_taken[side],
                drawn=outcome.is_drawn,
                fields_against=outcome.fields[1 - side],
            )
        )
    return results
