"""Numbers and names as they read in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rosters.readers.roster import Roster
from rosters.readers.words import fold
from rulepacks import words

_MOST_NAMED = 12


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {plural}" if plural and number != 1 else words.count(number, noun)


def listing(things: Iterable[str], joint: str = "and") -> str:
    """Unlike ``words.listed`` it can offer a choice, with "or"."""
    items = list(things)
    if len(items) > _MOST_NAMED:
        items[_MOST_NAMED - 1 :] = [f"{len(items) - _MOST_NAMED + 1} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def names(roster: Roster, indexes: Iterable[int], joint: str = "and") -> str:
    copies = Counter(roster.units[index].name for index in indexes)
    return listing((name if number == 1 else f"{name} (x{number})" for name, number in copies.items()), joint)


def alike(roster: Roster, indexes: Iterable[int]) -> list[list[int]]:
    """Those units, grouped by name."""
    groups = defaultdict(list)
    for index in indexes:
        groups[fold(roster.units[index].name)].append(index)
    return list(groups.values())
