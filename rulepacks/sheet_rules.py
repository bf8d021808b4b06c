"""The ``[sheet]`` table of a pack: what each side writes down, and the VP that it comes to."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulepacks.base import Key, Name, Section, Sentence
from rulepacks.faults import fault_at
from rulepacks.labels import Choices
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.sheet_fields import CONCEDED, SheetField, Side, figure_in, not_a_figure


class Limit(Section):
    """A check of one side of a sheet: ``field`` x ``times`` cannot be above ``at_most`` + ``plus``."""

    add_label = gettext_noop("Add a check")

    field: Key = Field(title=gettext_noop("This field"))
    times: int = Field(default=1, ge=1, title=gettext_noop("Multiplied by"))
    at_most: Key = Field(title=gettext_noop("Cannot be above this field"))
    plus: int = Field(default=0, title=gettext_noop("With an allowance of"))
    reason: Sentence = Field(title=gettext_noop("What players are told"))


class Decider(Section):
    """A rule for who wins when VP are level: more of ``field``, or the greater proportion of ``out_of``."""

    add_label = gettext_noop("Add a decider")

    field: Key = Field(title=gettext_noop("Won by more of this field"))
    out_of: Key | None = Field(default=None, title=gettext_noop("As a share of this field"))
    grade: Annotated[
        Literal["major", "minor"] | None,
        Choices(major=gettext_noop("A major victory"), minor=gettext_noop("A minor victory")),
    ] = Field(default=None, title=gettext_noop("The win counts as"))

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.out_of, self.field) if self.out_of else (self.field,)


class SheetRules(Section):
    fields: tuple[SheetField, ...] = Field(
        min_length=1, max_length=30, title=gettext_noop("What players fill in")
    )
    vp_name: Name | None = Field(
        default=None,
        title=gettext_noop("What this game calls its VP"),
        description=gettext_noop("Such as Touchdowns"),
    )
    most_vp: int | None = Field(
        default=None,
        ge=1,
        title=gettext_noop("Most VP for a side"),
        description=gettext_noop("Any more do not count"),
    )
    winner_field: Key | None = Field(
        default=None,
        title=gettext_noop("Tick box that says who won"),
        description=gettext_noop("More VP wins, unless given"),
    )
    winner_required: bool = Field(
        default=False,
        title=gettext_noop("One side must tick it"),
        description=gettext_noop("Otherwise a game in which neither does is drawn"),
    )
    limits: tuple[Limit, ...] = Field(default=(), title=gettext_noop("Results that are impossible"))
    deciders: tuple[Decider, ...] = Field(
        default=(),
        title=gettext_noop("Deciders for level VP"),
        description=gettext_noop("Tried in every stage"),
    )
    final_deciders: tuple[Decider, ...] = Field(
        default=(),
        title=gettext_noop("Further deciders, where a game needs a winner"),
        description=gettext_noop("Tried next, where draws are barred"),
    )
    asked_when_level: tuple[Key, ...] = Field(
        default=(),
        title=gettext_noop("Fields asked for only when a game is level"),
        description=gettext_noop("Left off the sheet until needed"),
    )
    mustered_into: Key | None = Field(
        default=None,
        title=gettext_noop("Field that holds a team's points"),
        description=gettext_noop("Filled in from a muster's points"),
    )

    @model_validator(mode="after")
    def _names_only_its_own_fields(self) -> Self:
        keys = [field.key for field in self.fields]
        if len(set(keys)) < len(keys) or CONCEDED in keys:
            raise ValueError(
                _("each field needs a key of its own, and '{key}' is on every sheet already").format(
                    key=CONCEDED
                )
            )
        named = [key for limit in self.limits for key in (limit.field, limit.at_most)]
        named += [key for decider in self.deciders + self.final_deciders for key in decider.keys]
        named += [self.mustered_into] if self.mustered_into else []
        shared = [option.field for field in self.fields for option in field.options if option.field]
        for key in [*named, *shared, *self.asked_when_level, *filter(None, [self.winner_field])]:
            if key not in keys:
                raise ValueError(_("'{key}' is not one of the sheet's fields").format(key=key))
        for field in map(self.field, named):
            if field.is_choice:
                raise ValueError(not_a_figure(field))
        for field in map(self.field, shared):
            if not field.vp:
                why = _("“{field}” is worth no VP, so a share of it would add nothing")
                raise ValueError(why.format(field=field.label))
        return self

    @model_validator(mode="after")
    def _winner_can_be_ticked(self) -> Self:
        if self.winner_field is None:
            if self.winner_required:
                raise fault_at(
                    "winner_field", _("choose the tick box that says who won, since one side must tick it")
                )
            return self
        field = self.field(self.winner_field)
        if not field.is_flag or field.missions or field.key in self.asked_when_level:
            why = _("“{field}” says who won, so it must be a tick box that is on every sheet")
            raise fault_at("winner_field", why.format(field=field.label))
        return self

    def field(self, key: str) -> SheetField:
        return next(field for field in self.fields if field.key == key)

    def total(self, side: Side) -> int:
        """A side's VP."""
        vp = 0
        for field in self.fields:
            if field.vp:
                vp += field.vp * figure_in(side, field.key)
            elif field.share:
                vp += self._added_by(field, side)
        return vp if self.most_vp is None else min(vp, self.most_vp)

    def _added_by(self, choice: SheetField, side: Side) -> int:
        chosen = choice.option(side.get(choice.key))
        whole = self.field(chosen.field).vp * figure_in(side, chosen.field) if chosen and chosen.field else 0
        return -(-whole * choice.share // 100)  # rounded up

    @cached_property
    def shares(self) -> tuple[SheetField, ...]:
        """The choices that add a share of a field."""
        return tuple(field for field in self.fields if field.share)

    def as_ranked(self, side: Side) -> Side:
        """A side as tie-breaks read it: a choice that adds a share stands for the VP that it added."""
        if not self.shares:
            return side
        return {**side, **{choice.key: self._added_by(choice, side) for choice in self.shares}}

    @property
    def vp_label(self) -> str:
        return self.vp_name or _("VP")

    @property
    def vp_field(self) -> str | None:
        """The key of the field that is a side's VP by itself, as touchdowns are, if there is one."""
        worth = [field for field in self.fields if field.vp or field.share]
        return worth[0].key if len(worth) == 1 and worth[0].vp == 1 else None

    @property
    def has_negative_vp(self) -> bool:
        return any(field.vp < 0 or (field.vp and field.min) for field in self.fields)
