"""Reading the results of events that were run elsewhere: a sheet of event, place and name."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from exchange.names import plain_name
from exchange.signups.grid import MOST_ROWS, Grid, GridRow, column_name
from exchange.signups.headings import HEADING_ROWS, LIKELY, SURE, Meaning, meaning_of
from tournament.errors import Invalid
from tournament.names import clean_name, fold_name, is_readable

PARTS = {
    "event": gettext_lazy("Event"),
    "place": gettext_lazy("Place"),
    "name": gettext_lazy("Name"),
    "first_name": gettext_lazy("First name"),
    "last_name": gettext_lazy("Last name"),
}
_HEADINGS = {
    heading: Meaning(part, certainty)
    for part, certainty, headings in (
        ("event", SURE, "event eventname tournament tournamentname turnier tournoi torneo"),
        ("place", SURE, "place placing placement rank position pos platz platzierung rang puesto posizione"),
        ("place", LIKELY, "ranking standing finish classement"),
    )
    for heading in headings.split()
}
_PLACE = re.compile(r"(?:[#=] ?|t-?)?([0-9]{1,5})(?:[.,]0*|st|nd|rd|th)? ?=?", re.IGNORECASE)


@dataclass(frozen=True)
class OutsideEvent:
    name: str
    places: dict[str, int]  # by the player's name

    @property
    def field_size(self) -> int:
        """A sheet may leave players out, so it is never less than the last place."""
        return max(len(self.places), *self.places.values())


@dataclass(frozen=True)
class ResultColumns:
    heading_row: int  # rows up to this one hold no result; 0 if the first row does
    of: Mapping[str, int]  # by part
    event: str = ""  # the name of the one event, where no column gives it
    doubt: str = ""  # why a part was not guessed


def guess_result_columns(grid: Grid) -> ResultColumns:
    """By the first row whose headings name most of the parts."""
    row, found = max(((row, _headed(row)) for row in grid.rows[:HEADING_ROWS]), key=lambda one: len(one[1]))
    if len(found) < 2:
        return ResultColumns(0, {})
    if "first_name" in found and "last_name" in found:
        found.pop("name", None)
    elif "name" in found and (half := {"first_name", "last_name"} & found.keys()):
        found["last_name" if "first_name" in half else "first_name"] = found.pop("name")
    doubt = ""
    if twice := next((columns for columns in found.values() if len(columns) > 1), None):
        sentence = _(
            "Columns {one} and {other} seem to hold the same thing. Choose one, or rename the other."
        )
        doubt = sentence.format(one=column_name(twice[0]), other=column_name(twice[1]))
    sure = {part: columns[0] for part, columns in found.items() if len(columns) == 1}
    return ResultColumns(row.number, sure, doubt=doubt)


def _headed(row: GridRow) -> dict[str, list[int]]:
    """By part, the columns whose headings name it most surely."""
    claims: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for column, cell in enumerate(row.cells):
        meaning = _HEADINGS.get(plain_name(cell)) or meaning_of(cell)
        if meaning and meaning.part in PARTS:
            claims[meaning.part][meaning.certainty].append(column)
    return {part: by_certainty[max(by_certainty)] for part, by_certainty in claims.items()}


def read_results(grid: Grid, columns: ResultColumns) -> list[OutsideEvent]:
    """The sheet's events. One wrong row refuses them all."""
    names = _name_columns(columns)
    heading = next((row for row in grid.rows if row.number == columns.heading_row), None)
    width = (heading or grid.rows[0]).width
    events: dict[str, OutsideEvent] = {}
    seen: dict[tuple[str, str], int] = {}
    for row in grid.rows:
        if row.number <= columns.heading_row or (heading and row.cells == heading.cells):
            continue
        if len(row.cells) > width:
            sentence = _("Row {row} has more cells than the first. Put a name with a comma in quotes.")
            raise Invalid(sentence.format(row=row.number))
        title = _text(row, [columns.of["event"]], 120) if "event" in columns.of else clean_name(columns.event)
        name = _text(row, names, 80)
        if (earlier := seen.setdefault((fold_name(title), fold_name(name)), row.number)) != row.number:
            sentence = _(
                "Rows {one} and {other} both place {name} in {event}. Remove one, or tell them apart."
            )
            raise Invalid(sentence.format(one=earlier, other=row.number, name=name, event=title))
        event = events.setdefault(fold_name(title), OutsideEvent(title, {}))
        event.places[name] = _place(row, columns.of["place"])
    if not events:
        raise Invalid(_("The sheet has no results under its headings."))
    return list(events.values())


def _name_columns(columns: ResultColumns) -> list[int]:
    """The columns that make up a name. It refuses columns that do not say enough."""
    names = [columns.of[part] for part in ("first_name", "name", "last_name") if part in columns.of]
    if columns.doubt:
        raise Invalid(columns.doubt)
    if not (names and "place" in columns.of):
        raise Invalid(_("Choose the columns of places and names, or head them Place and Name."))
    if len(set(columns.of.values())) < len(columns.of):
        raise Invalid(_("One column is chosen twice. Choose another for one of them."))
    if "event" not in columns.of and not is_readable(clean_name(columns.event)):
        raise Invalid(_("No column is headed Event. Give the event's name, or choose its column."))
    return names


def _text(row: GridRow, columns: list[int], longest: int) -> str:
    text = " ".join(filter(None, map(row.cell, columns)))
    if not is_readable(text) or len(text) > longest:
        sentence = _("Row {row}, column {column} needs a name of 1 to {most} characters.")
        raise Invalid(sentence.format(row=row.number, column=column_name(columns[0]), most=longest))
    return text


def _place(row: GridRow, column: int) -> int:
    found = _PLACE.fullmatch(row.cell(column))
    if not (found and 1 <= int(found[1]) <= MOST_ROWS):
        sentence = _("Row {row}, column {column}: “{text}” is not a place. Write a whole number, such as 3.")
        raise Invalid(sentence.format(row=row.number, column=column_name(column), text=row.cell(column)[:40]))
    return int(found[1])
