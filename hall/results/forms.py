"""Forms for a result sheet, with the pack's fields, and for a paper slip's table number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hall.web.forms import Form
from rulepacks.errors import BadSheet, Refusal, StillLevel
from rulepacks.pack import Pack
from rulepacks.sheet_fields import SheetField, Side
from rulepacks.sheets import sheet_fields
from tournament.models import Entry, Table
from tournament.queries.games import GameState

_LARGEST_FIGURE = 10**9  # far beyond any pack's limit, so that the pack is the one to say what is wrong


def box_for(rule: SheetField, faults: dict[str, str] | None = None) -> forms.Field:
    if rule.is_flag:
        return forms.BooleanField(label=rule.label, required=False)
    if rule.is_choice:
        options = [("", _("Choose…")), *((option.key, option.label) for option in rule.options)]
        return forms.ChoiceField(label=rule.label, choices=options, required=False, error_messages=faults)
    return forms.IntegerField(
        label=rule.label,
        min_value=-_LARGEST_FIGURE,
        max_value=_LARGEST_FIGURE,
        required=False,
        error_messages=faults,
    )


class EmptySheet(Refusal):
    """Nothing was typed or ticked, as when Enter is pressed once too often. The form asks about it."""


@dataclass(frozen=True)
class SheetColumn:
    entry: Entry
    cells: list[tuple[SheetField, forms.BoundField]]


class SheetForm(Form):
    """A game's result sheet. Deciders appear once a level game needs them; an empty sheet is questioned."""

    empty_is_meant = forms.BooleanField(required=False)

    def __init__(self, pack: Pack, game: GameState, data: Any, *, start_from: Sequence[Side] | None) -> None:
        filled = start_from or ({}, {})
        initial = {
            _name(side, key): value for side, figures in enumerate(filled) for key, value in figures.items()
        }
        super().__init__(data, initial=initial)
        self._game, self._rules = game, pack.sheet
        self.prompt = ""
        self.was_empty = False
        self._to_fill_next = ""
        self._shared_fault = ""  # the key of a field whose two sides are wrong together
        self.asked = set(
            data.getlist("asked") if data is not None else (key for side in filled for key in side)
        )
        self.asked &= set(pack.sheet.asked_when_level)
        for rule in self._all_rules():
            for side in (0, 1):
                whose = game.players[side] if game.b else game.a
                self.fields[_name(side, rule.key)] = box_for(rule, _faults(rule, whose))

    def _all_rules(self) -> list[SheetField]:
        """This mission's fields, and any other that was filled in, so that it is refused and not lost."""
        return [
            rule
            for rule in sheet_fields(self._rules)
            if rule.is_scored_in(self._game.round.mission)
            or any(self.data.get(_name(side, rule.key)) for side in (0, 1))
        ]

    def _shown_rules(self) -> list[SheetField]:
        hidden = set(self._rules.asked_when_level) - self.asked
        return [rule for rule in self._all_rules() if rule.key not in hidden]

    def columns(self, first: Entry | None = None) -> list[SheetColumn]:
        """Each player's boxes, without the deciders."""
        return self._columns([rule for rule in self._shown_rules() if rule.key not in self.asked], first)

    def decider_rows(self, first: Entry) -> list[list[SheetColumn]]:
        """A row for each decider, so that Tab goes from one side's figure straight to the other's."""
        return [self._columns([rule], first) for rule in self._shown_rules() if rule.key in self.asked]

    @property
    def focus(self) -> str:
        """The name of the box that the cursor belongs in: a faulty one, a decider, or the first figure."""
        wanted = [bound.name for bound in self if bound.errors] or [_name(0, self._to_fill_next)]
        figures = [_name(0, rule.key) for rule in self._shown_rules() if rule.kind == "number"]
        if (first := self._shown_rules()[0]).is_choice or first.key == self._rules.winner_field:
            figures.insert(0, _name(0, first.key))  # or a slip's first line would be behind the cursor
        return next((name for name in (*wanted, *figures) if name in self.fields), "")

    def fault_id(self, rule: SheetField, bound: forms.BoundField) -> str:
        """The id of the note that says what is wrong with this box, or "" if nothing is."""
        noted = self[_name(0, rule.key)] if rule.key == self._shared_fault else bound
        return f"{noted.auto_id}_error" if noted.errors else ""

    def _columns(self, rules: list[SheetField], first: Entry | None) -> list[SheetColumn]:
        columns = [
            SheetColumn(entry, [(rule, self[_name(side, rule.key)]) for rule in rules])
            for side, entry in enumerate(self._game.players)
        ]
        return sorted(columns, key=lambda column: column.entry != first)

    def sides(self) -> list[dict[str, object]]:
        """Each side's figures, with 0 for an empty box. A wholly empty sheet is refused unless meant."""
        if all(value in (None, "") or value is False for value in self.cleaned_data.values()):
            raise EmptySheet
        return [
            {rule.key: self.cleaned_data[_name(side, rule.key)] or rule.blank for rule in self._shown_rules()}
            for side in (0, 1)
        ]

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, EmptySheet):
            self.was_empty = True
        elif isinstance(refusal, StillLevel):
            asked = set(refusal.keys) & set(self._rules.asked_when_level)
            self.asked |= asked
            self._to_fill_next = next(rule.key for rule in self._rules.fields if rule.key in asked)
            self.prompt = str(refusal)
        elif isinstance(refusal, BadSheet) and refusal.field:
            self._shared_fault = refusal.field if refusal.side is None else ""
            self.asked.update({refusal.field} & set(self._rules.asked_when_level))
            self.add_error(_name(refusal.side or 0, refusal.field), str(refusal))
        else:
            self.add_error(None, str(refusal))


def _faults(rule: SheetField, whose: Entry) -> dict[str, str]:
    faults = {
        "invalid": _("{player}: “{label}” must be a whole number."),
        "invalid_choice": _("{player}: choose “{label}” again, since its options have changed."),
    }
    # Django formats an invalid choice's message with %, which a name may hold.
    said = {code: fault.format(player=whose, label=rule.label) for code, fault in faults.items()}
    return said | {"invalid_choice": said["invalid_choice"].replace("%", "%%")}


def _name(side: int, key: str) -> str:
    return f"{'ab'[side]}-{key}"


class SlipForm(Form):
    table = forms.IntegerField(
        label=gettext_lazy("Table on the slip"),
        min_value=1,
        max_value=Table.MOST,
        widget=forms.TextInput({"autofocus": True, "inputmode": "numeric", "autocomplete": "off"}),
    )
