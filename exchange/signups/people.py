"""Which rows are one person, and which of them are in the event already."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from exchange.signups.reading import SignUp
from rulepacks.words import listed
from tournament.models import Entry
from tournament.services.entries import fold_name


def latest_answers(sign_ups: list[SignUp]) -> tuple[list[SignUp], dict[int, str], dict[int, str]]:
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
            _("{now} instead of {before}").format(now=now, before=before)
            if before
            else _("{now} added").format(now=now)
            for before, now in ((old.faction, new.faction), (old.club, new.club), (old.email, new.email))
            if before.casefold() != now.casefold()
        ]
        if differences:
            rows[row] = latest[first] = new
            repeats[old.row] = _("Replaced by row {row}, a later answer.").format(row=row)
            changes[row] = _("Replaces row {row}: {differences}.").format(
                row=old.row, differences=listed(differences)
            )
        else:
            repeats[row] = _("Repeats row {row}.").format(row=old.row)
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


def already_signed_up(people: list[SignUp], entries: list[Entry]) -> dict[int, Entry]:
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
