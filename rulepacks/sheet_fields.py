"""One field of a result sheet: a number, a tick or a choice."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulepacks.base import Key, Name, Section, Sentence
from rulepacks.faults import fault_at
from rulepacks.labels import Among, Choices, OnlyFor
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.words import is_among

CONCEDED = "conceded"
Side = Mapping[str, int | str]  # a number, a tick, or the key of an option, for each field


def figure_in(side: Side, key: str) -> int:
    """A side's figure in one field. A tick is 1; a field that is empty, or holds an option, is 0."""
    value = side.get(key, 0)
    return 0 if isinstance(value, str) else value


class Option(Section):
    """One answer to a field that is a choice."""

    add_label = gettext_noop("Add an option")

    key: Key = Field(title=gettext_noop("Short name that other rules use"))
    label: Name = Field(title=gettext_noop("Wording on the sheet"))
    field: Key | None = Field(default=None, title=gettext_noop("Adds a share of this field"))


class SheetField(Section):
    """One figure, tick box or choice on each side of a sheet."""

    add_label = gettext_noop("Add a field")

    key: Key = Field(title=gettext_noop("Short name that other rules use"))
    label: Name = Field(title=gettext_noop("Wording on the sheet"))
    kind: Annotated[
        Literal["number", "flag", "choice"],
        Choices(
            number=gettext_noop("A number"), flag=gettext_noop("A tick box"), choice=gettext_noop("A choice")
        ),
    ] = Field(default="number", title=gettext_noop("Filled in as"))
    max: Annotated[int, OnlyFor("kind", "number")] = Field(
        default=999, ge=1, le=1_000_000, title=gettext_noop("The most it can be")
    )
    min: Annotated[int, OnlyFor("kind", "number")] = Field(
        default=0,
        ge=-1_000_000,
        le=0,
        title=gettext_noop("The least it can be"),
        description=gettext_noop("0, or below 0 if it can be negative"),
    )
    vp: Annotated[int, OnlyFor("kind", "number", "flag")] = Field(
        default=0,
        ge=-1000,
        le=1000,
        title=gettext_noop("VP it is worth"),
        description=gettext_noop("VP for each one, or for the tick"),
    )
    missions: Annotated[tuple[Name, ...], Among("missions")] = Field(
        default=(), title=gettext_noop("Missions"), description=gettext_noop("Scored only in these missions")
    )
    exclusive: bool = Field(
        default=False,
        title=gettext_noop("One side only"),
        description=gettext_noop("Only one side can have it"),
    )
    help: Sentence = Field(default="", title=gettext_noop("Hint for players"))
    share: Annotated[int, OnlyFor("kind", "choice")] = Field(
        default=0,
        ge=0,
        le=1000,
        title=gettext_noop("Share of the chosen field, in per cent"),
        description=gettext_noop("A choice adds this much of its field's VP again, rounded up"),
    )
    options: Annotated[tuple[Option, ...], OnlyFor("kind", "choice")] = Field(
        default=(), max_length=20, title=gettext_noop("Options of a choice")
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        for key, why in self._misfits():
            raise fault_at(key, why.format(field=self.label))
        return self

    def _misfits(self) -> Iterator[tuple[str, str]]:
        """Each key that does not suit the field's kind, with the reason."""
        if not self.is_choice:
            if self.options or self.share:
                yield "kind", _("“{field}” is not a choice, so it can have no options or share")
            return
        if len(self.options) < 2:
            yield "kind", _("“{field}” is a choice, so it needs at least two options")
        if len({option.key for option in self.options}) < len(self.options):
            yield "kind", _("“{field}” has the same option twice")
        if self.vp:
            yield (
                "kind",
                _("“{field}” is a choice, so it is worth no VP itself. It can add a share of a field"),
            )
        if bool(self.share) != any(option.field for option in self.options):
            yield "share", _("“{field}” needs both a share and an option that names a field, or neither")

    def is_scored_in(self, mission: str) -> bool:
        """Whether the field can be scored in this mission. With no mission, any field can."""
        return not (mission and self.missions) or is_among(mission, self.missions)

    def option(self, key: object) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def wording(self, side: Side) -> str:
        """What a side has in this field, as a person reads it."""
        if self.is_choice:
            chosen = self.option(side.get(self.key))
            return chosen.label if chosen else _("None")
        if self.is_flag:
            return _("Yes") if figure_in(side, self.key) else _("No")
        return str(int(figure_in(side, self.key)))

    @property
    def blank(self) -> int | str:
        """What a side has in this field when it is left empty."""
        return "" if self.is_choice else False if self.is_flag else 0

    @property
    def most(self) -> int:
        return 1 if self.kind == "flag" else self.max

    @property
    def is_flag(self) -> bool:
        return self.kind == "flag"

    @property
    def is_choice(self) -> bool:
        return self.kind == "choice"


def not_a_figure(field: SheetField) -> str:
    return _("“{field}” is a choice, so it has no figure to count").format(field=field.label)
