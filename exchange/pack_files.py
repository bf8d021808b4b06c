"""A whole rule pack as a TOML file."""

import tomllib

import tomli_w

from rosters.readers.decoding import decode
from rosters.readers.errors import Unreadable
from rulepacks.errors import BadPack
from rulepacks.language import gettext as _
from rulepacks.pack import Pack, parse_pack

MOST_BYTES = 256 * 1024


def pack_toml(pack: Pack) -> str:
    """Every key is written, defaults too, so that the file shows what can be changed."""
    return tomli_w.dumps(pack.model_dump(mode="json", exclude_none=True))


def pack_text(data: bytes) -> str:
    """TOML is UTF-8, but Notepad and TextEdit may not know that."""
    _require_small(data)
    try:
        return decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except Unreadable:
        raise BadPack(_("The file is empty, or is not text. A rule pack is a TOML file.")) from None


def read_pack(text: str) -> Pack:
    _require_small(text)
    try:
        return parse_pack(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise BadPack(_("The pack is not TOML: {error}.").format(error=error)) from error
    except (RecursionError, ValueError) as error:
        raise BadPack(_("The pack is nested too deeply, or holds a number that is too long.")) from error


def _require_small(content: bytes | str) -> None:
    if len(content) > MOST_BYTES:
        raise BadPack(_("A rule pack can be {most} kB at most.").format(most=MOST_BYTES // 1024))
