"""A roster typed as plain lines: a name, a cost, and perhaps a role or a specialism."""

import re
from dataclasses import dataclass, field

from rosters.readers.games import specialism_named
from rosters.readers.labels import role_named
from rosters.readers.roster import Roster
from rosters.readers.text import draft
from rosters.readers.text.by_hand import Sheet, is_label, labels_in
from rosters.readers.text.draft import Draft, section_named
from rosters.readers.text.lines import Line
from rosters.readers.words import NUMBER, POINTS, fold, number, split_count

_SEPARATORS = ' ,;:|\t-=."([)]'
_NUMBERING = re.compile(r"\d{1,3}[.)] ")
_LEADING_COUNT = re.compile(rf"(\d{{1,3}})[ ,;\t]+(?!{POINTS})(?=[^\W\d])", re.IGNORECASE)
_TRAILING_COUNT = re.compile(r" \(?[x×] ?(\d{1,3})\b\)?", re.IGNORECASE)
_FIGURE = r"(\d[,.]\d{3}|\d{1,12}(?:\.\d{1,2})?)"
# From the surest sign of a cost to the weakest.
_COSTS = (
    re.compile(rf"(?<![\w.]){_FIGURE} ?{POINTS}", re.IGNORECASE),
    re.compile(rf"[(\[] ?({NUMBER}) ?[)\]]"),
    re.compile(rf'(?:(?<=[,;:|\t="])|(?<=[,;:|\t=-] )){_FIGURE}(?= ?[,;|\t"(]| -|$)'),
    re.compile(rf"(?<= ){_FIGURE}(?=[ ,;|\t]|$)(?! ?[x×] )"),
)
_FACT = re.compile(r"(total(?: points)?) (?=\d)|([^:,;=\t]{1,30}?) ?(?:[:,;=\t]| - )", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:list|roster|army|kill team|tournament)\b")
_MOST_WORDS_IN_A_NAME = 12


def recognises(lines: list[Line]) -> bool:
    """Prose has numbers in it too, so most lines must be entries, and a few entries must be plainly so."""
    if any(line.key in ("selections", "categories") for line in lines):
        return False  # a printout of BattleScribe's page, whose subtotals would pass for units
    typed = _Typed.of(lines)
    entries = len(typed.sheet.rows)
    return entries > len(typed.sheet.unread) + typed.preamble // 3 and (typed.plain > 0 or entries >= 3)


def read(lines: list[Line]) -> Roster:
    return _Typed.of(lines).sheet.roster()


