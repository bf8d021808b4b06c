"""One .cat or .gst, from XML to the facts worth keeping."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from rosters.readers.catalogue.files import Amendment, CatalogueFile, Condition, Entry, Link, Maximum
from rosters.readers.errors import Unreadable
from rosters.readers.games import game_of
from rosters.readers.markup import Node
from rosters.readers.words import fold, tidy
from rulepacks.language import gettext as _

_WHOLE_FORCE = ("force", "roster")
_BEYOND_US = Condition("unknown")


def parse_catalogue(root: Node) -> CatalogueFile:
    if root.tag == "roster":
        raise Unreadable(
            _("The file is a roster, not a BattleScribe catalogue (.cat) or game system (.gst).")
        )
    if root.tag not in ("catalogue", "gameSystem") or not root["id"]:
        raise Unreadable(
            _("The file is some other XML, not a BattleScribe catalogue (.cat) or game system (.gst).")
        )
    system = root.tag == "gameSystem"
    system_id = root["id"] if system else root["gameSystemId"]
    profiles = {profile["id"]: profile for profile in root.listed("sharedProfiles")}
    shared = [n for n in root.listed("sharedSelectionEntries") if n["type"] != "upgrade" or _categories(n)]
    return CatalogueFile(
        id=root["id"],
        name=root["name"],
        revision=_integer(root["revision"]),
        system_id=system_id,
        game=game_of(system_id=system_id, system_name=root["name"] if system else ""),
        library=root["library"] == "true",
        links=tuple(
            Link(link["targetId"], link["name"], link["importRootEntries"] == "true")
            for link in root.listed("catalogueLinks")
        ),
        offers=tuple(_entry(node, profiles) for node in root.listed("selectionEntries", "entryLinks")),
        shared=tuple(_entry(node, profiles) for node in shared),
        categories={category["id"]: category["name"] for category in root.listed("categoryEntries")},
        wargear_prices=_wargear_prices(root),
    )


def _integer(text: str) -> int:
    found = re.match(r"-?\d{1,7}", text)
    return int(found[0]) if found else 0


def _entry(node: Node, profiles: dict[str, Node]) -> Entry:
    # An army's unit keeps its cost and its size on a child that it must take: "5 Blood Knights".
    required = [child for child in node.listed("selectionEntries") if _is_required(child)]
    included = sum((_prices(child) or (0,))[0] for child in required) if node["type"] != "model" else 0
    sizes = [_integer(child["name"]) for child in required if re.match(r"\d+ ", child["name"])]
    return Entry(
        id=node["id"],
        name=node["name"],
        kind=node["type"],
        target=node["targetId"],
        prices=tuple(price + included for price in _prices(node) or (0,) * bool(included)),
        categories=_categories(node),
        conditional=tuple(change["value"] for change, _ in _modifiers(node) if change["field"] == "category"),
        maximums=tuple(_maximums(node)),
        models=sizes[0] if sizes else None,
        wounds=_wounds(node, profiles),
    )


def _categories(node: Node) -> tuple[str, ...]:
    return tuple(link["targetId"] for link in node.listed("categoryLinks"))


def _is_required(node: Node) -> bool:
    return any(rule["type"] == "min" and _integer(rule["value"]) > 0 for rule in node.listed("constraints"))


def _prices(node: Node) -> tuple[int, ...]:
    """Its cost, then every other that a modifier can give it, such as a Commander's by level."""
    cost = next((cost for cost in node.listed("costs") if fold(cost["name"]) in ("pts", "points")), None)
    if cost is None:
        return ()
    base, cost_type = _integer(cost["value"]), cost["typeId"] or cost["costTypeId"]
    changes = [m for m, _ in _modifiers(node) if m["field"] == cost_type and not m.listed("repeats")]
    signs = {"increment": 1, "decrement": -1}
    steps = [signs[m["type"]] * _integer(m["value"]) for m in changes if m["type"] in signs]
    prices = [base, *(_integer(m["value"]) for m in changes if m["type"] == "set")]
    prices += [base + step for step in (*steps, *accumulate(sorted(steps)))]
    return tuple(dict.fromkeys(prices))


def _wargear_prices(root: Node) -> dict[str, tuple[int, ...]]:
    prices: defaultdict[str, set[int]] = defaultdict(set)
    for node in root.walk():
        if node.tag == "entryLink" or (node.tag == "selectionEntry" and node["type"] == "upgrade"):
            prices[fold(node["name"])].update(_prices(node))
            changes = (m for m, _ in _modifiers(node) if m["type"] == "set" and m["field"] != "hidden")
            if node.tag == "entryLink":  # a link can reprice its target without having a cost of its own
                prices[fold(node["name"])].update(_integer(m["value"]) for m in changes)
    return {name: tuple(sorted(found)) for name, found in prices.items() if any(found)}


def _wounds(node: Node, shared: dict[str, Node]) -> int | None:
    linked = [shared[link["targetId"]] for link in node.listed("infoLinks") if link["targetId"] in shared]
    for profile in node.listed("profiles") + linked:
        for figure in profile.listed("characteristics"):
            if figure["name"] == "Wounds":
                return _integer(figure["value"] or tidy(figure.text)) or None
    return None


def _maximums(node: Node) -> Iterator[Maximum]:
    amendments = defaultdict(list)
    for change, when in _modifiers(node):
        amendments[change["field"]].append(Amendment(change["type"], _integer(change["value"]), when))
    for rule in node.listed("constraints"):
        if rule["type"] == "max" and rule["field"] == "selections" and rule["scope"] in _WHOLE_FORCE:
            yield Maximum(_integer(rule["value"]), tuple(amendments.pop(rule["id"], ())))


def _modifiers(node: Node, outer: tuple[Condition, ...] = ()) -> Iterator[tuple[Node, Condition]]:
    for modifier in node.listed("modifiers"):
        yield modifier, Condition("and", parts=outer + _conditions(modifier))
    for group in node.listed("modifierGroups"):
        yield from _modifiers(group, outer + _conditions(group))


def _conditions(node: Node) -> tuple[Condition, ...]:
    return (
        *(_comparison(condition) for condition in node.listed("conditions")),
        *(Condition(group["type"], parts=_conditions(group)) for group in node.listed("conditionGroups")),
        *(_BEYOND_US for _ in node.listed("repeats")),
    )


def _comparison(node: Node) -> Condition:
    if node["field"] != "selections" or node["scope"] not in _WHOLE_FORCE or node["percentValue"] == "true":
        return _BEYOND_US
    return Condition(node["type"], node["childId"], _integer(node["value"]))
