"""The results file: an event's games as JSON, from which anyone can work out its standings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import FailFast, Field

from rulepacks.errors import Refusal
from rulepacks.json_file import FilePart, Id, Number, Whole, parse
from rulepacks.ranking import Ranking, Record, Result, Standing
from rulepacks.team_rules import BATTLE_POINTS, GAME_WINS
from rulepacks.tiebreaks import DIFFERENCE, OPPONENTS, TIEBREAKS

MOST_ROUNDS = 200
EVEN_MARGIN = 200  # what a level score adds to X-Wing's margin of victory, "mov"


class BadResults(Refusal):
    """A results file cannot be used, or cannot be ranked in the way that was asked."""


class _PointsSystem(FilePart):
    win: Number
    draw: Number | None = None
    loss: Number = 0
    games_per_round: int = Field(default=1, ge=1, le=100)
    bye_score: tuple[Whole, Whole] = (0, 0)
    bye_mov: Whole | None = None
    unplayed_vp: Literal["mean"] | None = None


class _Game(FilePart):
    a: Id
    b: Id | None = None
    points: tuple[Number, Number | None]
    score: tuple[Whole | None, Whole | None] | None = None
    winner: Literal["a", "b"] | None = None
    grade: str | None = None
    fields: Annotated[tuple[dict[str, Whole] | None, ...], Field(max_length=2)] = ()
    played: bool | None = None
    dropped_by: Annotated[tuple[Id, ...], FailFast()] = ()  # for whom it is not among their best games
    vp_taken: tuple[Whole, Whole] = (0, 0)
    game_wins: tuple[Whole, Whole] = (0, 0)  # this and the next are a match's, between teams
    battle_points: tuple[Number, Number] = (0, 0)


class _Round(FilePart):
    round: int | None = Field(default=None, ge=1, le=MOST_ROUNDS)
    games: Annotated[tuple[_Game, ...], FailFast()]


class _File(FilePart):
    points_system: _PointsSystem
    players: Annotated[tuple[Id, ...], FailFast()]
    rounds: Annotated[tuple[_Round, ...], FailFast()]
    lots: dict[str, Whole] = {}
    organiser: dict[str, Whole] = {}
    penalties: dict[str, Number] = {}
    bonuses: dict[str, Number] = {}
    bonus_vp: dict[str, Whole] = {}
    many_games_a_round: bool = False  # as in a league with no draw
    expelled: Annotated[tuple[Id, ...], FailFast()] = ()
    fields: Annotated[tuple[Id, ...], FailFast()] = ()


class _TeamsFile(FilePart):
    teams: _File


@dataclass(frozen=True, slots=True)
class Results:
    records: tuple[Record, ...]
    rounds: int
    win_points: float
    fields: frozenset[str] = frozenset()  # of the sheet
    is_of_teams: bool = False

    @property
    def menu(self) -> list[str]:
        """The keys that these results can be ranked by."""
        fields = sorted(self.fields - TIEBREAKS.keys())
        made = [key for field in fields for key in (field + DIFFERENCE, OPPONENTS + field)]
        return list(
            dict.fromkeys([*TIEBREAKS, *(GAME_WINS, BATTLE_POINTS) * self.is_of_teams, *fields, *made])
        )

    def standings(self, by: Sequence[str]) -> list[Standing]:
        menu = self.menu
        for key in by:
            if key not in menu:
                raise BadResults(f"'{key}' is not a tie-break for this file. Choose from: {', '.join(menu)}.")
        return Ranking(
            self.records, by, rounds=self.rounds, win_points=self.win_points, fields=self.fields
        ).order()


def read_results(data: object, *, teams: bool = False) -> Results:
    """The results in a file's JSON values. Raises ``BadResults``, naming the first thing that is wrong."""
    if teams and isinstance(data, dict) and "teams" not in data:
        raise BadResults("This file has no teams. Only a team event's results file has them.")
    file = (
        parse(_TeamsFile, data, refusal=BadResults).teams if teams else parse(_File, data, refusal=BadResults)
    )
    results = _no_results_yet(file.players)
    numbers = [round_.round or place for place, round_ in enumerate(file.rounds, start=1)]
    if max(numbers, default=0) > MOST_ROUNDS:
        raise BadResults(f"A results file holds at most {MOST_ROUNDS} rounds.")
    # Pods may each list their part of a round under the same number.
    played: set[tuple[int, str]] = set()
    for number, round_ in zip(numbers, file.rounds, strict=True):
        for game in round_.games:
            for name, result in _sides(game, number, file.points_system):
                if name not in results:
                    raise BadResults(f"Round {number}: '{name}' has a game, but is not one of the players.")
                if (number, name) in played and not file.many_games_a_round:
                    raise BadResults(f"Round {number}: '{name}' is listed more than once.")
                played.add((number, name))
                if name not in game.dropped_by:
                    results[name].append(result)
    expelled = set(file.expelled)
    records = tuple(
        Record(
            id=name,
            results=own,
            lot=file.lots.get(name, 0),
            organiser=file.organiser.get(name, 0),
            penalty=file.penalties.get(name, 0) - file.bonuses.get(name, 0),
            expelled=name in expelled,
            bonus_vp=file.bonus_vp.get(name, 0),
        )
        for name, own in results.items()
    )
    system = file.points_system
    fields = frozenset(file.fields).union(*(result.fields for record in records for result in record.results))
    return Results(records, max(numbers, default=0), system.win * system.games_per_round, fields, teams)


