"""What a column's heading says it holds."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from rosters.readers.words import fold

HEADING_ROWS = 30  # how far down the headings may be
SURE, LIKELY, POSSIBLE = 3, 2, 1

_HEADINGS = tomllib.loads(files(__package__).joinpath("headings.toml").read_text(encoding="utf-8"))
_KNOWN = {
    fold(heading).replace(" ", ""): (part, certainty)
    for part, lists in _HEADINGS.items()
    for key, certainty in (("sure", SURE), ("likely", LIKELY), ("possible", POSSIBLE))
    for heading in lists.get(key, ())
}
# Words that a form wraps around a heading: "What is your name?", "Club (if any)".
_FILLER = re.compile(
    r"\b(?:whats?|which|is|are|your?|do|will|be|the|please|enter|a|to|choose|chosen|select|play|playing"
    r"|bring|bringing|using|belong|for|with)\b"
)
_OWN = frozenset({"player", "players", "attendee", "participant"})
_SOMEONE_ELSES = frozenset({"billing", "buyer", "customer", "purchaser", "order", "contact"})


class Meaning(NamedTuple):
    part: str
    certainty: int


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > 200 or "@" in heading:
        return None
    bare = re.sub(r"\(.*?\)|\[.*?\]", " ", heading)
    for attempt in (heading, bare, *re.split(r"[/?:,]| or | - ", bare)[:1]):
        words = _FILLER.sub("", fold(attempt)).split()
        if found := _KNOWN.get("".join(words)) or _KNOWN.get("".join(words).removesuffix("s")):
            return Meaning(*found)
        if words and (found := _KNOWN.get("".join(words[1:]))):
            if words[0] in _OWN:
                return Meaning(found[0], SURE)
            if words[0] in _SOMEONE_ELSES:
                return Meaning(found[0], POSSIBLE)
    return None


def heading_score(cells: Sequence[str]) -> int:
    """How many different parts of a sign-up these cells name."""
    return len({meaning.part for cell in cells if (meaning := meaning_of(cell))})
