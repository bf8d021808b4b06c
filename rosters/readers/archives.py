"""Zip files, opened with a ceiling on what they unpack to."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from rosters.readers.errors import Unreadable
from rosters.readers.limits import MAX_ZIP_MEMBERS, MEGABYTE
from rulepacks.language import gettext as _

_HIDDEN = re.compile(r"^$|/$|^__MACOSX/|(?:^|/)\.(?:_|DS_Store)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Unreadable(_("The zip file is damaged or cut short. Save it again and send that.")) from error


class Archive:
    def __init__(self, data: bytes, *, most_bytes: int) -> None:
        with _damage_refused():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        if len(self._zip.infolist()) > MAX_ZIP_MEMBERS:
            raise Unreadable(_("The zip file holds more than {most:,} files.").format(most=MAX_ZIP_MEMBERS))
        self._most_bytes = most_bytes
        self._sizes_read: list[int] = []

    @property
    def names(self) -> list[str]:
        """Its files, without folders and the hidden copies that macOS adds."""
        return [name for name in dict.fromkeys(self._zip.namelist()) if not _HIDDEN.search(name)]

    def within(self, data: bytes) -> "Archive":
        """A zip that came out of this one, and so shares its ceiling."""
        inner = Archive(data, most_bytes=self._most_bytes)
        inner._sizes_read = self._sizes_read
        return inner

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise Unreadable(_("The zip file is locked with a password. Send it without one."))
        # zipfile bounds each read only for these two methods.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(
                _("The zip file uses an unusual compression method. Send its contents unzipped.")
            )
        if sum(self._sizes_read) + member.file_size > self._most_bytes:
            raise Unreadable(
                _("The zip file unpacks to more than {most} MB.").format(most=self._most_bytes // MEGABYTE)
            )
        self._sizes_read.append(member.file_size)
        with _damage_refused(), self._zip.open(member) as file:
            return file.read(member.file_size + 1)
