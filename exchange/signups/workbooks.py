"""The cells of a spreadsheet file. An XLSX is streamed, since a sign-up sheet can have thousands of rows."""

import io
import warnings
from typing import Any

from rosters.readers.archives import Archive
from rosters.readers.errors import Unreadable
from rosters.readers.office import office_texts
from rosters.readers.words import storable

Sheet = list[list[str]]

_MOST_UNPACKED_BYTES = 30 * 2**20
_MOST_TAGS = 2_000_000
_MOST_SHEETS = 10
_LAST_ROW = 50_000


def sheets_of(data: bytes, *, most_columns: int) -> list[Sheet]:
    archive = Archive(data, most_bytes=_MOST_UNPACKED_BYTES)
    if "xl/workbook.xml" not in archive.names:
        texts = office_texts(archive, data)
        if texts is None:
            raise Unreadable("This zip file is not a spreadsheet. Unzip it, and send the CSV or XLSX inside.")
        return [[line.split("\t") for line in text.split("\n")] for text in texts]
    # openpyxl sets no ceilings of its own.
    if sum(archive.read(name).count(b"<") for name in archive.names) > _MOST_TAGS:
        raise Unreadable("The workbook has too many cells. Save just the sheet of players as CSV.")
    return _xlsx(data, most_columns)


def _xlsx(data: bytes, most_columns: int) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and features that are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                list(map(_texts, sheet.iter_rows(max_row=_LAST_ROW, max_col=most_columns, values_only=True)))
                for sheet in book.worksheets[:_MOST_SHEETS]
                if sheet.sheet_state == "visible"
            ]
    except Exception as error:  # openpyxl has no error family for damaged files
        raise Unreadable("The spreadsheet is damaged. Save it again, or save it as CSV.") from error


def _texts(row: tuple[Any, ...]) -> list[str]:
    filled = {column: storable(str(cell)) for column, cell in enumerate(row) if cell is not None}
    return [filled.get(column, "") for column in range(max(filled, default=-1) + 1)]
