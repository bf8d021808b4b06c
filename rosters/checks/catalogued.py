"""What a catalogue adds to a roster: the facts that its file hides, and those it gets wrong."""

from collections import Counter
from dataclasses import replace
from math import inf

from rosters.checks.conditions import bounds
from rosters.checks.factions import match_faction
from rosters.checks.phrases import alike, listing, names
from rosters.checks.prices import check_prices
from rosters.checks.report import Inspection
from rosters.readers.catalogue.catalogue import Catalogue
from rosters.readers.catalogue.datasheets import GAME_SYSTEM, Book, Datasheet
from rosters.readers.roster import (
    ALLY,
    BATTLELINE,
    COALITION,
    LEADER,
    LIMITED,
    REINFORCED,
    REINFORCED_TWICE,
    ROLES,
    SEVERAL,
    UNIQUE,
    Roster,
    Unit,
)
from rosters.readers.words import fold
from rulepacks.language import gettext as _
from rulepacks.pack import Pack
from rulepacks.roster_rules import MusterRules


def suits(catalogue: Catalogue, pack: Pack) -> bool:
    """Whether every file is for the pack's game. A pack that names no game takes any one game's files."""
    played = pack.roster.game
    return {fold(game) for game in catalogue.games} == {fold(played)} if played else len(catalogue.games) == 1


def consult(
    inspection: Inspection, pack: Pack, catalogue: Catalogue, *, registered: str, muster: bool
) -> None:
    """Replaces the inspection's roster with one that the catalogue has filled in."""
    roster = inspection.roster
    faction = roster.faction or registered
    game = roster.game or pack.roster.game
    catalogue = Catalogue(
        tuple(file for file in catalogue.files if not (game and file.game) or file.game == game)
    )
    spellings = (roster.book, faction, match_faction(faction, pack) or "")
    book = next(filter(None, map(catalogue.book, spellings)), None)
    if book is None or book.missing:
        inspection.rule("catalogue", _("The catalogue covers this faction")).note(_shortfall(book, faction))
    if book is None:
        return
    sheets = [book.find(unit.name, unit.entry_id) for unit in roster.units]
    if pack.roster.team:
        _fill_team(inspection, book, sheets, pack.roster.team.muster, muster=muster)
    elif pack.roster.army and book.category_names and GAME_SYSTEM not in book.missing:
        _fill_army(inspection, book, sheets)
    _check_known(inspection, pack, book, sheets)
    if pack.roster.team or pack.roster.army:
        check_prices(inspection, book, sheets, wargear_costs=bool(pack.roster.team))


def _shortfall(book: Book | None, faction: str) -> str:
    if book:
        missing = listing(_(name) if name == GAME_SYSTEM else name for name in book.missing)
        return _("The {book} catalogue also needs {missing}, so it was used only in part.").format(
            book=book.name, missing=missing
        )
    if faction:
        return _("There is no catalogue for {faction}, so the list was checked without one.").format(
            faction=faction
        )
    return _(
        "There is no catalogue to match, as the list names no faction, so the list was checked without one."
    )


def _check_known(inspection: Inspection, pack: Pack, book: Book, sheets: list[Datasheet | None]) -> None:
    roster = inspection.roster
    title = _("Every model is in the catalogue") if pack.roster.team else _("Every unit is in the catalogue")
    rule = inspection.rule("unknown-unit", title)
    unknown = [
        index
        for index, (unit, sheet) in enumerate(zip(roster.units, sheets, strict=True))
        if not sheet and not unit.has(ALLY) and not unit.has(COALITION)
    ]
    if unknown:
        found = _("The {book} catalogue (revision {revision}) does not have {units}.").format(
            book=book.name, revision=book.revision, units=names(roster, unknown)
        )
        if book.missing or not (pack.roster.team or pack.roster.army):
            rule.note(found, unknown)
        else:
            rule.ask(found + " " + _("Can {book} take that?").format(book=book.name), unknown)


