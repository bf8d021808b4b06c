"""A season's rules, and its sheet of results."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from exchange.result_sheets import PARTS, ResultColumns, guess_result_columns
from exchange.signups.grid import MOST_BYTES, Grid
from hall.data.sign_up_forms import SignUpSheetForm, add_column_choices
from hall.web.forms import EditForm, Form
from tournament.errors import Invalid
from tournament.models import Season


class SeasonForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=120)
    points_by_place = forms.CharField(
        label=_("Points by place"),
        help_text=_(
            "From first place, such as 10, 7, 5. Leave it empty to go by the size of the field: "
            "1 for last place, and 1 more for each place above."
        ),
        max_length=12_000,
        required=False,
    )
    best = forms.IntegerField(
        label=_("Results that count"),
        help_text=_("With 4, only each player's best four results count. Leave it empty to count them all."),
        min_value=1,
        max_value=Season.MOST_EVENTS,
        required=False,
    )
    listed = forms.BooleanField(label=_("Show it in the public list of seasons"), required=False)

    def clean_points_by_place(self) -> list[float]:
        figures = re.findall(r"[^\s,;]+", self.cleaned_data["points_by_place"])
        if not all(re.fullmatch(r"[0-9]{1,7}(\.[0-9]+)?", figure) for figure in figures):
            raise forms.ValidationError(_("Write numbers with commas between, such as 10, 7.5, 5."))
        points = [float(figure) for figure in figures]
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("No place can earn more than the one above. Write a half as 7.5."))
        return points

    def rules(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.fields}


class NewSeasonForm(SeasonForm):
    slug = forms.SlugField(
        label=_("Web address"),
        help_text=_("The end of its link, such as winter-league. If empty, it is made from the name."),
        max_length=60,
        required=False,
    )
    field_order = ["name", "slug"]


class ResultsSheetForm(SignUpSheetForm):
    text = forms.CharField(
        label=_("Or paste lines"),
        max_length=MOST_BYTES,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "placeholder": _("Event, Place, Name\nSpring Open, 1, Ann Lee")}),
    )


class ResultColumnsForm(Form):
    event_name = forms.CharField(
        label=_("The event's name"), max_length=120, required=False, help_text=_("If no column gives it.")
    )

    def __init__(self, grid: Grid, data: Any) -> None:
        self._guess = guess = guess_result_columns(grid)
        super().__init__(
            data, initial={"heading_row": guess.heading_row, "encoding": grid.encoding, **guess.of}
        )
        add_column_choices(self, grid, PARTS)

    def columns(self) -> ResultColumns:
        """Those chosen, or at first those guessed."""
        if not self.is_bound:
            return self._guess
        if not self.is_valid():
            raise Invalid(gettext("Check the columns, and preview again."))
        sent = self.cleaned_data
        chosen = {part: sent[part] for part in PARTS if sent[part] is not None}
        return ResultColumns(sent["heading_row"] or 0, chosen, sent["event_name"])
