"""Turns the rows of a typed list or a spreadsheet into a roster."""

import re
from dataclasses import dataclass, field, replace

from rosters.readers.games import specialism_named
from rosters.readers.labels import mark_named, maybe_unique, role_named, second_roles
from rosters.readers.limits import MAX_WARGEAR, limit_entries
from rosters.readers.roster import (
    COMMANDER,
    GENERAL,
    LEADER,
    LIMITED,
    RETAINER,
    ROLES,
    Battalion,
    Extra,
    Roster,
    Unit,
)
from rosters.readers.text import draft
from rosters.readers.text.draft import Draft
from rosters.readers.words import first_number, fold, tidy

_SPELL = re.compile(r"endless spells?|invocations?|spells?")
_PLAIN = re.compile(r"non ?specialists?|specialists?|others?|none|units?|models?|troops?|n a")
_RANKS = {"commander": COMMANDER, "retainer": RETAINER, "specialist retainer": RETAINER}
_FACTS = {
    "faction": r"(?:army )?faction(?: keyword)?|allegiance|army",
    "total": r"(?:grand |army )?total(?: points| pts| cost)?|(?:points|pts)(?: total)?|sum",
    "strategy": r"grand strateg(?:y|ies)",
    "general": "general",
    "battalion": r"(?:core )?battalions?",
    "aside": r"(?:army |list |team |player |roster )?name|player|club|date|event|e ?mail|(?:points )?limit"
    r"|sub ?faction|army type|triumphs?|sub ?total|game|battlepack|notes?|phone|drops|wounds",
}
_FACT = re.compile("|".join(f"(?P<{name}>{wording})" for name, wording in _FACTS.items()))


def is_label(text: str) -> bool:
    words = fold(text)
    known = role_named(text) or mark_named(text) or specialism_named(text) or words in (*_RANKS, "terrain")
    return bool(known or _SPELL.fullmatch(words) or _PLAIN.fullmatch(words))


def labels_in(text: str) -> list[str]:
    """Reads "Leader, Behemoth" and "leader behemoth" alike; what is no label stays whole, as wargear."""
    labels = []
    pieces = re.split(r"[,;/|\t()\[\]+]| - ", text)[:MAX_WARGEAR]
    for piece in filter(fold, (piece.strip(" \"'.-") for piece in pieces)):
        words = [word for word in piece.split() if fold(word) not in ("and", "")]
        labels += words if not is_label(piece) and all(map(is_label, words)) else [piece]
    return labels


@dataclass
class Sheet:
    source: str
    title: str = ""
    shows_roles: bool = False
    rows: list[Draft] = field(default_factory=list)
    keywords: dict[int, str] = field(default_factory=dict)  # the faction, by row
    facts: dict[str, list[str]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)

    def add(self, row: Draft) -> None:
        self.rows.append(row)
        limit_entries(len(self.rows))

    def take_fact(self, key: str, value: str) -> bool:
        """Keeps a line such as "Faction: Necrons"; False if it is none."""
        found = _FACT.fullmatch(fold(key))
        if found and found.lastgroup and fold(value):
            self.facts.setdefault(found.lastgroup, []).append(tidy(value))
        return bool(found)

    def roster(self) -> Roster:
        stated = first_number(self.facts.get("total", [""])[-1])
        if stated == sum(row.points * (row.models or 1) for row in self.rows):
            for row in self.rows:  # the total shows that the costs were for one model each
                row.points *= row.models or 1
        by_name = {fold(row.name): row for row in reversed(self.rows)}
        for name in by_name.keys() & map(fold, self.facts.get("general", ())):
            by_name[name].details.append(GENERAL)
        labelled = any(role_named(x) or specialism_named(x) for row in self.rows for x in row.details)
        entries = [
            _extra(row) or _unit(row, self.keywords.get(index), self.shows_roles or labelled)
            for index, row in enumerate(self.rows)
        ]
        keywords = list(self.keywords.values())
        commonest = max(dict.fromkeys(keywords), key=keywords.count, default=None)
        return Roster(
            units=tuple(entry for entry in entries if isinstance(entry, Unit)),
            faction=self.facts.get("faction", [None])[0] or commonest,
            stated_points=stated,
            source=self.source,
            title=tidy(self.title),
            extras=tuple(entry for entry in entries if isinstance(entry, Extra)),
            battalions=tuple(Battalion(name) for name in self.facts.get("battalion", ())),
            grand_strategies=tuple(self.facts.get("strategy", ())),
            by_hand=True,
            unread=tuple(tidy(line) for line in self.unread),
        )


def _extra(row: Draft) -> Extra | None:
    labels = [fold(detail) for detail in row.details]
    if any(_SPELL.fullmatch(label) for label in labels):
        return Extra(tidy(row.name), row.points, "spell")
    return Extra(tidy(row.name), row.points) if draft.TERRAIN in labels else None


def _unit(row: Draft, keyword: str | None, shows_roles: bool) -> Unit:
    specialisms = [name for name in map(specialism_named, row.details) if name]
    unit = replace(row, roles=row.details).unit(faction=keyword)
    hidden = second_roles(unit.roles, unit.models) + maybe_unique(unit.roles) if shows_roles else ROLES
    return replace(
        unit,
        # Whether a Leader is a specialist depends on the game, which a typed list does not name.
        specialism=next((name for name in specialisms if name.lower() != LEADER), None),
        wargear=tuple(item for item in unit.wargear if mark_named(item) or not is_label(item)),
        marks=(*unit.marks, *{_RANKS[label]: None for label in map(fold, row.details) if label in _RANKS}),
        maybe=(*hidden, LIMITED),
    )
