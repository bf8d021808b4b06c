"""Rows as sign-ups, with everything that stops the sheet from being imported."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from exchange.signups.columns import PARTS, Columns
from exchange.signups.grid import Grid, Row, column_name
from rosters.checks.factions import match_faction
from rulepacks.pack import Pack

LONGEST = 80
_NAME_PARTS = ("name", "first_name", "last_name")
_FOOTER = re.compile(r"(?:grand |sub)?totals?\b|summe\b|gesamt\b|#", re.IGNORECASE)
_NOTHING = frozenset({"-", "–", "—", "?", "n/a", "#n/a", "none", "no", "tbc", "tbd", "null"})


@dataclass(frozen=True, slots=True)
class SignUp:
    row: int
    name: str
    faction: str  # in the pack's spelling, where it matches
    club: str
    email: str
    written_faction: str
    remark: str = ""


@dataclass(frozen=True)
class Reading:
    sign_ups: list[SignUp]
    problems: list[str]
    passed_over: list[int]  # rows below the headings that hold no player, such as a total


def read_sign_ups(grid: Grid, columns: Columns, pack: Pack) -> Reading:
    reading = Reading([], list(columns.doubts), [])
    named = [columns.of[part] for part in _NAME_PARTS if part in columns.of]
    if not named:
        where = (
            f"Row {columns.heading_row}: no column is headed" if columns.heading_row else "No column holds a"
        )
        reading.problems.append(
            f"{where} Name or Player. Choose the column of names, or give it that heading."
        )
        return reading
    heading = next((row for row in grid.rows if row.number == columns.heading_row), None)
    spelling = cache(partial(match_faction, pack=pack))
    for row in (row for row in grid.rows if row.number > columns.heading_row):
        name = " ".join(filter(None, map(row.cell, named)))
        if _holds_no_player(row, name, heading, columns):
            reading.passed_over.append(row.number)
        elif problem := next(
            _problems(row, name, named[0], None if grid.is_workbook else heading, columns), ""
        ):
            reading.problems.append(problem)
        else:
            faction, club, email = (_given(row, columns, part) for part in ("faction", "club", "email"))
            address = _address(email)
            remark = (
                f"“{email[:80]}” is not an e-mail address, and is left out." if email and not address else ""
            )
            reading.sign_ups.append(
                SignUp(row.number, name, spelling(faction) or faction, club, address, faction, remark)
            )
    if not (reading.sign_ups or reading.problems):
        reading.problems.append(f"There is no player below row {columns.heading_row}.")
    return reading


def _holds_no_player(row: Row, name: str, heading: Row | None, columns: Columns) -> bool:
    if heading and row.cells == heading.cells:  # two exports pasted together
        return True
    if all(not cell.strip("-:= ") for cell in row.cells):  # a ruled line
        return True
    filled = [cell for cell in row.cells if cell]
    if _FOOTER.match(filled[0]) and not any(letter.isalpha() for cell in filled[1:] for letter in cell):
        return True
    return not name and not any(map(row.cell, columns.of.values()))


def _problems(row: Row, name: str, name_column: int, heading: Row | None, columns: Columns) -> Iterator[str]:
    def at(column: int) -> str:
        return f"Row {row.number}, column {column_name(column)}"

    last = len(row.cells) - 1
    if heading and last >= heading.width and last not in columns.of.values():
        yield (
            f"{at(last)}: “{row.cells[last][:40]}” is under no heading, so the row's cells may have slipped. "
            "Put quotation marks around a cell that holds the separator, or give the column a heading."
        )
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in name):
        yield f"{at(name_column)}: there is no name. Fill it in, or delete the row."
    if len(name) > LONGEST:
        yield f"{at(name_column)}: a name can have {LONGEST} characters at most."
    for part, column in columns.of.items():
        if part in ("faction", "club") and len(row.cell(column)) > LONGEST:
            yield f"{at(column)}: a {PARTS[part]} can have {LONGEST} characters at most."
        if "\ufffd" in row.cell(column):
            yield f"{at(column)}: a letter of “{row.cell(column)[:40]}” is lost. Save the sheet as CSV UTF-8."


def _given(row: Row, columns: Columns, part: str) -> str:
    cell = row.cell(columns.of.get(part))
    return "" if cell.casefold() in _NOTHING else cell


def _address(written: str) -> str:
    address = written.removeprefix("mailto:").rpartition("<")[2].removesuffix(">")
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address if len(address) <= 254 else ""
