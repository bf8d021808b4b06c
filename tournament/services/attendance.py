"""Who is here: checking in, dropping, and coming back."""

from django.db.models import Q
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, require_self_or
from tournament.errors import Conflict
from tournament.models import Entry, Event, Sanction
from tournament.services.change import Change, changing
from tournament.services.latecomers import place_latecomers
from tournament.services.waiting_list import fill_places


def check_in(entry: Entry, *, by: Actor) -> None:
    with changing(entry.event, by) as change:
        if not (change.event.self_check_in and by.entry == entry):
            change.require(Duty.DESK)
        entry.refresh_from_db()
        if entry.has_dropped:
            raise Conflict(
                _("{player} has dropped. The desk must reinstate them first.").format(player=entry)
            )
        if entry.is_waiting:
            raise Conflict(
                _("{player} is on the waiting list. The desk must give them a place first.").format(
                    player=entry
                )
            )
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
        change.require_unfinished()
        entry.checked_in = False
        entry.save(update_fields=["checked_in"])
        change.log("entry.check_in_undone", entry)
        change.refresh_phones(entry)


def drop_entry(entry: Entry, *, by: Actor) -> None:
    """Their results stay, and so does a game they are playing, which still needs a result."""
    with changing(entry.event, by) as change:
        require_self_or(by, Duty.DESK, entry)
        _set_status(change, entry, Entry.Status.DROPPED, "entry.dropped")
        fill_places(change)


def reinstate_entry(entry: Entry, *, by: Actor) -> None:
    """Also gives a place to someone on the waiting list, even in a full event."""
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        if entry.sanctions.filter(kind=Sanction.Kind.EXPULSION, taken_back_at=None).exists():
            raise Conflict(
                _("{player} was expelled. An organiser must take that back, under their conduct.").format(
                    player=entry
                )
            )
        _set_status(change, entry, Entry.Status.ACTIVE, "entry.reinstated")
        place_latecomers(change, [entry])


def _set_status(change: Change, entry: Entry, status: Entry.Status, action: str) -> None:
    change.require_unfinished()
    entry.refresh_from_db()
    if entry.status != status:
        if entry.is_waiting:  # those behind move up
            change.refresh_phones_where(Q(status=Entry.Status.WAITING))
        entry.status = status
        entry.save(update_fields=["status"])
        change.log(action, entry, public=change.event.has_started)
        change.refresh_phones(entry)
        change.refresh_standings()
