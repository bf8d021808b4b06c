"""The ``[live]`` table of a pack."""

from typing import Annotated

from pydantic import Field

from rulepacks.base import Name, Section
from rulepacks.faults import fault_at
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.live.choices import Choice, Matchups
from rulepacks.live.objectives import Primaries, Secondaries
from rulepacks.live.picked_cards import FixedOrTactical, TacticCards
from rulepacks.live.turns import Count, Objectives, Tactics
from rulepacks.sheet_fields import not_a_figure
from rulepacks.sheet_rules import SheetRules

AnyLine = Annotated[
    Count
    | Objectives
    | Tactics
    | Primaries
    | Secondaries
    | Choice
    | Matchups
    | FixedOrTactical
    | TacticCards,
    Field(discriminator="kind"),
]


class LiveRules(Section):
    battle_rounds: int = Field(
        default=0,
        ge=0,
        le=12,
        title=gettext_noop("Battle rounds"),
        description=gettext_noop("The most that a game can last"),
    )
    round_name: Name | None = Field(
        default=None,
        title=gettext_noop("What this game calls a battle round"),
        description=gettext_noop("Such as Turning point"),
    )
    lines: tuple[AnyLine, ...] = Field(
        default=(), max_length=12, title=gettext_noop("Lines of the score card")
    )

    @property
    def reads_lists(self) -> bool:
        """Whether a player's list can fill in part of their card."""
        return any(line.reads_lists for line in self.lines)

    @property
    def gives_own_missions(self) -> bool:
        return any(isinstance(line, Matchups) for line in self.lines)

    def check_against(self, sheet: SheetRules) -> None:
        """Refuses a line that its field of the sheet cannot hold."""
        fields = {field.key: field for field in sheet.fields}
        for number, line in enumerate(self.lines):
            for key in line.sheet_keys:
                if key not in fields:
                    raise fault_at("live.lines", _("'{key}' is not a field of the sheet").format(key=key))
                if fields[key].is_choice and not isinstance(line, Choice):
                    raise fault_at(f"live.lines.{number}.into", not_a_figure(fields[key]))
                if isinstance(line, Choice) and not fields[key].is_choice:
                    why = _("“{field}” is not a choice, so it cannot hold one")
                    raise fault_at(f"live.lines.{number}.into", why.format(field=fields[key].label))
