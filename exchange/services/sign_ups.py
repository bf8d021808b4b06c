"""Importing a sign-up sheet: what it would do, and doing it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from exchange.signups.grid import BadSignUps
from exchange.signups.reading import Reading, SignUp
from rulepacks.words import count, listed
from tournament.access import Actor, Duty
from tournament.models import Entry, Event
from tournament.services.change import changing
from tournament.services.entries import EntryDetails, add_entries, fold_name

Status = Literal["new", "signed_up", "repeated", "cancelled"]


@dataclass(frozen=True, slots=True)
class Line:
    sign_up: SignUp
    status: Status
    flag: str = ""  # why it is not added, or whom it might be mistaken for
    entry: Entry | None = None


def plan_import(event: Event, sign_ups: list[SignUp]) -> list[Line]:
    """Two rows of one name are one person, unless their addresses, or else their other details, differ."""
    entries = list(event.entries.order_by("namesake"))
    sign_ups, repeats, changes = _latest_answers(sign_ups)
    people = [sign_up for sign_up in sign_ups if sign_up.row not in repeats]
    known = _already_signed_up(people, entries)
    new = [person for person in people if person.row not in known]
    everyone: list[Entry | SignUp] = [*entries, *new]
    names = Counter(fold_name(person.name) for person in everyone)
    addresses = Counter(person.email.casefold() for person in everyone if person.email)

    def line(sign_up: SignUp) -> Line:
        if sign_up.row in repeats:
            return Line(sign_up, "repeated", repeats[sign_up.row])
        if entry := known.get(sign_up.row):
            flag = "Signed up already, and left as they are."
            if sign_up.faction and sign_up.faction.casefold() != entry.faction.casefold():
                flag += f" Their faction here is {entry.faction or 'not given'}; change it under Players."
            return Line(sign_up, "signed_up", flag, entry)
        return Line(sign_up, "new", f"{changes.get(sign_up.row, '')} {likeness(sign_up)}".strip())

    def likeness(sign_up: SignUp) -> str:
        if names[fold_name(sign_up.name)] > 1:
            return "Another player has this name. Their details differ, so both are kept."
        return "Another player has this e-mail address." if addresses[sign_up.email.casefold()] > 1 else ""

    return list(map(line, sign_ups))


def cancelled_lines(event: Event, cancelled: list[SignUp], planned: list[Line]) -> list[Line]:
    """An import drops nobody, so it points out whoever came in before their refund."""
    still_coming = {line.entry for line in planned}
    entries = [e for e in event.entries.order_by("namesake") if e not in still_coming and not e.has_dropped]
    known = _already_signed_up(cancelled, entries)
    advice = "They are in the event already; drop them under Players."
    return [Line(one, "cancelled", advice if one.row in known else "") for one in cancelled]


def require_no_problems(reading: Reading) -> None:
    if reading.problems:
        more = len(reading.problems) - 1
        also = f" The sheet has {count(more, 'more problem')}." if more else ""
        raise BadSignUps(f"{reading.problems[0]}{also} Nobody was imported.")


def import_sign_ups(event: Event, reading: Reading, *, by: Actor, checked_in: bool = False) -> list[Line]:
    with changing(event, by) as change:
        change.require(Duty.DESK)
        change.require_unfinished()
        require_no_problems(reading)
        lines = plan_import(event, reading.sign_ups)
        new = [line.sign_up for line in lines if line.status == "new"]
        if not new:
            return lines
        details = [EntryDetails(name=s.name, faction=s.faction, club=s.club, email=s.email) for s in new]
        added = iter(add_entries(change, details, checked_in=checked_in))
        change.log("entries.imported", players=count(len(new), "player"))
        return [replace(line, entry=next(added)) if line.status == "new" else line for line in lines]


def _latest_answers(sign_ups: list[SignUp]) -> tuple[list[SignUp], dict[int, str], dict[int, str]]:
    """The rows, the flags of those that are left out, and the flags of those that replace another.

    A form that is sent again with new answers wins. What it leaves blank is kept from before.
    """
    firsts, rows = _repeats(sign_ups), {sign_up.row: sign_up for sign_up in sign_ups}
    latest: dict[int, SignUp] = {}  # by the person's first row
    repeats: dict[int, str] = {}
    changes: dict[int, str] = {}
    for row, first in firsts.items():
        old, new = latest.get(first, rows[first]), rows[row]
        new = replace(
            new,
            faction=new.faction or old.faction,
            written_faction=new.written_faction or old.written_faction,
            club=new.club or old.club,
            email=new.email or old.email,
        )
        differences = [
            f"{now} instead of {before}" if before else f"{now} added"
            for before, now in ((old.faction, new.faction), (old.club, new.club), (old.email, new.email))
            if before.casefold() != now.casefold()
        ]
        if differences:
            rows[row] = latest[first] = new
            repeats[old.row] = f"Replaced by row {row}, a later answer."
            changes[row] = f"Replaces row {old.row}: {listed(differences)}."
        else:
            repeats[row] = f"Repeats row {old.row}."
    return list(rows.values()), repeats, changes


def _repeats(sign_ups: Iterable[SignUp]) -> dict[int, int]:
    """The first row of the person whom each repeated row repeats."""
    by_address: dict[tuple[str, ...], SignUp] = {}
    by_details: dict[tuple[str, ...], SignUp] = {}
    repeats: dict[int, int] = {}
    for sign_up in sign_ups:
        alike = by_details.setdefault(_details(sign_up), sign_up)
        first = by_address.setdefault(_address(sign_up), sign_up) if sign_up.email else sign_up
        if first is sign_up and not (alike.email and sign_up.email):
            first = alike
        if first is not sign_up:
            repeats[sign_up.row] = repeats.get(first.row, first.row)
    return repeats


def _already_signed_up(people: list[SignUp], entries: list[Entry]) -> dict[int, Entry]:
    """Each entry stands for one row at most. The surest matches go first, for namesakes' sake."""
    found: dict[int, Entry] = {}

    def match(
        key: Callable[[Entry | SignUp], tuple[str, ...]], *, with_address: bool, of_those_with: bool
    ) -> None:
        taken, free = set(found.values()), defaultdict(list)
        for entry in reversed(entries):
            if entry not in taken and bool(entry.email) == of_those_with:
                free[key(entry)].append(entry)
        for person in people:
            if person.row not in found and bool(person.email) == with_address and free[key(person)]:
                found[person.row] = free[key(person)].pop()

    match(_address, with_address=True, of_those_with=True)
    for key in (_details, _name):  # by name alone, since the desk may have changed a faction
        for row_has, entry_has in ((False, False), (True, False), (False, True)):
            match(key, with_address=row_has, of_those_with=entry_has)
    return found


def _name(person: Entry | SignUp) -> tuple[str, ...]:
    return (fold_name(person.name),)


def _address(person: Entry | SignUp) -> tuple[str, ...]:
    return (fold_name(person.name), person.email.casefold())


def _details(person: Entry | SignUp) -> tuple[str, ...]:
    return (fold_name(person.name), person.faction.casefold(), person.club.casefold())
