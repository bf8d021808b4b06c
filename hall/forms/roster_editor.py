"""The roster editor: a roster as a list of lines."""

from dataclasses import asdict
from typing import Any

from django import forms

from hall.forms.base import Form, Suggesting, set_choices
from rosters.checks import EditorChoices, Line, editor_choices, from_lines, to_lines
from rosters.readers import Roster
from rulepacks.pack import Pack

MOST_LINES = 150


class LineForm(Form):
    name = forms.CharField(max_length=200, required=False)
    points = forms.IntegerField(min_value=0, max_value=100_000, required=False)
    specialism = forms.ChoiceField(required=False)
    roles = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    marks = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    battalion = forms.CharField(max_length=120, required=False)
    wargear = forms.CharField(max_length=2000, required=False, help_text="With commas between.")

    def __init__(self, *args: Any, offered: EditorChoices, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs |= {"list": "choices", "autocomplete": "off"}
        self.fields["battalion"].widget.attrs |= {"list": "battalions", "autocomplete": "off"}
        specialisms = [("", "None"), *((name, name) for name in offered.specialisms)]
        for name, choices in (
            ("specialism", specialisms),
            ("roles", offered.roles),
            ("marks", offered.marks),
        ):
            set_choices(self.fields[name], choices)

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("name") and typed.get("points", 0) is None:
            self.add_error("points", "Give its points, even if they are 0.")
        if typed.get("name") == "" and typed.get("points"):
            self.add_error("name", "Give its name, or remove this line.")

    def line(self) -> Line:
        """What can be made of it so far, since findings follow the typing."""
        typed = self.cleaned_data
        return Line(
            name=typed.get("name", ""),
            points=typed.get("points") or 0,
            roles=tuple(typed.get("roles", ())),
            specialism=typed.get("specialism") or None,
            marks=tuple(typed.get("marks", ())),
            wargear=tuple(typed.get("wargear", "").split(",")),
            battalion=typed.get("battalion", ""),
        )


LineForms = forms.formset_factory(
    LineForm, extra=0, max_num=MOST_LINES, validate_max=True, absolute_max=MOST_LINES + 1
)


class EditorForm(Form):
    faction = forms.CharField(max_length=200, required=False)
    grand_strategy = forms.ChoiceField(required=False)

    def __init__(self, pack: Pack, data: Any, *, start_from: Roster) -> None:
        initial = {
            "faction": start_from.faction,
            "grand_strategy": next(iter(start_from.grand_strategies), ""),
        }
        super().__init__(data, initial=initial)
        self._pack, self._start, self.offered = pack, start_from, editor_choices(pack)
        self.fields["faction"].widget = Suggesting(list(pack.factions))
        strategies = ((name, name) for name in self.offered.grand_strategies)
        set_choices(self.fields["grand_strategy"], [("", "None yet"), *strategies])
        lines = [asdict(line) | {"wargear": ", ".join(line.wargear)} for line in to_lines(start_from)] or [{}]
        self.lines = LineForms(data, initial=None if data else lines, form_kwargs={"offered": self.offered})

    def clean(self) -> None:
        if not self.lines.is_valid():
            too_many = f"A roster has {MOST_LINES} lines at most." if self.lines.non_form_errors() else ""
            raise forms.ValidationError(too_many or "Mend the lines that are marked.")
        if not self.roster().units:
            raise forms.ValidationError(f"Add at least one {self.offered.noun}.")

    def roster(self) -> Roster:
        lines = [form.line() for form in self.lines]
        named = {line.battalion for line in lines}
        return from_lines(
            self._pack,
            lines,
            faction=self.cleaned_data.get("faction"),
            grand_strategy=self.cleaned_data.get("grand_strategy"),
            # A battalion that the file took twice stays taken twice.
            battalions=[
                one.name for one in self._start.battalions if one.name in named for _ in range(one.copies)
            ],
        )

    def unit_prefixes(self) -> list[str]:
        """The line that each of the roster's units came from. Blank lines and spells are no units."""
        return [form.prefix or "" for form in self.lines if from_lines(self._pack, [form.line()]).units]
