"""Bytes to text, whatever saved them."""

import codecs
import re

from rosters.readers.errors import Unreadable
from rosters.readers.words import storable
from rulepacks.language import gettext as _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 20_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_LIKELY = re.compile("[–—’‘“”•\u00a0áàâäçéèêëíîïñóôöúûüß]")


def decode(data: bytes) -> str:
    text = data.decode(_encoding(data), errors="replace")
    sample = text[:_SAMPLE].rstrip("\x00")
    if len(_CONTROL.findall(sample)) * 20 > len(sample) or not text.strip("\x00"):
        raise Unreadable(_("The file is not text, a PDF, a photo, a spreadsheet or a BattleScribe file."))
    return storable(text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 4 > len(sample):
        return "utf-16-be" if even > odd else "utf-16-le"
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore")) - broken
    if broken <= sound:  # a stray byte does not undo a file that is otherwise UTF-8
        return "utf-8"
    return _western(sample) if broken * 5 < len(data) else _guessed(sample)


def _western(sample: bytes) -> str:
    """Statistics fail on a list whose only unusual bytes are a few dashes, so look for those."""
    return max(("cp1252", "mac-roman"), key=lambda name: len(_LIKELY.findall(sample.decode(name, "replace"))))


def _guessed(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return best.encoding if best else "utf-8"
