"""Scoring a game in which a judge has taken VP away."""

from dataclasses import replace

from rulepacks.pack import Pack
from rulepacks.scoring import Outcome, Sides, score, victory_points
from rulepacks.sheet_rules import SheetField

_PENALTY = SheetField(key="vp_penalty", label="Penalty", vp=1)


def score_penalised(pack: Pack, sides: Sides, taken: tuple[int, int], *, needs_winner: bool) -> Outcome:
    """The penalty is scored as one more field of the sheet, so it can change the winner.

    VP never go below 0. Where it leaves a game level that needs a winner, the heavier penalty loses.
    """
    rules = pack.sheet.model_copy(update={"fields": (*pack.sheet.fields, _PENALTY)})
    a, b = (
        {**side, _PENALTY.key: -min(vp, victory_points(pack, side))}
        for side, vp in zip(sides, taken, strict=True)
    )
    outcome = score(pack.model_copy(update={"sheet": rules}), (a, b), needs_winner=needs_winner)
    if needs_winner and outcome.winner is None:
        winner, points = int(taken[0] > taken[1]), (pack.scoring.win, pack.scoring.loss)
        outcome = replace(outcome, winner=winner, points=(points[winner], points[1 - winner]))
    return replace(outcome, fields=sides)
