"""A saved roster: BattleScribe's .ros, and New Recruit's JSON of the same tree."""

from collections.abc import Iterator

from rosters.readers.battlescribe.document import Document, Force, Selection
from rosters.readers.errors import Unreadable
from rosters.readers.games import game_of
from rosters.readers.limits import MAX_DEPTH, too_deep
from rosters.readers.markup import Node
from rosters.readers.words import fold, tidy, whole
from rulepacks.language import gettext as _

_POINTS = ("pts", "points", "pt")


def parse_saved(root: Node, *, source: str = "BattleScribe file") -> Document:
    limit = points_in(root.listed("costLimits"))
    return Document(
        source="New Recruit file" if "newrecruit" in root["generatedBy"] else source,
        game=game_of(system_id=root["gameSystemId"], system_name=root["gameSystemName"]),
        forces=list(_forces(root)),
        stated_points=points_in(root.listed("costs")),
        stated_limit=limit if limit and limit > 0 else None,
    )


def node_from_json(tag: str, value: object, depth: int = 0) -> Node:
    """New Recruit writes attributes as keys, lists as arrays and an element's text as ``$text``."""
    if depth > MAX_DEPTH:
        raise too_deep()
    node = Node(tag)
    if isinstance(value, list):
        node.content.extend(node_from_json("", item, depth + 1) for item in value)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, list | dict):
                node.content.append(node_from_json(key, item, depth + 1))
            elif item is not None:
                node.attributes["value" if key == "$text" else key] = str(item)
    return node


def points_in(costs: list[Node]) -> int | None:
    return next((_figure(cost["value"]) for cost in costs if fold(cost["name"]) in _POINTS), None)


def _figure(text: str) -> int:
    try:
        return whole(float(text))
    except ValueError:
        raise Unreadable(_("The file has '{text}' where a number should be.").format(text=text)) from None


def _forces(parent: Node) -> Iterator[Force]:
    for force in parent.listed("forces"):
        selections = [_selection(node) for node in force.listed("selections")]
        # Before version 2.00 a force's selections sat inside its categories.
        for category in force.listed("categories"):
            selections += [_selection(node, category["name"]) for node in category.listed("selections")]
        yield Force(force["name"], force["catalogueName"], selections)
        yield from _forces(force)


def _selection(node: Node, heading: str = "") -> Selection:
    children = [_selection(child) for child in node.listed("selections")]
    categories = node.listed("categories")
    # A cost leaves out the children's and is already multiplied by the number.
    costs = [points_in(node.listed("costs")), *(child.points for child in children)]
    if costs[0] is not None and costs[0] < 0 and node["type"] != "upgrade":
        raise Unreadable(_("The file gives {unit} a cost below zero.").format(unit=node["name"]))
    return Selection(
        name=node["name"],
        points=sum(cost or 0 for cost in costs),
        number=max(1, _figure(node["number"] or "1")),
        kind=node["type"].lower(),
        heading=next((c["name"] for c in categories if c["primary"].lower() == "true"), heading),
        categories=[category["name"] for category in categories],
        children=children,
        nickname=node["customName"],
        entry_id=tidy(node.attributes.get("entryId", "").rpartition("::")[2]),
        profile=_profile(node),
    )


def _profile(node: Node) -> dict[str, str]:
    """A model can carry the profiles of others too, so the one with its own name wins, or else the first."""
    profiles = sorted(node.listed("profiles"), key=lambda p: fold(p["name"]) != fold(node["name"]))
    return {
        name: figure["value"] or tidy(figure.text)
        for profile in reversed(profiles)
        for figure in profile.listed("characteristics")
        if (name := figure["name"].lower()) in ("max", "wounds")
    }
