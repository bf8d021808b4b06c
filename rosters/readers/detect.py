"""Chooses a reader by what a file holds, never by its name."""

from rosters.readers.archives import Archive, is_zip
from rosters.readers.battlescribe.meaning import roster_from
from rosters.readers.battlescribe.saved import parse_saved
from rosters.readers.decoding import decode
from rosters.readers.errors import Unreadable, Unrecognised
from rosters.readers.limits import MAX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from rosters.readers.markup import parse_xml
from rosters.readers.roster import Roster


def read_roster(data: bytes) -> Roster:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is larger than {MAX_BYTES // MEGABYTE} MB.")
    if is_zip(data):
        archive = Archive(data, most_bytes=MAX_UNPACKED_BYTES)
        if not archive.names:
            raise Unreadable("The zip file is empty.")
        data = archive.read(archive.names[0])
    if not data.strip():
        raise Unreadable("The file is empty.")
    text = decode(data)
    if "<roster" not in text:
        raise Unrecognised("The text is not a list in any form that can be checked.", text=text)
    return roster_from(parse_saved(parse_xml(text)))
