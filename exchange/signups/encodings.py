"""Which of Windows' code pages a sheet was saved in.

A sheet is mostly ASCII headings and addresses around a few names, which defeats detectors that work on
prose. So each candidate is asked how many of the words with other bytes it turns into plausible names.
"""

import re
from collections import Counter
from contextlib import suppress

from django.utils.translation import gettext_lazy

ENCODINGS = {
    "cp1252": gettext_lazy("Western European"),
    "cp1250": gettext_lazy("Central European"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1257": gettext_lazy("Baltic"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (MS-DOS)"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "gb18030": gettext_lazy("Chinese, simplified"),
    "cp950": gettext_lazy("Chinese, traditional"),
}
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúüïç", "áâãàçéêíóôõú", "àèéìòù", "åæøäöé", "áðéíóúýþæö")
# The letters beyond ASCII that one language, and so one name, can mix.
_LATIN = {
    "cp1252": _WESTERN,
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž", "äöüß"),
    "cp1254": ("çğıi̇öşüâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
# A script's letters, and the commonest of them, which tell one script from another misread.
_SCRIPTS = {
    "cp1251": ("[А-ЯЁЄІЇҐЎЈЉЊЋЂ]?[а-яёєіїґўјљњћђ]*|[А-ЯЁЄІЇ]+", "аеинорвлстк"),
    "cp1253": ("[Ά-Ϋ]?[ά-ρσ-ώΐ]*ς?|[Ά-Ϋ]+", "αοιετνηρςάί"),
    "cp1255": ("[אבגדהוזחטיכלמנסעפצקרשת]*[ךםןףץ]?", "יוהלארמבנןד"),
    "cp1256": ("[ء-ْپچژگ]+", "اليمونرحدبع"),
    "cp874": ("[ก-ฮเ-ไ][ก-์]+", "านรอกเมงสัิ"),
}
# The bytes of the everyday characters in each two-byte code page.
_EVERYDAY = {
    "cp949": rb"[\xb0-\xc8][\xa1-\xfe]",
    "gb18030": rb"[\xb0-\xd7][\xa1-\xfe]",
    "cp950": rb"[\xa4-\xc6][\x40-\x7e\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x9f][\x40-\xfc]",
}
_WORD = re.compile(r"[^\x00-\x40\[-`{-\x7f\u00a0’‘“”„«»–—…•€]+")
_SAMPLE = 100_000


def is_wide(data: bytes) -> bool:
    """UTF-16 or UTF-32, if it is text at all."""
    return b"\x00" in data or data.startswith((b"\xff\xfe", b"\xfe\xff"))


def legacy_encoding(data: bytes) -> str | None:
    """None for Unicode, in any of its forms. Among equally good code pages, the first listed."""
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if broken <= sound or is_wide(data):
        return None
    lines = [line for line in data.splitlines() if not line.isascii()]
    sample = b"\n".join(lines[:500])[:_SAMPLE]
    return max(ENCODINGS, key=lambda encoding: _plausibility(sample, encoding))


def _plausibility(sample: bytes, encoding: str) -> float:
    words = [word for word in _WORD.findall(sample.decode(encoding, "replace")) if not word.isascii()]
    if not words:
        return 1  # nothing but punctuation
    if encoding in _LATIN:
        return sum(_is_latin_name(word, _LATIN[encoding]) for word in words) / len(words)
    if encoding in _SCRIPTS:
        shape, commonest = _SCRIPTS[encoding]
        letters = Counter("".join(words).lower())
        typical = min(0.7, sum(letters[letter] for letter in commonest) / letters.total())
        shaped = sum(len(word) > 1 and bool(re.fullmatch(shape, word)) for word in words) / len(words)
        return shaped * (0.65 + typical / 2)
    return 0.93 * sum(_is_everyday(word, encoding) for word in words) / len(words)


def _is_latin_name(word: str, alphabets: tuple[str, ...]) -> bool:
    accented = [letter for letter in word.lower() if not letter.isascii()]
    is_cased = word.isupper() or not any(letter.isupper() and not letter.isascii() for letter in word[1:])
    is_mostly_ascii = len(accented) <= (len(word) + 1) * 0.6
    return is_cased and is_mostly_ascii and any(set(accented) <= set(alphabet) for alphabet in alphabets)


def _is_everyday(word: str, encoding: str) -> bool:
    with suppress(UnicodeEncodeError):
        return all(re.fullmatch(_EVERYDAY[encoding], letter.encode(encoding)) for letter in word)
    return False
