"""An event as an archive. The same event always gives the same bytes."""

import hashlib
import json
import zipfile
from typing import IO, Any

from django.db.models import BinaryField, Field, ForeignKey, JSONField, Model

from exchange.archives.contents import (
    CONTENT,
    FORMAT,
    IMPORTED,
    UPLOADS,
    archived_columns,
    archived_models,
    has_uuid,
)
from exchange.archives.ids import masked, masked_within
from exchange.event_rows import rows_of, target
from exchange.models import Arrival
from exchange.return_codes import code_digests
from exchange.zips import member, write_manifest
from tournament.access import Actor, Duty, require
from tournament.models import Event, LogLine, User
from tournament.services.change import changing


def write_archive(event: Event, file: IO[bytes], *, by: Actor) -> None:
    require(by, Duty.RUN)
    with zipfile.ZipFile(file, "w") as container:
        write_manifest(container, "archive", FORMAT)
        with changing(event, by):  # nothing changes, and nothing else can while the tables are read
            content = _Writer(event, container).content()
        container.writestr(member(CONTENT), json.dumps(content, sort_keys=True, indent=1))


class _Writer:
    def __init__(self, event: Event, container: zipfile.ZipFile) -> None:
        self._event, self._container = event, container
        self._mask = Arrival.objects.filter(event=event).values_list("id_mask", flat=True).first() or 0
        self._rows = {model: rows_of(event, model) for model in archived_models().values()}
        self._rows[LogLine] = self._rows[LogLine].exclude(action=IMPORTED)
        self._ids: dict[type[Model], dict[Any, Any]] = {User: {}}
        self._uuids: set[str] = set()
        self._uploads: set[str] = set()
        for model, rows in self._rows.items():
            pks = list(rows.values_list("pk", flat=True))
            if has_uuid(model):
                self._ids[model] = {pk: str(masked(str(pk), self._mask)) for pk in pks}
                self._uuids.update(map(str, pks))
            else:
                self._ids[model] = {pk: number for number, pk in enumerate(pks, 1)}

    def content(self) -> dict[str, Any]:
        tables = {model._meta.label_lower: self._table(model) for model in self._rows}
        staff = User.objects.in_bulk(self._ids[User])
        codes = code_digests(self._event)
        return {
            "tables": tables,
            "staff": [{"id": number, "name": staff[pk].name} for pk, number in self._ids[User].items()],
            "return_codes": {str(masked(pk, self._mask)): digest for pk, digest in codes.items()},
        }

    def _table(self, model: type[Model]) -> list[dict[str, Any]]:
        columns = archived_columns(model)
        rows = self._rows[model].values_list("pk", *(column.attname for column in columns.values()))
        return [
            {"id": self._ids[model][pk]}
            | {name: self._value(columns[name], value) for name, value in zip(columns, values, strict=True)}
            for pk, *values in rows.iterator(chunk_size=50)  # a row can hold a photo
        ]

    def _value(self, column: "Field[Any, Any]", value: Any) -> Any:
        if value is None:
            return None
        if isinstance(column, ForeignKey):
            ids = self._ids[target(column)]
            return ids.setdefault(value, len(ids) + 1) if target(column) is User else ids[value]
        if isinstance(column, JSONField):
            return masked_within(value, self._uuids, self._mask)
        if isinstance(column, BinaryField):
            return self._upload(bytes(value))
        return value if isinstance(value, str | int | float) else str(value)

    def _upload(self, content: bytes) -> str:
        name = UPLOADS + hashlib.sha256(content).hexdigest()
        if name not in self._uploads:
            self._uploads.add(name)
            # A large one is a photo, which would not shrink, and the event is held meanwhile.
            self._container.writestr(member(name, compressed=len(content) < 2**19), content)
        return name
