"""BattleScribe's HTML export."""

from collections.abc import Iterator

from rosters.readers.battlescribe.document import Document, Force, Selection
from rosters.readers.battlescribe.notation import force_of, options_in, priced, selection_of, split_bracket
from rosters.readers.games import game_of
from rosters.readers.markup import Node
from rosters.readers.words import fold, tidy


def parse_export(page: Node) -> Document | None:
    if not page.of_class("rootselection"):
        return None
    forces = list(_forces(page))
    title, stated = priced(next((node.text for node in page.walk() if node.tag == "h1"), ""))
    game = game_of(system_name=split_bracket(title)[1], force_name=forces[0].name if forces else "")
    return Document("BattleScribe HTML", game, forces, stated)


def _heading(node: Node) -> str:
    return next((child.text for child in node.children if child.tag in ("h2", "h3", "h4", "h5")), "")


def _forces(parent: Node) -> Iterator[Force]:
    for node in parent.of_class("force"):
        force, _ = force_of(_heading(node))
        for item in node.listed("ul"):
            if item.has_class("force"):
                continue
            heading = priced(_heading(item))[0] if item.has_class("category") else ""
            for root in [item] if item.has_class("rootselection") else item.of_class("rootselection"):
                force.selections.append(_selection(root, heading))
        yield force
        yield from _forces(node)


def _selection(node: Node, heading: str = "") -> Selection:
    selection = selection_of(_heading(node))
    selection.heading = heading
    for child in node.children:
        label, _, listed = child.text.partition(":") if child.tag == "p" else ("", "", "")
        if fold(label) == "selections":
            selection.children += options_in(listed)
        elif fold(label) == "categories":
            selection.categories = [tidy(name) for name in listed.split(",")]
        elif child.tag == "table":
            selection.profile = _profile(child, selection.name) | selection.profile
    selection.children += [_selection(item) for item in node.listed("ul")]
    return selection


def _profile(table: Node, name: str) -> dict[str, str]:
    rows = [
        [tidy(cell.text) for cell in row.children] for row in table.walk() if row.tag == "tr" and row.children
    ]
    if len(rows) < 2:
        return {}
    own = next((row for row in rows[1:] if fold(row[0]) == fold(name)), rows[1])
    figures = zip(map(fold, rows[0]), own, strict=False)
    return {heading: figure for heading, figure in figures if heading in ("max", "wounds")}
