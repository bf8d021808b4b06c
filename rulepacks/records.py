"""What a ranking is made from: each player's results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rulepacks.sheet_fields import Side


@dataclass(frozen=True, slots=True)
class Result:
    round: int  # from 1
    opponent: str | None  # None for a bye or a spare game
    points: float
    won: bool
    vp: int
    vp_against: int
    major: bool = False
    fields: Side = field(default_factory=dict)
    played: bool = True  # false for a bye, a forfeit by either side, or a missed round
    takes_mean: bool = False  # its VP are the player's own mean, in place of ``vp`` and ``vp_against``
    vp_taken: int = 0  # from that mean, by a judge
    drawn: bool = False
    fields_against: Side = field(default_factory=dict)
    game_wins: int = 0  # in a team's match
    score: float = 0  # of a team's match


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    results: Sequence[Result]
    lot: int = 0  # higher ranks higher
    organiser: int = 0  # the organiser's off-screen tie-break; higher ranks higher
    penalty: float = 0  # tournament points that staff took away, less any they gave; no opponent feels it
    expelled: bool = False  # placed last, though their results still count in others' tie-breaks
    bonus_vp: int = 0  # that staff gave. They count in the player's own total, and in nothing else

    def mean_vp(self, result: Result) -> tuple[Fraction, Fraction]:
        """The VP for and against that a result with ``takes_mean`` counts as. A mean over no games is 0."""
        played = [each for each in self.results if each.played]
        own = Fraction(sum(each.vp for each in played), len(played) or 1)
        against = Fraction(sum(each.vp_against for each in played), len(played) or 1)
        return max(min(Fraction(0), own), own - result.vp_taken), against