@dataclass
class _Typed:
    sheet: Sheet
    heading: list[str] = field(default_factory=list)
    first: Line | None = None
    preamble: int = 0
    plain: int = 0

    @classmethod
    def of(cls, lines: list[Line]) -> "_Typed":
        typed = cls(Sheet("typed list"))
        for line in lines:
            typed._take(line)
        typed._drop_title()
        return typed

    def _take(self, line: Line) -> None:
        text = (
            line.cells.strip().removeprefix(line.bullet.strip()) if "\t" in line.cells.strip() else line.text
        )
        text = "\t".join(" ".join(cell.split()) for cell in text.replace('"', "").strip().split("\t"))
        entry, plain = _entry(text)
        if self._is_fact(text, is_entry=entry is not None):
            return
        if self._is_detail(line) and not (entry and self._is_like_an_entry(line)):
            if entry and plain:  # wargear, whose cost may or may not be in its model's
                self.sheet.unread.append(text)
            self.sheet.rows[-1].details += labels_in(text)
        elif self._is_heading(line, entry):
            self.heading = [{draft.SPELLS: "spell"}.get(section_named(line) or "", line.text.split(" (")[0])]
        elif entry:
            entry.details += [label for label in self.heading if is_label(label)]
            self.sheet.add(entry)
            self.first = self.first or line
            self.plain += plain
        else:
            self._take_other(text)

    def _take_other(self, text: str) -> None:
        if self.heading and "battalion" in fold(self.heading[0]):
            self.sheet.take_fact("battalion", text)
        elif self.sheet.rows and all(map(is_label, labels_in(text))):
            self.sheet.rows[-1].details += labels_in(text)
        elif self.sheet.rows or self.heading or any(map(is_label, labels_in(text)[1:])):
            self.sheet.unread.append(text)
        else:
            self.sheet.title = self.sheet.title or text
            self.preamble += 1

    def _is_fact(self, text: str, *, is_entry: bool) -> bool:
        found = _FACT.match(text)
        if not found or (is_entry and fold(found[2] or "") == "general"):
            return False
        value = text[found.end() :].strip(" ,;\t")
        return bool(value) and self.sheet.take_fact(found[1] or found[2], value)

    def _is_detail(self, line: Line) -> bool:
        first = self.first
        return first is not None and (
            line.indent > first.indent + 1 or (bool(line.bullet) and not first.bullet)
        )

    def _is_like_an_entry(self, line: Line) -> bool:
        """Stray spaces do not make wargear of a unit; a bullet that the first unit lacks does."""
        return not line.bullet or bool(self.first and self.first.bullet == line.bullet)

    @staticmethod
    def _is_heading(line: Line, entry: Draft | None) -> bool:
        if entry:
            return False
        return bool(
            section_named(line) or re.fullmatch(r"(?:non ?)?specialists?|commanders?|models", line.folded)
        )

    def _drop_title(self) -> None:
        """ "Necrons, 98 points" at the top is no model."""
        rows = self.sheet.rows
        if len(rows) < 3 or self.sheet.title or any(map(is_label, rows[0].details)):
            return
        top, rest = rows[0], sum(row.points for row in rows[1:])
        if _TITLE.search(fold(top.name)):
            self.sheet.title = rows.pop(0).name
        elif len(rows) > 3 and (top.points == rest or (top.points > rest and top.points % 25 == 0)):
            self.sheet.title = rows.pop(0).name
            self.sheet.unread.append(f"{top.name} {top.points} (taken for a title)")


def _entry(text: str) -> tuple[Draft | None, bool]:
    """The entry on a line, and whether its cost is plainly one."""
    text = text[found.end() :] if (found := _NUMBERING.match(text)) else text
    models, text = split_count(text)
    if models is None and (found := _LEADING_COUNT.match(text) or _TRAILING_COUNT.search(text)):
        models, text = int(found[1]), text[: found.start()] + text[found.end() :]
    sign, costs = next(
        ((i, costs) for i, cost in enumerate(_COSTS) if (costs := [*cost.finditer(text)])), (0, [])
    )
    if len(costs) != 1 or re.search(r"(?<!\w)-$", text[: costs[0].start()]):
        return None, False
    before, after = (
        text[: costs[0].start()].strip(_SEPARATORS[:-2]),
        text[costs[0].end() :].strip(_SEPARATORS),
    )
    name, details = _named(before) if fold(before) else _named(after)
    each = re.match(r"(?:each|ea|per model)\b", after, re.IGNORECASE)
    extra = labels_in(after[each.end() if each else 0 :]) if fold(before) else []
    loose = sign == len(_COSTS) - 1
    if not re.search(r"[^\W\d]", name) or len(name.split()) > _MOST_WORDS_IN_A_NAME:
        return None, False
    if loose and extra and text[costs[0].end()] == " " and after[0].isalnum() and not is_label(extra[0]):
        return None, False
    points = number(costs[0][1]) * ((models or 1) if each else 1)
    return Draft(name, points, models, details=details + extra), not loose or any(map(is_label, extra))


def _named(text: str) -> tuple[str, list[str]]:
    """Peels labels off both ends of a name. A Veteran or a Scout can be a model, so the name comes first."""
    details: list[str] = []
    lead = re.match(r"([^:,;\t]+?) ?([:,;\t]| - ) ?(?=\S)", text)
    if (
        lead
        and is_label(lead[1])
        and (lead[2] == ":" or role_named(lead[1]) or not specialism_named(lead[1]))
    ):
        details, text = [lead[1]], text[lead.end() :]
    for cut in re.finditer(r"[,;|\t(\[:]| - ", text):
        labels = labels_in(text[cut.start() :].lstrip(":"))
        if cut[0] in "\t;|" or any(map(is_label, labels[:1])):
            return text[: cut.start()].strip(), details + labels
    return text, details
