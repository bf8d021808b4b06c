"""Opening an archive, and checking its shape before anything is written."""

import re
from typing import IO, Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, StrictInt, StrictStr, StringConstraints

from exchange.archives.contents import CONTENT, FORMAT, archived_columns, archived_models
from exchange.zips import Container, Damaged, FromNewerVersion
from rulepacks.errors import Refusal
from rulepacks.json_file import FilePart, parse

MOST_UNPACKED_BYTES = 2**30
MOST_CONTENT_BYTES = 200 * 2**20
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class StaffMember(FilePart):
    id: StrictInt
    name: Annotated[StrictStr, StringConstraints(max_length=80)]


class Content(FilePart):
    tables: dict[str, list[dict[str, Any]]]
    staff: list[StaffMember] = Field(max_length=1000)
    return_codes: dict[str, Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]]


def read_archive(file: IO[bytes]) -> tuple[Container, Content]:
    container = Container(file, "archive", FORMAT)
    if container.unpacked_bytes > MOST_UNPACKED_BYTES:
        raise Refusal(
            _("The archive unpacks to more than {most:,} MB.").format(most=MOST_UNPACKED_BYTES // 2**20)
        )
    data = container.json(CONTENT, most_bytes=MOST_CONTENT_BYTES)
    try:
        content = parse(Content, data, refusal=Refusal)
    except Refusal as refusal:
        raise Damaged(
            "archive", _("in {file}, {why}").format(file=CONTENT, why=str(refusal).rstrip("."))
        ) from refusal
    if _holds_unstorable_text(data):
        raise Damaged("archive", _("{file} holds a character that is not text").format(file=CONTENT))
    for label, rows in content.tables.items():
        if label not in archived_models():
            raise FromNewerVersion(
                "archive", _("it has a table, {table}, that this version lacks").format(table=label[:80])
            )
        known = {"id", *archived_columns(archived_models()[label])}
        if unknown := {name for row in rows for name in row} - known:
            raise FromNewerVersion(
                "archive",
                _("{label} has a column, {column}, that this version lacks").format(
                    label=label, column=min(unknown)[:80]
                ),
            )
    if len(content.tables.get("tournament.event", ())) != 1:
        raise Damaged("archive", _("it must hold exactly one event"))
    return container, content


def _holds_unstorable_text(data: object) -> bool:
    waiting = [data]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str) and _UNSTORABLE.search(value):
            return True
        waiting += (
            [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else []
        )
    return False
