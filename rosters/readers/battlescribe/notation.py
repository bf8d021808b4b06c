"""How BattleScribe and New Recruit print a selection: ``2x Name [7 PL, 1,130pts]``."""

import re

from rosters.readers.battlescribe.document import Force, Selection
from rosters.readers.words import NUMBER, POINTS, number, split_count, tidy

_COSTS = re.compile(r" ?\[[^\[\]]*\d[^\[\]]*\]")
_POINTS = re.compile(rf"(?<![\d,.])(-?)({NUMBER}) ?{POINTS}", re.IGNORECASE)
_LONGEST = 400


def priced(text: str) -> tuple[str, int | None]:
    """The text without its bracket of costs, and the points among them."""
    text = tidy(text, most=_LONGEST)
    costs = _COSTS.search(text)
    if not costs:
        return tidy(text), None
    points = _POINTS.search(costs[0])
    rest = tidy(text[: costs.start()] + text[costs.end() :])
    return rest, number(points[2]) * (-1 if points[1] else 1) if points else None


def selection_of(text: str) -> Selection:
    label, points = priced(text)
    copies, name = split_count(label)
    return Selection(name, points, copies or 1)


def options_in(text: str) -> list[Selection]:
    options, start, inside = [], 0, False
    for found in re.finditer(r"[\[\],]", text + ","):
        if found[0] != ",":
            inside = found[0] == "["
        elif not inside:
            options.append(text[start : found.start()])
            start = found.end()
    return [selection_of(option) for option in options if option.strip()]


def split_bracket(text: str) -> tuple[str, str]:
    """``"Name (Book (2018))"`` as its name and what the last bracket holds."""
    depth = 0
    for index in range(len(text) - 1, -1, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[index], 0)
        if not depth:
            return text[:index].strip(), text[index + 1 : -1].strip()
    return text, ""


def force_of(heading: str) -> tuple[Force, int | None]:
    label, points = priced(heading)
    return Force(*split_bracket(label)), points
