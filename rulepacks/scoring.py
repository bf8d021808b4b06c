"""How a sheet, a forfeit or a bye becomes an outcome."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeVar

from rulepacks.pack import Pack
from rulepacks.sheet_fields import CONCEDED, Side, figure_in
from rulepacks.sheet_rules import Decider

Sides = tuple[Side, Side]
Ending = Literal["played", "forfeit", "concession"]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # 0 for side a, 1 for side b
    ending: Ending
    points: tuple[float, float]
    vp: tuple[int, int]
    fields: Sides
    grade: str | None = None
    decided_by: str | None = None  # the field that settled level VP
    mean_for: int | None = None  # the side whose VP are, in the standings, that player's own mean
    bonus: tuple[float, float] = (0, 0)  # the part of ``points`` that came from the pack's bonuses

    @property
    def is_drawn(self) -> bool:
        return self.winner is None and self.ending == "played"

    @property
    def is_forfeit(self) -> bool:
        return self.ending == "forfeit"

    @property
    def is_concession(self) -> bool:
        return self.ending == "concession"


def score(pack: Pack, sides: Sides, *, needs_winner: bool = False) -> Outcome:
    """The outcome of a checked sheet."""
    vp = (victory_points(pack, sides[0]), victory_points(pack, sides[1]))
    for loser, side in enumerate(sides):
        if side.get(CONCEDED):
            return with_bonuses(pack, _conceded(pack, sides, vp, winner=1 - loser))
    return score_played(pack, sides, vp, needs_winner=needs_winner)


def score_played(pack: Pack, sides: Sides, vp: tuple[int, int], *, needs_winner: bool) -> Outcome:
    """The outcome of a game that nobody conceded, and that ended on these VP."""
    rules, won = pack.scoring, _won(pack, sides, vp, needs_winner=needs_winner)
    if won is None:
        return with_bonuses(pack, Outcome(None, "played", (rules.draw_points,) * 2, vp, sides))
    is_even = rules.bands_in_force and won.points[0] == won.points[1]
    if is_even and rules.even_split_is_drawn and not (needs_winner or pack.sheet.winner_field):
        return with_bonuses(pack, Outcome(None, "played", won.points, vp, sides))
    return with_bonuses(pack, won)


def with_bonuses(pack: Pack, outcome: Outcome) -> Outcome:
    """The outcome with the pack's bonus points in place of any that it had."""
    if not pack.scoring.bonuses_in_force or outcome.is_forfeit or outcome.mean_for is not None:
        return outcome
    bonus = (_bonus(pack, outcome, 0), _bonus(pack, outcome, 1))
    a, b = (outcome.points[side] - outcome.bonus[side] + bonus[side] for side in (0, 1))
    return replace(outcome, points=(a, b), bonus=bonus)


def victory_points(pack: Pack, side: Side) -> int:
    return pack.sheet.total(side)


def _won(pack: Pack, sides: Sides, vp: tuple[int, int], *, needs_winner: bool) -> Outcome | None:
    """The win that the first rule to part the two sides gives, before bonuses. None if no rule does."""
    rules, sheet = pack.scoring, pack.sheet

    def win(winner: int, decider: Decider | None = None) -> Outcome:
        lead = max(0, vp[winner] - vp[1 - winner])
        grade = decider.grade if decider else rules.grade_for(lead)
        points = _seated(winner, *rules.points_for(lead, grade))
        return Outcome(winner, "played", points, vp, sides, grade, decider.field if decider else None)

    def decided(deciders: tuple[Decider, ...]) -> Outcome | None:
        for decider in deciders:
            a, b = (_measure(decider, side) for side in sides)
            if a != b:
                return win(int(b > a), decider)
        return None

    if key := sheet.winner_field:
        lead = figure_in(sides[1], key) - figure_in(sides[0], key)
    else:
        lead = vp[1] - vp[0]
    if abs(lead) > rules.drawn_gap:
        return win(int(lead > 0))
    if (won := decided(sheet.deciders)) or not needs_winner:
        return won
    return win(int(lead > 0)) if lead else decided(sheet.final_deciders)


def _conceded(pack: Pack, sides: Sides, vp: tuple[int, int], *, winner: int) -> Outcome:
    rules = pack.scoring
    vp = _seated(winner, max(vp[winner], pack.bye_vp), vp[1 - winner])
    # With no VP on either side there was no game, so the winner is treated as after a no-show.
    mean_for = winner if rules.bye.has_mean_vp and not any(vp) else None
    points = _seated(winner, rules.win_points, rules.loss_points)
    return Outcome(winner, "concession", points, vp, sides, rules.walkover_grade, mean_for=mean_for)


def _bonus(pack: Pack, outcome: Outcome, side: int) -> float:
    def figures(key: str | None) -> tuple[int, int]:
        if key is None or key == pack.sheet.vp_field:  # so that a VP penalty counts here too
            return outcome.vp[side], outcome.vp[1 - side]
        return figure_in(outcome.fields[side], key), figure_in(outcome.fields[1 - side], key)

    lost = outcome.winner == 1 - side
    if lost and outcome.is_concession:
        return 0
    return sum(bonus.earned(figures, lost=lost) for bonus in pack.scoring.bonuses_in_force)


def score_bye(pack: Pack) -> Outcome:
    return _unopposed(pack, winner=0, ending="played")


def score_forfeit(pack: Pack, forfeited: tuple[bool, bool]) -> Outcome:
    if all(forfeited):
        return Outcome(None, "forfeit", (pack.scoring.loss_points,) * 2, (0, 0), ({}, {}))
    return _unopposed(pack, winner=forfeited.index(False), ending="forfeit")


def _unopposed(pack: Pack, *, winner: int, ending: Ending) -> Outcome:
    rules = pack.scoring
    # In a match, a player who is missing gives the other team all that the game is worth.
    points = _seated(winner, rules.win_points if pack.team_size else rules.bye_points, rules.loss_points)
    vp = _seated(winner, pack.bye_vp, 0)
    fields: Sides = _seated(winner, rules.bye.fields, {})
    mean_for = winner if rules.bye.has_mean_vp else None
    return Outcome(winner, ending, points, vp, fields, rules.walkover_grade, mean_for=mean_for)


def _measure(decider: Decider, side: Side) -> Fraction:
    whole = figure_in(side, decider.out_of) if decider.out_of else 1
    return Fraction(figure_in(side, decider.field), whole) if whole else Fraction(0)


def _seated(winner: int, winners: T, losers: T) -> tuple[T, T]:
    """The winner's and the loser's values, in the order of sides a and b."""
    return (losers, winners) if winner else (winners, losers)
