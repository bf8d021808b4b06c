"""Numbers and names as they read in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rosters.readers.roster import Roster
from rosters.readers.words import fold
from rulepacks.words import count, listed

__all__ = ["alike", "count", "listing", "names"]

_MOST_NAMED = 12


def listing(things: Iterable[str], *, choice: bool = False) -> str:
    return listed(things, most=_MOST_NAMED, choice=choice)


def names(roster: Roster, indexes: Iterable[int], *, choice: bool = False) -> str:
    copies = Counter(roster.units[index].name for index in indexes)
    named = (name if number == 1 else f"{name} (x{number})" for name, number in copies.items())
    return listing(named, choice=choice)


def alike(roster: Roster, indexes: Iterable[int]) -> list[list[int]]:
    """Those units, grouped by name."""
    groups = defaultdict(list)
    for index in indexes:
        groups[fold(roster.units[index].name)].append(index)
    return list(groups.values())
