"""What a ranking is made from: each player's results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Result:
    round: int  # from 1
    opponent: str | None  # None for a bye or a spare game
    points: float
    won: bool
    vp: int
    vp_against: int
    major: bool = False
    fields: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    results: Sequence[Result]
    lot: int = 0  # higher ranks higher
    organiser: int = 0  # the organiser's off-screen tie-break; higher ranks higher
    penalty: float = 0  # tournament points taken away; no opponent's tie-break suffers for it
