"""Names as they are stored and as they are compared: of players, clubs, factions and the like."""

import unicodedata

# Invisible characters that spelling needs: the joiners of Persian, Indic scripts and emoji,
# Mongolian's vowel separator, and the tags that make the flags of England, Scotland and Wales.
_PART_OF_SPELLING = frozenset("\u200c\u200d\u180e") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_NOT_IN_XML = frozenset("\ufffe\uffff")  # so a spreadsheet that held one would not open
# Unicode calls these letters or symbols, but they show as nothing: Hangul's fillers and Braille's blank.
_BLANK = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def clean_name(typed: str) -> str:
    """The name on one line, without control characters or those that reorder or hide in the text around."""
    words = (word if word.isprintable() else "".join(filter(_is_kept, word)) for word in typed.split())
    return " ".join(filter(None, words))


def _is_kept(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return character in _PART_OF_SPELLING
    return character not in _NOT_IN_XML


def fold_name(name: str) -> str:
    """A name in the form used to compare it: without capitals or invisible characters."""
    seen = "".join(c for c in clean_name(name) if c not in _PART_OF_SPELLING and c not in _BLANK)
    return unicodedata.normalize("NFC", " ".join(seen.split())).casefold()[:240]


def is_readable(name: str) -> bool:
    """Whether it has a letter, a digit or a symbol that can be seen."""
    return any(unicodedata.category(character)[0] in "LNS" for character in fold_name(name))
