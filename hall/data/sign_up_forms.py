"""Choosing a sign-up sheet, and then its columns."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from exchange.signups.columns import PARTS, Columns
from exchange.signups.encodings import ENCODINGS
from exchange.signups.grid import MOST_BYTES, BadSignUps, Grid, column_name
from exchange.signups.headings import HEADING_ROWS
from exchange.signups.pairing_columns import unused_parts
from hall.web.forms import Form, Text
from rulepacks.pack import Pack
from tournament.errors import Invalid

_MOST_PACKED = 2_400_000  # Django takes 2.5 MB of form fields


class SignUpSheetForm(Form):
    file = forms.FileField(
        label=gettext_lazy("A CSV, TSV or Excel file"), required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste lines"),
        max_length=MOST_BYTES,
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 8, "placeholder": gettext_lazy("Ann Lee, Necrons, Leeds Gamers\nBo Chen, Orks")}
        ),
        help_text=gettext_lazy(
            "One player to a line: name, faction, club. Cells copied from a spreadsheet work too."
        ),
    )

    def content(self) -> bytes:
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file is None and not text.strip():
            raise Invalid(_("Choose a file, or paste some lines."))
        return bytes(text.encode() if file is None else file.read(MOST_BYTES + 1))


def packed(content: bytes) -> str:
    """The sheet as text for the preview's form, so that nobody's details are stored before the import."""
    text = base64.urlsafe_b64encode(zlib.compress(content)).decode()
    if len(text) > _MOST_PACKED:
        raise BadSignUps(_("This file is too large to preview. Save just the sheet of players as CSV."))
    return text


def unpacked(text: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise Invalid(_("That form was not complete. Choose the file again.")) from None


class ColumnsForm(Form):
    checked_in = forms.BooleanField(label=gettext_lazy("Check them in as well"), required=False)

    def __init__(self, grid: Grid, guess: Columns, pack: Pack, data: Any) -> None:
        shown = {"heading_row": guess.heading_row, "encoding": grid.encoding, **guess.of}
        super().__init__(data, initial=shown)
        self._parts = [part for part in PARTS if part not in unused_parts(pack)]
        add_column_choices(self, grid, {part: PARTS[part].capitalize() for part in self._parts})

    def choices(self) -> list[forms.BoundField]:
        return [bound for bound in self if bound.name != "checked_in"]

    def columns(self) -> Columns:
        chosen = {
            part: self.cleaned_data[part] for part in self._parts if self.cleaned_data[part] is not None
        }
        return Columns(self.cleaned_data["heading_row"] or 0, chosen)


def add_column_choices(form: Form, grid: Grid, labels: Mapping[str, Text]) -> None:
    """Adds a choice of the row of headings, of a column for each part, and of the alphabet if unsure."""
    opening = grid.rows[:HEADING_ROWS]
    rows = [
        (row.number, _("Row {number}: {cells}").format(number=row.number, cells=", ".join(row.cells)[:40]))
        for row in opening
    ]
    form.fields["heading_row"] = _choice(_("Headings"), [(0, _("None: every row is a player")), *rows])
    chosen = str(form["heading_row"].value())
    sample = next((row for row in opening if str(row.number) == chosen), opening[0])
    columns = [(c, f"{column_name(c)}: {sample.cell(c)[:40]}") for c in range(grid.width)]
    for part, label in labels.items():
        form.fields[part] = _choice(label, [("", _("Not in the sheet")), *columns])
    if grid.encoding:
        form.fields["encoding"] = forms.ChoiceField(
            label=_("Alphabet"),
            choices=ENCODINGS.items(),
            help_text=_("The file does not say. Change it if names look wrong."),
        )


def _choice(label: Text, choices: list[Any]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)
