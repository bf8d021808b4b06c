"""Numbers and names as they read in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rosters.readers.roster import Roster
from rosters.readers.words import fold

_MOST_NAMED = 12


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], joint: str = "and") -> str:
    items = list(words)
    if len(items) > _MOST_NAMED:
        items[_MOST_NAMED - 1 :] = [f"{len(items) - _MOST_NAMED + 1} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def names(roster: Roster, indexes: Iterable[int]) -> str:
    copies = Counter(roster.units[index].name for index in indexes)
    return listing(name if number == 1 else f"{name} (x{number})" for name, number in copies.items())


def alike(roster: Roster, indexes: Iterable[int]) -> list[list[int]]:
    """Those units, grouped by name."""
    groups = defaultdict(list)
    for index in indexes:
        groups[fold(roster.units[index].name)].append(index)
    return list(groups.values())
