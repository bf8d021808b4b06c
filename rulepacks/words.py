"""Small pieces of English that sentences all over Musterhall are made from."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction


def count(number: float, noun: str) -> str:
    """``1 table``, ``19 tables``, ``2.5 points``."""
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def figure(number: float | Fraction) -> str:
    """A number with no trailing zeros, to three decimal places at most."""
    return f"{float(number):.3f}".rstrip("0").rstrip(".")


def listed(items: Iterable[object], *, most: int = 8) -> str:
    """``A, B and C``; a long list ends with how many more there are."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def plain(number: float | Fraction) -> int | float:
    """A number for JSON: ``3`` rather than ``3.0``."""
    return int(number) if number == int(number) else float(number)


def unaccented(text: str) -> str:
    """For sorting and searching, where É goes with e."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
