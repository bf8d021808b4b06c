"""Age of Sigmar lists with units under role headings: the app's short forms, and Warscroll Builder."""

import re
from dataclasses import dataclass, field

from rosters.readers.games import SIGMAR_3
from rosters.readers.labels import maybe_unique, roles_among, second_roles
from rosters.readers.roster import (
    ALLY,
    ARTILLERY,
    BATTLELINE,
    BEHEMOTH,
    LEADER,
    REINFORCED,
    ROLES,
    Battalion,
    Extra,
    Roster,
    Unit,
)
from rosters.readers.text import draft
from rosters.readers.text.draft import Draft, section_named
from rosters.readers.text.lines import Line, unjoin, value_of
from rosters.readers.words import NUMBER, POINTS, fold, number, split_count, tidy

_FACTION_KEYS = ("army faction", "allegiance")
_COST = re.compile(rf"\( ?({NUMBER}) ?(?:{POINTS})? ?\) ?(\**)(?: ?in (.+))?", re.IGNORECASE)
_TOTAL = re.compile(rf"({NUMBER})(?: ?{POINTS})?(?: ?/ ?({NUMBER}))?", re.IGNORECASE)
_TALLY = re.compile(
    r"\b(leaders|battlelines|behemoths|artillery|allies|reinforced units) ?: ?(\d{1,5})", re.I
)
_TALLIED = {"allies": ALLY, "reinforced units": REINFORCED}
_HEADING = r"LEADERS?|BATTLELINE|BEHEMOTHS?|ARTILLERY|OTHER|TERRAIN|CORE BATTALIONS:?"
_JOINS = re.compile(
    r"(?i: (?=(?:- )?(?:army (?:faction|type|subfaction)|grand strategy|triumphs?|total points) ?:))"
    r"|(?i: (?=created with))"
    r"|(?:(?<=\d\))|(?<=\d\)\*)|(?<=\d\)\*\*)|(?<=\d\)\*\*\*)) (?!(?i:in) |[\d*]+(?:\"|$)|\d*[dD]\d)"
    r"|(?i: (?=- (?:general|allies|reinforced|command traits?:|artefact)))"
    rf"| (?=(?:{_HEADING}|ENDLESS SPELLS & INVOCATIONS)(?: [^:]|$))(?![A-Z ]+\()"
    r"|(?:(?<=LEADERS)|(?<=BATTLELINE)|(?<=OTHER)|(?<=& INVOCATIONS)) (?=[A-Z][a-z]|\d+ x )"
)
_NOT_A_BATTALION = re.compile(
    r"(?:magnificent|strategists?|unified|expert|slayers|swift)(?: bonus.*)?|see warscroll"
)


def recognises(lines: list[Line]) -> bool:
    lines = unjoin(lines, _JOINS)
    signed = any(line.key in _FACTION_KEYS or "age of sigmar the app" in line.folded for line in lines)
    return signed and any(section_named(line) in ROLES for line in lines) and any(map(_entry, lines))


def read(lines: list[Line]) -> Roster:
    lines = unjoin(lines, _JOINS)
    draft.refuse_two_lists(lines, *_FACTION_KEYS)
    end = next((i for i, line in enumerate(lines) if line.key in ("total", "total points")), len(lines))
    body, footer = _Body(), lines[end:]
    for line in lines[:end]:
        body.take(line)
    builder = any(line.key == "allegiance" for line in lines)
    total = _TOTAL.search(footer[0].value) if footer else None
    tallies = {
        _TALLIED.get(name.lower(), name.lower().removesuffix("s")): int(figure)
        for line in lines
        for name, figure in _TALLY.findall(line.text)
    }
    faction = value_of(lines, *_FACTION_KEYS)
    printed = BATTLELINE in tallies or (builder and any(line.text.endswith(" M S W B") for line in lines))
    # Where the builder counts no more of a role than the headings show, no unit is hiding it.
    settled = {role for role in ROLES if tallies.get(role) == sum(role in unit.roles for unit in body.units)}
    return Roster(
        units=tuple(
            _unit(unit, faction, builder=builder, printed=printed, settled=settled) for unit in body.units
        ),
        faction=faction,
        stated_points=number(total[1]) if total else None,
        stated_limit=number(total[2]) if total and total[2] else None,
        source="Warscroll Builder list" if builder else "Age of Sigmar app list",
        game=SIGMAR_3,
        extras=tuple(body.extras),
        battalions=body.battalions(),
        grand_strategies=draft.grand_strategies(lines),
        tallies=tuple(tallies.items()),
        unread=tuple(body.unread),
        cut_short=not total,
    )


