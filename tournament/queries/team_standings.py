"""The teams' standings, worked out afresh from their matches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rulepacks.matches import most_points
from rulepacks.ranking import Ranking, Record, Result
from rulepacks.sheet_fields import figure_in
from rulepacks.team_rules import BATTLE_POINTS, GAME_WINS
from rulepacks.tiebreaks import CUT, POD, SEED
from tournament.models import Pod, Team
from tournament.queries.event_state import EventState, PodState, StageState
from tournament.queries.matches import MatchState
from tournament.queries.standings import StageStandings, by_progress


@dataclass(frozen=True, slots=True)
class TeamRow:
    rank: int
    team: Team
    pod: Pod
    metrics: Mapping[str, Fraction | int]  # always with points, game_wins, battle_points and vp
    decided_by: str | None  # against the row above
    key: tuple[Any, ...]  # one figure for each tie-break; higher is better
    matches: Sequence[MatchState]  # that have an outcome, in this stage
    results: Sequence[Result]  # that its figures come from, with any carried from the first stage

    @property
    def competitor(self) -> Team:
        return self.team

    @property
    def record(self) -> tuple[int, int, int]:
        """Matches won, lost and drawn."""
        won, drawn = sum(r.won for r in self.results), sum(r.drawn for r in self.results)
        return won, len(self.results) - won - drawn, drawn

    @property
    def record_line(self) -> str:
        return "-".join(map(str, self.record))


class TeamStandings:
    """One stage's figures, worked out once and ordered for any of its pods or for all of them."""

    def __init__(self, state: EventState, stage_state: StageState, by: tuple[str, ...] = ()) -> None:
        """``by`` takes the place of the teams' own tie-breaks."""
        stage, pack = stage_state.stage, state.pack
        self._stage_state = stage_state
        self._pods = {str(team.pk): (team, pod.pod) for pod in stage_state.pods for team in pod.teams}
        self._matches = _decided(stage_state)
        carried = stage.is_final and not stage.is_knockout and pack.final_stage.carry_points
        earlier = _decided(state.stages[0]) if carried else {}
        offset = state.stages[0].stage.round_count if carried else 0

        self.by = ("wins", "lots") if stage.is_knockout else by or pack.teams.ranking
        if stage.is_final and "lots" not in self.by:
            self.by += ("lots",)
        seeds = {team: -seed for pod in stage_state.pods for team, seed in pod.seeds.items()}
        fields = {field.key for field in pack.sheet.fields if not field.is_choice} - {
            GAME_WINS,
            BATTLE_POINTS,
        }
        records = [
            Record(
                id=str(team.pk),
                results=[_result(team, match, 0, fields) for match in earlier.get(team, ())]
                + [_result(team, match, offset, fields) for match in self._matches.get(team, ())],
                lot=seeds.get(team, team.lot),  # among finalists the better seed takes the place of lots
                organiser=team.organiser_order,
            )
            for pod in (state.stages[0] if carried else stage_state).pods
            for team in pod.teams
        ]
        if stage.is_knockout:
            reached = {str(t.pk): m.round.number for m in stage_state.published_matches() for t in m.teams}
            records = by_progress(records, reached)
        self._results = {record.id: record.results for record in records}
        self._ranking = Ranking(
            records,
            self.by,
            rounds=offset + stage.round_count,
            win_points=most_points(pack),
            fields=fields,
            shown=(GAME_WINS, BATTLE_POINTS),
        )

    def of_pod(self, pod: PodState) -> list[TeamRow]:
        return self._order(pod.teams)

    def overall(self, *, without: Collection[Team] = ()) -> list[TeamRow]:
        if self._stage_state.stage.is_final:
            rows: list[TeamRow] = []
            for pod in self._stage_state.pods:
                rows += _below(rows, self.of_pod(pod), POD)
            return rows
        everyone = self._order(team for pod in self._stage_state.shown_pods for team in pod.teams)
        kept: list[TeamRow] = []
        for row in (row for row in everyone if row.team not in without):
            above = kept[-1].key if kept else row.key
            parted = next((name for name, a, b in zip(self.by, above, row.key, strict=True) if a != b), None)
            rank = kept[-1].rank if kept and not parted else len(kept) + 1
            kept.append(replace(row, rank=rank, decided_by=parted))
        return kept

    def _order(self, teams: Iterable[Team]) -> list[TeamRow]:
        rows = []
        for standing in self._ranking.order([str(team.pk) for team in teams]):
            team, pod = self._pods[standing.id]
            by_seed = standing.decided_by == "lots" and self._stage_state.stage.is_final
            rows.append(
                TeamRow(
                    rank=standing.rank,
                    team=team,
                    pod=pod,
                    metrics=standing.metrics,
                    decided_by=SEED if by_seed else standing.decided_by,
                    key=standing.key,
                    matches=self._matches.get(team, ()),
                    results=self._results[standing.id],
                )
            )
        return rows


def team_standings(state: EventState) -> list[TeamRow]:
    """The teams' ranking: finalists pod by pod, then the others as the first stage left them."""
    if not (state.announced_stages and state.pack.team_size):
        return []
    rows: list[TeamRow] = []
    for final in state.announced_stages[1:]:
        rows = TeamStandings(state, final).overall()
    left_out = _unnamed(state) | {row.team for row in rows}
    return rows + _below(rows, TeamStandings(state, state.stages[0]).overall(without=left_out), CUT)


def competitor_standings(
    state: EventState, stage_state: StageState, by: tuple[str, ...] = ()
) -> StageStandings | TeamStandings:
    """The standings by which a stage is drawn and cut: the teams' in a team event, or else the players'."""
    return (TeamStandings if state.pack.team_size else StageStandings)(state, stage_state, by)


def _unnamed(state: EventState) -> set[Team]:
    """Late teams that have had no match, and that the standings must not name."""
    drawn = {team for match in state.stages[0].published_matches() for team in match.teams}
    waiting = (team for team in state.teams.values() if team not in drawn)
    return {team for team in waiting if not (team.is_active and state.event.entrants_public)}


def _below(above: list[TeamRow], rows: list[TeamRow], parted_by: str) -> list[TeamRow]:
    moved = [replace(row, rank=row.rank + len(above)) for row in rows]
    if above and moved:
        moved[0] = replace(moved[0], decided_by=parted_by)
    return moved


def _decided(stage_state: StageState) -> dict[Team, list[MatchState]]:
    matches = defaultdict(list)
    for match in sorted(stage_state.published_matches(), key=lambda match: match.round.number):
        for team in match.teams if match.outcome else ():
            matches[team].append(match)
    return matches


def _result(team: Team, match: MatchState, offset: int, fields: Collection[str]) -> Result:
    outcome, side, opponent = match.outcome, match.side_of(team), match.opponent_of(team)
    assert outcome
    sums = [
        {key: sum(figure_in(game.fields[each], key) for game in match.results) for key in fields}
        for each in (side, 1 - side)
    ]
    was_played = outcome.ending == "played"
    return Result(
        round=offset + match.round.number,
        opponent=str(opponent.pk) if opponent else None,
        points=outcome.points[side],
        won=outcome.winner == side,
        drawn=outcome.is_drawn,
        vp=outcome.vp[side],
        vp_against=outcome.vp[1 - side],
        fields=sums[0],
        fields_against=sums[1],
        played=was_played,
        takes_mean=outcome.winner == side and not was_played,
        game_wins=outcome.game_wins[side],
        score=outcome.score[side],
    )
