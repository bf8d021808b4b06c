"""Importing a sign-up sheet: what it would do, and doing it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from exchange.signups.grid import BadSignUps
from exchange.signups.people import already_signed_up, latest_answers
from exchange.signups.reading import Reading, SignUp
from rulepacks.words import count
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
    sign_ups, repeats, changes = latest_answers(sign_ups)
    people = [sign_up for sign_up in sign_ups if sign_up.row not in repeats]
    known = already_signed_up(people, entries)
    new = [person for person in people if person.row not in known]
    everyone: list[Entry | SignUp] = [*entries, *new]
    names = Counter(fold_name(person.name) for person in everyone)
    addresses = Counter(person.email.casefold() for person in everyone if person.email)

    def line(sign_up: SignUp) -> Line:
        if sign_up.row in repeats:
            return Line(sign_up, "repeated", repeats[sign_up.row])
        if entry := known.get(sign_up.row):
            flag = _("Signed up already, and left as they are.")
            if sign_up.faction and sign_up.faction.casefold() != entry.faction.casefold():
                faction = entry.faction or _("not given")
                flag += " " + _("Their faction here is {faction}; change it under Players.").format(
                    faction=faction
                )
            return Line(sign_up, "signed_up", flag, entry)
        return Line(sign_up, "new", f"{changes.get(sign_up.row, '')} {likeness(sign_up)}".strip())

    def likeness(sign_up: SignUp) -> str:
        if names[fold_name(sign_up.name)] > 1:
            return _("Another player has this name. Their details differ, so both are kept.")
        return _("Another player has this e-mail address.") if addresses[sign_up.email.casefold()] > 1 else ""

    return list(map(line, sign_ups))


def cancelled_lines(event: Event, cancelled: list[SignUp], planned: list[Line]) -> list[Line]:
    """An import drops nobody, so it points out whoever came in before their refund."""
    still_coming = {line.entry for line in planned}
    entries = [e for e in event.entries.order_by("namesake") if e not in still_coming and not e.has_dropped]
    known = already_signed_up(cancelled, entries)
    advice = _("They are in the event already; drop them under Players.")
    return [Line(one, "cancelled", advice if one.row in known else "") for one in cancelled]


def require_no_problems(reading: Reading) -> None:
    if reading.problems:
        more = len(reading.problems) - 1
        also = [_("The sheet has {problems}.").format(problems=count(more, "more problem"))] if more else []
        raise BadSignUps(" ".join([reading.problems[0], *also, _("Nobody was imported.")]))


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
