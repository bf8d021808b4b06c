"""The ``[roster]`` table of a pack. With neither ``team`` nor ``army``, only the points are checked."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulepacks.base import Name, Section
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop

Count = Annotated[int, Field(ge=0, le=1000)]
SlotKind = Literal["commander", "sub-commander", "troops", "monster", "artillery"]


class Range(Section):
    least: Count = 0
    most: Count

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.least > self.most:
            raise ValueError(
                _("the least, {least}, is above the most, {most}").format(least=self.least, most=self.most)
            )
        return self


class MusterRules(Section):
    """The team picked from a roster for one game. The pack's points limit is its limit."""

    models: Range
    most_specialists: Count = Field(description=gettext_noop("Besides the one Leader"))
    catalogue_facts: dict[Name, Count] = Field(
        default={},
        description=gettext_noop("What a catalogue's conditions find in such a team, by category id or name"),
    )


class TeamRules(Section):
    """A roster of single models, from which a team is mustered for each game."""

    models: Range
    least_leaders: Count = 1
    specialisms: tuple[Name, ...] = ()
    commander_specialisms: tuple[Name, ...] = ()
    muster: MusterRules


class Column(Section):
    """An army's limits from ``points`` upwards. A bare number is a maximum."""

    points: int = Field(ge=1)
    leaders: Range
    least_battleline: Count
    behemoths: Count
    artillery: Count
    spells: Count
    reinforced: Count
    allied_points: int = Field(ge=0)
    battlefield: Name | None = None
    terrain_features: Count | None = None


class Place(Range):
    """Room in a battalion for units of any of these kinds."""

    kinds: tuple[SlotKind, ...] = Field(min_length=1)


class CoreBattalion(Section):
    name: Name
    places: tuple[Place, ...] = Field(min_length=1, max_length=6)


class ArmyRules(Section):
    """An army of units with battlefield roles."""

    columns: tuple[Column, ...] = Field(min_length=1)
    highest_limit: int = Field(ge=1)
    dearest_unit_percent: int = Field(
        default=100, ge=1, le=100, description=gettext_noop("Of the points limit")
    )
    understrength_of_a_type: Count = 1
    allies_in_four: int = Field(default=4, ge=0, le=4)
    coalition_in_four: Range = Field(
        default=Range(least=4, most=4), description=gettext_noop("As the faction allows")
    )
    grand_strategies: tuple[Name, ...] = ()
    battalions: tuple[CoreBattalion, ...] = ()
    sub_commander_wounds: Count = Field(default=9, description=gettext_noop("The most that one can have"))
    battleline_leaders: tuple[Name, ...] = Field(
        default=(), description=gettext_noop("Factions that have them")
    )
    own_rules: tuple[Name, ...] = Field(
        default=(), description=gettext_noop("Allies that bend the Leader and ally limits")
    )

    def column(self, limit: int) -> Column:
        """The highest column that is not above the limit; below them all, the first."""
        columns = sorted(self.columns, key=lambda column: column.points)
        return next((column for column in reversed(columns) if column.points <= limit), columns[0])


class RosterRules(Section):
    noun: Name = "roster"
    game: Name | None = Field(
        default=None, description=gettext_noop("Lists for any game are taken, unless given")
    )
    faction_aliases: dict[Name, Name] = Field(
        default={}, description=gettext_noop("Other names for the pack's factions")
    )
    team: TeamRules | None = None
    army: ArmyRules | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.team and self.army:
            raise ValueError(_("a roster follows either team rules or army rules, not both"))
        return self

    @property
    def unit_noun(self) -> str:
        return gettext_noop("model") if self.team else gettext_noop("unit")
