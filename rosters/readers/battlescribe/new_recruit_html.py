"""New Recruit's web page: a summary table with a row for each unit, then cards that hold the keywords."""

from rosters.readers.battlescribe.document import Document, Force, Selection
from rosters.readers.battlescribe.notation import options_in, selection_of
from rosters.readers.games import game_of
from rosters.readers.markup import Node
from rosters.readers.words import first_number, fold, tidy


def parse_page(page: Node) -> Document | None:
    header = page.of_class("roster-header")
    if not header:
        return None
    keywords = dict(_card(card) for card in reversed(page.of_class("card-wrapper")))
    forces: list[Force] = []
    for node in page.walk():
        if books := [child for child in node.children if child.has_class("force-catalogue")]:
            forces.append(Force(_text(node, "name"), tidy(books[0].text).removeprefix("(").removesuffix(")")))
        elif forces and node.tag == "table" and node.has_class("table"):
            forces[-1].selections += _units(node, keywords)
        elif forces and node.tag == "div" and _is_bulleted(node):
            forces[-1].selections.append(_setting(node))
    return Document(
        "New Recruit page",
        game_of(force_name=forces[0].name if forces else ""),
        forces,
        stated_points=first_number(_text(header[0], "cost-pts")),
        shows_allies=False,
    )


def _text(node: Node, name: str) -> str:
    return next((tidy(found.text) for found in node.of_class(name)), "")


def _card(card: Node) -> tuple[str, list[str]]:
    name = next((_text(header, "name") for header in card.of_class("card-header")), "")
    rows = card.of_class("card-keywords")
    words = [
        tidy(word.text) for row in rows for cell in row.of_class("secondaries") for word in cell.children
    ]
    for row in card.of_class("card-factions"):
        words += [
            f"Faction: {tidy(word.text)}" for cell in row.of_class("secondaries") for word in cell.children
        ]
    return fold(name), words


def _is_bulleted(node: Node) -> bool:
    return any(isinstance(part, str) and part.strip() == "•" for part in node.content[:1])


def _setting(node: Node) -> Selection:
    setting = selection_of(node.children[0].text if node.children else "")
    setting.children = [selection_of(option.text) for option in node.of_class("option-name")]
    # Spells and battalions are listed among the settings; their names tell them apart.
    setting.heading = "Configuration"
    return setting


def _units(table: Node, keywords: dict[str, list[str]]) -> list[Selection]:
    rows = [row for row in table.children + table.listed("thead", "tbody") if row.tag == "tr"]
    columns = [fold(cell.text) for cell in rows[0].children] if rows else []
    units = []
    for row in rows[1:]:
        cells = dict(zip(columns, row.children, strict=False))
        if "name" not in cells or row.has_class("header"):
            continue
        unit = selection_of(tidy(cells["name"].text).removeprefix(_text(cells["name"], "model-count")))
        unit.points = first_number(cells["pts"].text) if "pts" in cells else None
        unit.categories = keywords.get(fold(unit.name), [])
        if "options" in cells:
            unit.children = options_in(
                ",".join(part.text for part in cells["options"].children).replace("\n", ",")
            )
        units.append(unit)
    return units