def _unit(unit: Draft, faction: str | None, *, builder: bool, printed: bool, settled: set[str]) -> Unit:
    if builder:
        unit.models = unit.models or 1  # it counts every unit of more than one
    roles = roles_among(unit.roles)
    maybe = second_roles(roles, unit.models) + maybe_unique(roles)
    if (
        printed and LEADER not in roles
    ):  # the builder's PDF has no Battleline heading and marks no reinforcement
        maybe = (BATTLELINE, BEHEMOTH, ARTILLERY, REINFORCED)
    elif not builder:
        maybe += (ALLY,) if LEADER in roles else (ALLY, REINFORCED)
    return unit.unit(maybe=tuple(word for word in maybe if word not in settled), faction=faction)


def _entry(line: Line) -> Draft | None:
    cost = _COST.search(line.text)
    if not cost or not cost.start() or line.key.startswith(("total", "battlelines", "leaders")):
        return None
    models, name = split_count(line.text[: cost.start()].strip())
    battalion = cost[2] or fold(re.sub(r' [\d*]+".*', "", cost[3] or ""))
    return Draft(name, number(cost[1]), models, battalion=battalion)


@dataclass
class _Body:
    section: str | None = None
    current: Draft | None = None
    units: list[Draft] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    listed: list[tuple[str, Battalion]] = field(default_factory=list)  # each with its stars
    unread: list[str] = field(default_factory=list)

    def take(self, line: Line) -> None:
        if heading := section_named(line):
            self.section, self.current = heading, None
        elif self.section in (draft.BATTALIONS, draft.WARSCROLLS):
            self._battalion(line)
        elif self.section in (draft.SPELLS, draft.TERRAIN):
            self._extra(line)
        elif self.section and self.section != draft.IGNORED:
            self._unit_or_detail(line, self.section)

    def _unit_or_detail(self, line: Line, section: str) -> None:
        if entry := _entry(line):
            entry.roles.append(section)
            self.units.append(entry)
            self.current = entry
        elif not re.search(r"[^\W\d]{2}", line.text) or line.folded == "see warscroll":
            return  # stats from a PDF
        elif not self.current or re.search(r"\( ?\d[^)]*$|\( ?\)|^[^(]*\d\)\**$", line.text):
            self.unread.append(tidy(line.text))
        else:
            self.current.details.append(line.text)
            if re.search(
                r"battleline \(", line.text, re.IGNORECASE
            ):  # "Seraphon Battleline (Thunder Lizard)"
                self.current.roles.append(BATTLELINE)

    def _extra(self, line: Line) -> None:
        entry = _entry(line)
        if entry and self.section == draft.SPELLS and "command point" not in line.folded:
            self.extras.append(Extra(tidy(entry.name), entry.points, "spell"))
            self.extras += [Extra(tidy(entry.name), 0, "spell")] * ((entry.models or 1) > 1)
        elif entry:
            self.extras.append(Extra(tidy(entry.name), entry.points))
        elif self.section == draft.SPELLS and not line.key and re.search(r"[^\W\d]{2}", line.text):
            self.unread.append(tidy(line.text))

    def _battalion(self, line: Line) -> None:
        if _NOT_A_BATTALION.fullmatch(line.folded) or line.key:
            return
        entry = _entry(line)
        name = (entry.name if entry else line.text).split(" - ")[0]
        points = entry.points if entry else 0
        # Core battalions are free, so one with a cost is a warscroll battalion.
        battalion = Battalion(
            tidy(name), points=points, warscroll=self.section == draft.WARSCROLLS or points > 0
        )
        self.listed.append(("*" * line.bullet.count("*"), battalion))

    def battalions(self) -> tuple[Battalion, ...]:
        members: dict[str, list[int]] = {}
        for index, unit in enumerate(self.units):
            members.setdefault(unit.battalion, []).append(index)
        stars = [marker for marker, _ in self.listed]
        # Chat programs eat stars. If any are missing or repeated, none can be trusted.
        trusted = all(stars) and len(set(stars)) == len(stars)
        found: dict[str, Battalion] = {}
        for index, (marker, battalion) in enumerate(self.listed):
            name = fold(battalion.name)
            key = marker if trusted else name if name in members else str(index)
            copies = found[key].copies + 1 if key in found else 1
            found[key] = Battalion(
                battalion.name, tuple(members.get(key, ())), battalion.points, battalion.warscroll, copies
            )
        return tuple(found.values())
