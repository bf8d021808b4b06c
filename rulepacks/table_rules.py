"""The ``[table]``, ``[secondaries]``, ``missions`` and ``primaries`` of a pack: what a game is played for."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rulepacks.base import Name, Section, Sentence
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop


def all_different(names: tuple[str, ...]) -> tuple[str, ...]:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise ValueError(_("'{name}' is listed twice").format(name=name))
    return names


Names = Annotated[tuple[Name, ...], Field(max_length=40), AfterValidator(all_different)]


class TableRules(Section):
    """What phones offer at the table, besides the sheet."""

    muster_by_phone: bool = False
    muster_minutes: int = Field(default=5, ge=1, le=60)
    live_scoring: bool = Field(default=True, description=gettext_noop("Where the pack has a [live] table"))
    judge_calls: bool = True
    spectator_reports: bool = True
    warn_at_minutes: tuple[Annotated[int, Field(ge=1, le=1440)], ...] = Field(default=(15, 5), max_length=6)


class Mission(Section):
    name: Name
    briefing: Sentence = ""
    secondaries: Names = Field(default=(), description=gettext_noop("The pack's own list, unless given"))
    own_secondary: Name | None = Field(default=None, description=gettext_noop("Offered as well as the list"))


class SecondaryRules(Section):
    """Each player's secret objectives."""

    names: Names = ()
    how: Literal["chosen", "rolled"] = "chosen"
    count: int = Field(
        default=0, ge=0, le=40, description=gettext_noop("For each player; a battle size overrules it")
    )
    most_vp: int | None = Field(default=None, ge=1, le=99, description=gettext_noop("From each one"))


class Dice(Section):
    dice: int = Field(default=1, ge=1, le=10)
    sides: int = Field(ge=2, le=100)
    plus: int = Field(default=0, ge=0, le=100)


class Primary(Section):
    """A public objective. The battle size says how many are rolled for a round."""

    name: Name
    vp: int = Field(ge=1, le=100, description=gettext_noop("Each time it is scored"))
    scored: Name = Field(description=gettext_noop("When, in a few words: 'for each marker'"))
    markers: Dice | None = None
    once_a_marker: bool = False