def _no_results_yet(players: Sequence[str]) -> dict[str, list[Result]]:
    results: dict[str, list[Result]] = {}
    for name in players:
        if name in results:
            raise BadResults(f"players: '{name}' is listed more than once.")
        results[name] = []
    return results


def _sides(game: _Game, number: int, system: _PointsSystem) -> list[tuple[str, Result]]:
    score = game.score or (system.bye_score if game.b is None else (0, 0))
    vp = [side or 0 for side in score]
    winner = game.winner if "winner" in game.model_fields_set else _winner_by_points(game, system)
    uses_mean = system.unplayed_vp == "mean"
    played = not (uses_mean and game.b is None) if game.played is None else game.played
    figures, sides = [dict(own or {}) for own in (*game.fields, None, None)[:2]], []
    if system.bye_mov is not None and game.b is None:
        figures[0]["mov"] = system.bye_mov
    elif system.bye_mov is not None:
        figures[0]["mov"], figures[1]["mov"] = EVEN_MARGIN + vp[0] - vp[1], EVEN_MARGIN + vp[1] - vp[0]
    for side, (name, opponent) in enumerate(((game.a, game.b), (game.b, game.a))):
        if name is None:
            continue
        points = game.points[side]
        if points is None:
            raise BadResults(f"Round {number}: the game between '{game.a}' and '{name}' lacks its points.")
        own, against, won = vp[side], vp[1 - side], winner == "ab"[side]
        result = Result(
            round=number,
            opponent=opponent,
            points=points,
            won=won,
            vp=own,
            vp_against=against,
            major=won and game.grade == "major",
            fields=figures[side],
            played=played,
            takes_mean=uses_mean and won and not played,
            vp_taken=game.vp_taken[side],
            drawn=winner is None and _is_drawn(game, points, system),
            fields_against=figures[1 - side],
            game_wins=game.game_wins[side],
            score=game.battle_points[side],
        )
        sides.append((name, result))
    return sides


def _is_drawn(game: _Game, points: float, system: _PointsSystem) -> bool:
    """Whether a game with no winner was drawn, and not lost by both sides."""
    if game.played is not None:
        return game.played
    return points > system.loss * system.games_per_round or system.draw == system.loss


def _winner_by_points(game: _Game, system: _PointsSystem) -> str | None:
    own, other = game.points
    if game.b is None or other is None:
        # A spare game is written as a bye, and may have been drawn or lost.
        level = system.loss if system.draw is None else system.draw
        return "a" if own > level * system.games_per_round else None
    return None if own == other else "a" if own > other else "b"
