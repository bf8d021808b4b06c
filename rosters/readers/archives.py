"""Zip files, opened with a ceiling on what they unpack to."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from rosters.readers.errors import Unreadable
from rosters.readers.limits import MAX_ZIP_MEMBERS, MEGABYTE

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Unreadable("The zip file is damaged or cut short. Save it again and send that.") from error


class Archive:
    def __init__(self, data: bytes, *, most_bytes: int) -> None:
        with _damage_refused():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        if len(self._zip.infolist()) > MAX_ZIP_MEMBERS:
            raise Unreadable(f"The zip file holds more than {MAX_ZIP_MEMBERS:,} files.")
        self._most_bytes = self._bytes_left = most_bytes

    @property
    def names(self) -> list[str]:
        """Its files, without folders and the hidden copies that macOS adds."""
        return [
            name
            for name in dict.fromkeys(self._zip.namelist())
            if name[-1:] not in "/"
            and not any(part.startswith((".", "__MACOSX")) for part in name.split("/")[-2:])
            if not name.startswith("__MACOSX")
        ]

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise Unreadable("The zip file is locked with a password. Send it without one.")
        # zipfile bounds each read only for these two methods.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("The zip file uses an unusual compression method. Send its contents unzipped.")
        if member.file_size > self._bytes_left:
            raise Unreadable(f"The zip file unpacks to more than {self._most_bytes // MEGABYTE} MB.")
        self._bytes_left -= member.file_size
        with _damage_refused(), self._zip.open(member) as file:
            return file.read(member.file_size + 1)
