"""A roster as the lines of a form, so that the editor's page needs to know nothing about any game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rosters.readers.catalogue.datasheets import SPELL
from rosters.readers.roster import (
    ALLY,
    COALITION,
    GENERAL,
    LEADER,
    LIMITED,
    REINFORCED,
    REINFORCED_TWICE,
    RETAINER,
    ROLES,
    UNDERSTRENGTH,
    UNIQUE,
    Battalion,
    Extra,
    Roster,
    Unit,
)
from rosters.readers.words import fold, tidy
from rulepacks.pack import Pack

NOT_A_UNIT = "not_a_unit"
MARK_LABELS = {
    GENERAL: "General",
    ALLY: "Ally",
    COALITION: "Coalition unit",
    REINFORCED: "Reinforced once",
    REINFORCED_TWICE: "Reinforced twice",
    UNDERSTRENGTH: "Understrength",
    UNIQUE: "Unique",
    SPELL: "Endless spell or invocation",
    NOT_A_UNIT: "Terrain or other cost",
    RETAINER: "Retainer",
}


@dataclass(frozen=True)
class Line:
    name: str
    points: int
    roles: tuple[str, ...] = ()
    specialism: str | None = None
    marks: tuple[str, ...] = ()
    wargear: tuple[str, ...] = ()
    battalion: str = ""  # one of the roster's, by name


@dataclass(frozen=True)
class EditorChoices:
    """What the editor offers. Roles and marks are (value, label) pairs; whatever is empty is left out."""

    noun: str
    roles: tuple[tuple[str, str], ...] = ()
    specialisms: tuple[str, ...] = ()
    marks: tuple[tuple[str, str], ...] = ()
    grand_strategies: tuple[str, ...] = ()
    battalions: tuple[str, ...] = ()


def editor_choices(pack: Pack) -> EditorChoices:
    rules = pack.roster
    if rules.team:
        specialisms = rules.team.specialisms + rules.team.commander_specialisms
        return EditorChoices(
            rules.unit_noun, specialisms=specialisms, marks=((RETAINER, MARK_LABELS[RETAINER]),)
        )
    if rules.army:
        return EditorChoices(
            rules.unit_noun,
            roles=tuple((role, role.capitalize()) for role in ROLES),
            marks=tuple((mark, label) for mark, label in MARK_LABELS.items() if mark != RETAINER),
            grand_strategies=rules.army.grand_strategies,
            battalions=tuple(battalion.name for battalion in rules.army.battalions),
        )
    return EditorChoices(rules.unit_noun)


def to_lines(roster: Roster) -> tuple[Line, ...]:
    battalions = {index: battalion.name for battalion in roster.battalions for index in battalion.members}
    units = (
        Line(
            unit.name,
            unit.points,
            unit.roles,
            unit.specialism,
            tuple(mark for mark in unit.marks if mark in MARK_LABELS),
            unit.wargear,
            battalions.get(index, ""),
        )
        for index, unit in enumerate(roster.units)
    )
    extras = (
        Line(extra.name, extra.points or 0, marks=(SPELL if extra.kind == "spell" else NOT_A_UNIT,))
        for extra in roster.extras
    )
    return (*units, *extras)


def from_lines(
    pack: Pack,
    lines: Iterable[Line],
    *,
    faction: str | None = None,
    grand_strategy: str | None = None,
    battalions: Sequence[str] = (),
) -> Roster:
    """Lines without a name are left out, as is whatever the pack does not offer."""
    offered = editor_choices(pack)
    named = [line for line in lines if tidy(line.name)]
    units = [line for line in named if not {SPELL, NOT_A_UNIT}.intersection(line.marks)]
    taken = [tidy(name) for name in battalions if tidy(name)]
    taken += [
        name for name in dict.fromkeys(tidy(line.battalion) for line in units) if name and name not in taken
    ]
    return Roster(
        units=tuple(_unit(line, offered) for line in units),
        faction=tidy(faction or "") or None,
        source="roster editor",
        extras=tuple(
            Extra(tidy(line.name), line.points, "spell" if SPELL in line.marks else "other")
            for line in named
            if {SPELL, NOT_A_UNIT}.intersection(line.marks)
        ),
        battalions=tuple(
            Battalion(
                name,
                tuple(index for index, line in enumerate(units) if fold(line.battalion) == fold(name)),
                copies=taken.count(name),
            )
            for name in dict.fromkeys(taken)
        ),
        grand_strategies=tuple(filter(None, [tidy(grand_strategy or "")])),
        by_hand=True,
    )


def _unit(line: Line, offered: EditorChoices) -> Unit:
    specialism = line.specialism if line.specialism in offered.specialisms else None
    roles = tuple(role for role, _ in offered.roles if role in line.roles)
    return Unit(
        name=tidy(line.name),
        points=line.points,
        roles=(LEADER,) if specialism == "Leader" else roles,
        specialism=specialism,
        wargear=tuple(filter(None, map(tidy, line.wargear))),
        marks=tuple(mark for mark, _ in offered.marks if mark in line.marks),
        maybe=(LIMITED,),
    )
