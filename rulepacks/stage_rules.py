"""The ``[first_stage]``, ``[final_stage]`` and ``[pairing]`` tables of a pack."""

from typing import Annotated, Literal

from pydantic import Field

from rulepacks.base import Section
from rulepacks.language import gettext_noop

MOST_ROUNDS = 30
Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
PodSize = Annotated[int, Field(ge=4, le=64, multiple_of=2)]


class FirstStage(Section):
    pod_size: PodSize | None = Field(default=None, description=gettext_noop("One field, unless given"))
    rounds: Rounds | None = Field(
        default=None, description=gettext_noop("Enough to leave one unbeaten, unless given")
    )
    least_rounds: Rounds = 3


class FinalStage(Section):
    cut: int = Field(
        default=0, ge=0, le=256, description=gettext_noop("How many qualify; 0 for no final stage")
    )
    style: Literal["pods", "one_group", "knockout"] = "knockout"
    pod_size: PodSize = 8
    rounds: Rounds | None = Field(
        default=None, description=gettext_noop("Enough to leave one unbeaten, unless given")
    )
    carry_points: bool = False


class PairingRules(Section):
    avoid_club_in: tuple[Rounds, ...] = Field(
        default=(), description=gettext_noop("Rounds of the first stage")
    )
    avoid_faction_in: tuple[Rounds, ...] = Field(
        default=(), description=gettext_noop("Rounds of the first stage")
    )
    top_games_first: bool = Field(default=False, description=gettext_noop("Top games on the lowest tables"))
