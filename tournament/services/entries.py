"""Signing up, checking in and dropping."""

import unicodedata
from dataclasses import dataclass

from django.db.models import Max, Q

from tournament.access import Actor, Duty, require_self_or
from tournament.errors import Conflict, Invalid
from tournament.keys import KEY_LENGTH, digest, new_key
from tournament.models import Entry, Event, User
from tournament.services.change import Change, changing
from tournament.services.latecomers import place_latecomers

MOST_ENTRIES = 12_000


@dataclass(frozen=True)
class EntryDetails:
    name: str
    faction: str = ""
    club: str = ""


def sign_up(
    event: Event,
    details: EntryDetails,
    *,
    by: Actor,
    request_id: str = "",
    checked_in: bool = False,
    spare: bool = False,
) -> Entry:
    """A repeat of ``request_id`` gives back the same entry, key and all, so it must be unguessable."""
    if 0 < len(request_id) < KEY_LENGTH:
        raise Invalid(
            f"A request_id needs 128 random bits: {KEY_LENGTH} characters or more.", field="request_id"
        )
    request_digest = digest(request_id) if request_id else ""
    with changing(event, by) as change:
        if request_id and (earlier := event.entries.filter(request_digest=request_digest).first()):
            return earlier
        if checked_in or spare:
            change.require(Duty.DESK)
        change.require_unfinished()
        if event.has_started and not by.is_staff:
            raise Conflict("Sign-up closed when round 1 began. Ask at the desk, who can still add you.")
        if event.entries.count() >= MOST_ENTRIES:
            raise Conflict(f"An event holds {MOST_ENTRIES:,} entries at most.")
        entry = Entry(event=event, is_spare=spare, checked_in=checked_in, request_digest=request_digest)
        _fill_in(entry, details)
        entry.save()
        change.log("entry.spare_added" if spare else "entry.signed_up", entry)
        place_latecomers(change, [entry])
        return entry


def edit_entry(
    entry: Entry, details: EntryDetails, *, fixed_table: int | None, user: User | None, by: Actor
) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        entry.refresh_from_db()
        if user != entry.user:
            change.require(Duty.RUN)
        if fixed_table and fixed_table != entry.fixed_table:
            _check_table_is_free(change.event, fixed_table)
        _fill_in(entry, details)
        entry.fixed_table, entry.user = fixed_table, user
        entry.save()
        change.log("entry.edited", entry)
        change.refresh_phones_where(Q(pk=entry.pk) | Q(seats__game__seats__entry=entry))
        change.refresh_standings()


def _check_table_is_free(event: Event, number: int) -> None:
    if keeper := event.entries.filter(fixed_table=number).first():
        raise Invalid(f"Table {number} is fixed for {keeper} already.", field="fixed_table")
    if event.tables.filter(number=number, out_of_use=True).exists():
        raise Invalid(f"Table {number} is out of use.", field="fixed_table")


def _fill_in(entry: Entry, details: EntryDetails) -> None:
    entry.name, entry.club, faction = (
        " ".join(t.split()) for t in (details.name, details.club, details.faction)
    )
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in entry.name):
        raise Invalid("A name is needed, so that opponents can find this player.", field="name")
    spellings = {known.casefold(): known for known in entry.event.pack.factions}
    entry.faction = spellings.get(faction.casefold(), faction)
    folded = unicodedata.normalize("NFC", entry.name).casefold()[:240]
    if folded != entry.folded_name:
        last = entry.event.entries.filter(folded_name=folded).aggregate(last=Max("namesake"))["last"]
        entry.folded_name, entry.namesake = folded, (last or 0) + 1


def check_in(entry: Entry, *, by: Actor) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        entry.refresh_from_db()
        if entry.has_dropped:
            raise Conflict(f"{entry} has dropped. Reinstate them first.")
        if not entry.checked_in:
            _check_in(change, [entry])


def check_in_everyone(event: Event, *, by: Actor) -> int:
    with changing(event, by) as change:
        change.require(Duty.DESK)
        absent = list(event.entries.filter(checked_in=False, status=Entry.Status.ACTIVE))
        _check_in(change, absent)
        return len(absent)


def _check_in(change: Change, entries: list[Entry]) -> None:
    change.require_unfinished()
    for entry in entries:
        entry.checked_in = True
        change.log("entry.checked_in", entry)
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(checked_in=True)
    change.refresh_phones(*entries)
    place_latecomers(change, entries)


def undo_check_in(entry: Entry, *, by: Actor) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        if change.event.has_started and not entry.is_spare:
            raise Conflict(f"Play has begun. If {entry} has left, drop them.")
        entry.checked_in = False
        entry.save(update_fields=["checked_in"])
        change.log("entry.check_in_undone", entry)
        change.refresh_phones(entry)


def drop_entry(entry: Entry, *, by: Actor) -> None:
    """Their results stay, and so does a game they are playing, which still needs a result."""
    with changing(entry.event, by) as change:
        require_self_or(by, Duty.DESK, entry)
        _set_status(change, entry, Entry.Status.DROPPED, "entry.dropped")


def reinstate_entry(entry: Entry, *, by: Actor) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        _set_status(change, entry, Entry.Status.ACTIVE, "entry.reinstated")
        place_latecomers(change, [entry])


def _set_status(change: Change, entry: Entry, status: Entry.Status, action: str) -> None:
    change.require_unfinished()
    entry.refresh_from_db()
    if entry.status != status:
        entry.status = status
        entry.save(update_fields=["status"])
        change.log(action, entry, public=change.event.has_started)
        change.refresh_phones(entry)
        change.refresh_standings()


def replace_link(entry: Entry, *, by: Actor) -> None:
    """The old link stops working, on every phone that holds it."""
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        entry.key, entry.request_digest = new_key(), ""
        entry.save(update_fields=["key", "request_digest"])
        change.log("entry.link_replaced", entry)
