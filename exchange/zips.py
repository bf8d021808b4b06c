"""The container of archives and backups: a zip file whose manifest names its format and version."""

import json
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from exchange.commands import command
from rosters.readers.zips import BadZip, SafeZip
from rulepacks.errors import Refusal
from rulepacks.language import gettext as _

MANIFEST = "manifest.json"
_MOST_MANIFEST_BYTES = 2**20


def _named(kind: str) -> str:
    return {"archive": _("archive"), "backup": _("backup")}.get(kind, kind)


class Damaged(Refusal):
    def __init__(self, kind: str, why: str) -> None:
        super().__init__(
            _("The {kind} is damaged: {why}. Nothing was changed.").format(kind=_named(kind), why=why)
        )


class FromNewerVersion(Refusal):
    def __init__(self, kind: str, why: str) -> None:
        super().__init__(
            _("The {kind} is from a newer version of Musterhall: {why}. Upgrade, then try again.").format(
                kind=_named(kind), why=why
            )
        )


def member(name: str, *, compressed: bool = True) -> zipfile.ZipInfo:
    """The header of one file in the zip. It names no date or system, so equal content gives equal bytes."""
    info = zipfile.ZipInfo(name)
    info.create_system = 0
    info.compress_type = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    return info


def write_manifest(container: zipfile.ZipFile, kind: str, version: int, **facts: object) -> None:
    manifest = {"format": f"musterhall-{kind}/{version}", **facts}
    container.writestr(member(MANIFEST), json.dumps(manifest, indent=1))


class Container:
    """An archive or a backup, opened for reading. Each member's checksum is tested as it is read."""

    def __init__(self, file: IO[bytes], kind: str, version: int) -> None:
        self.kind = kind
        foreign = Refusal(_("This file is not a Musterhall {kind}.").format(kind=_named(kind)))
        if file.read(2) != b"PK":
            raise foreign
        with self._damage_refused(_("it is cut short, or was changed on the way")):
            self._zip = SafeZip(file)
        self.packed_bytes = file.seek(0, os.SEEK_END)
        if MANIFEST not in self._zip.names:
            raise foreign
        manifest = self.json(MANIFEST, most_bytes=_MOST_MANIFEST_BYTES)
        if not isinstance(manifest, dict):
            raise foreign
        self.manifest: dict[str, Any] = manifest
        found, _slash, number = str(manifest.get("format")).removeprefix("musterhall-").partition("/")
        if {found, kind} == {"archive", "backup"}:
            raise Refusal(
                _(
                    "This file is a Musterhall {found}. An archive holds one event, "
                    "and is imported on the home page; a backup holds everything, "
                    "and is restored under This laptop > Backups, or by `{restore}`."
                ).format(found=_named(found), restore=command("restore"))
            )
        if found != kind or not (number.isdecimal() and len(number) < 6 and int(number)):
            raise foreign
        self.version = int(number)
        if self.version > version:
            raise FromNewerVersion(
                kind,
                _("its format is {number}, and this version reads up to {version}").format(
                    number=number, version=version
                ),
            )

    @property
    def unpacked_bytes(self) -> int:
        return self._zip.unpacked_bytes

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        why = _("{name} is missing or cannot be read").format(name=name[:80])
        with self._damage_refused(why), self._zip.open(name) as file:
            yield file

    def read(self, name: str, *, most_bytes: int) -> bytes:
        with self.open(name) as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            raise Refusal(
                _("The {kind}'s {name} unpacks to more than {most} MB.").format(
                    kind=_named(self.kind), name=name[:80], most=most_bytes // 2**20
                )
            )
        return content

    def json(self, name: str, *, most_bytes: int) -> Any:
        with self._damage_refused(_("{name} is not JSON").format(name=name)):
            return json.loads(self.read(name, most_bytes=most_bytes))

    def extract(self, name: str, target: Path) -> None:
        with self.open(name) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)

    @contextmanager
    def _damage_refused(self, why: str) -> Iterator[None]:
        try:
            yield
        except (BadZip, RecursionError, ValueError) as error:  # the last two are from JSON
            raise Damaged(self.kind, why) from error