def _fill_team(
    inspection: Inspection, book: Book, sheets: list[Datasheet | None], rules: MusterRules, *, muster: bool
) -> None:
    roster = inspection.roster
    present = Counter(key for sheet in sheets if sheet for key in {sheet.id, *sheet.categories})
    # A role's category is on every model that could take the role, so it does not count those that did.
    countable = {key for sheet in book.datasheets for key in (sheet.id, *sheet.categories)}
    roles = ("leader", "specialist", "non specialist")
    countable -= {key for key, name in book.category_names.items() if fold(name) in roles}

    def census(key: str) -> int | None:
        fact = rules.catalogue_facts.get(key, rules.catalogue_facts.get(book.category_names.get(key, "")))
        return fact if fact is not None else present[key] if key in countable and all(sheets) else None

    units = list(roster.units)
    doubts = inspection.rule("catalogue-maximum", _("The catalogue settles each maximum")) if muster else None
    for group in alike(roster, (index for index, sheet in enumerate(sheets) if sheet)):
        sheet, model = sheets[group[0]], units[group[0]]
        assert sheet  # only models with one were grouped
        low, high = bounds(sheet.maximums, census)
        if high == inf and model.maximum is not None:
            low = min(low, model.maximum)
        if doubts and low < len(group) <= high:
            doubts.ask(
                _(
                    "The maximum for {model} may be as low as {most:g}, "
                    "on a condition that cannot be worked out here. May this kill team have {number}?"
                ).format(model=model.name, most=low, number=len(group)),
                group,
            )
        for index in group:
            units[index] = replace(
                units[index],
                maximum=None if high == inf else int(high),
                marks=tuple(dict.fromkeys(units[index].marks + sheet.marks)),
                maybe=tuple(word for word in units[index].maybe if word != LIMITED),
                faction=units[index].faction or roster.faction or book.name,
            )
    inspection.roster = replace(roster, units=tuple(units), faction=roster.faction or book.name)


def _fill_army(inspection: Inspection, book: Book, sheets: list[Datasheet | None]) -> None:
    roster = inspection.roster
    faction = roster.faction or book.name
    if roster.by_hand or any(unit.by_hand for unit in roster.units):
        rule = inspection.rule("catalogue-role", _("Roles match the catalogue"))
        for index, (unit, sheet) in enumerate(zip(roster.units, sheets, strict=True)):
            claimed = [role.capitalize() for role in unit.roles if sheet and role not in sheet.roles]
            if claimed and (roster.by_hand or unit.by_hand):
                rule.ask(
                    _("The catalogue does not show {unit} as {claimed}. Is it?").format(
                        unit=unit.name, claimed=listing(claimed)
                    ),
                    [index],
                )
    inspection.roster = replace(
        roster,
        faction=faction,
        units=tuple(
            _filled(unit, sheet, roster, faction) if sheet else unit
            for unit, sheet in zip(roster.units, sheets, strict=True)
        ),
        battalions=tuple(
            replace(
                battalion, warscroll=battalion.warscroll or fold(battalion.name) in book.warscroll_battalions
            )
            for battalion in roster.battalions
        ),
    )


def _filled(unit: Unit, sheet: Datasheet, roster: Roster, faction: str) -> Unit:
    by_hand = roster.by_hand or unit.by_hand
    # Roles that a builder showed in full are those of its day, and stand. Only open ones are filled in.
    hidden = set(ROLES) if by_hand or set(unit.maybe) & set(ROLES) else set()
    fixed = hidden.intersection(sheet.roles).difference(sheet.conditional_roles)
    conditional = hidden.intersection(sheet.conditional_roles)
    if not unit.has(LEADER) and not unit.may_have(BATTLELINE):
        conditional.discard(BATTLELINE)  # it would have been listed as Battleline
        fixed -= set() if by_hand else {BATTLELINE, LEADER}
    marks = [UNIQUE] * (UNIQUE in sheet.marks)
    maybe = [role for role in ROLES if role in conditional] + [ALLY] * (ALLY in sheet.marks)
    if not unit.reinforcements and (unit.may_have(REINFORCED) or by_hand):
        times = _times_reinforced(unit, sheet)
        marks += [REINFORCED] * (times == 1) + [REINFORCED_TWICE] * (times == 2)
        maybe += [REINFORCED] * (times is None)
    if unit.may_have(SEVERAL) and (
        not sheet.models or (unit.models or 1) % sheet.models or sheet.models == 1
    ):
        maybe.append(SEVERAL)  # the count is not a size that the unit comes in
    return replace(
        unit,
        roles=tuple(role for role in ROLES if unit.has(role) or role in fixed),
        marks=tuple(dict.fromkeys((*unit.marks, *marks))),
        maybe=tuple(word for word in maybe if word != ALLY or ALLY in unit.maybe or by_hand),
        faction=unit.faction or faction,
        wounds=unit.wounds or sheet.wounds,
    )


def _times_reinforced(unit: Unit, sheet: Datasheet) -> int | None:
    """By its models where the list counts them. Costs change too often to prove more than "not at all"."""
    if not sheet.models:
        return 0 if (unit.models or 1) == 1 else None
    if unit.models:
        return {sheet.models: 0, sheet.models * 2: 1, sheet.models * 3: 2}.get(unit.models)
    return 0 if unit.points * 2 < sheet.prices[0] * 3 else None
