"""Making an entry, and changing its details."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty
from tournament.errors import Conflict, Forbidden, Invalid, Warned
from tournament.keys import KEY_LENGTH, digest
from tournament.models import Entry, Event, Flight, Player, User
from tournament.names import clean_name, fold_name, is_readable
from tournament.queries.entrants import has_withdrawn, unfinished_games
from tournament.queries.sign_up import (
    flights_open_to_sign_up,
    free_places,
    next_sign_up_number,
    signed_up_as,
    why_sign_up_is_closed,
)
from tournament.services.change import Change, changing
from tournament.services.doubles import name_pair
from tournament.services.latecomers import place_latecomers
from tournament.services.links import require_not_opponent
from tournament.services.namesakes import drop_needless_number, rename_pair_of, tell_apart
from tournament.services.players import follow_entry, give_players, require_free_to_enter
from tournament.services.teams import require_own_faction

MOST_ENTRIES = 12_000
# The log records a change to any of these. It keeps the old and new values only of LOGGED, since PERSONAL
# values must go when a person is erased.
PERSONAL, LOGGED = ("name", "email", "club"), ("faction", "flight", "fixed_table", "user")


@dataclass(frozen=True)
class Partner:
    """The second of a pair. The first is the ``name``, ``faction`` and ``email`` of its details."""

    name: str
    faction: str = ""
    email: str = ""


@dataclass(frozen=True)
class EntryDetails:
    name: str
    faction: str = ""
    club: str = ""
    email: str = ""
    flight: Flight | None = None
    side: int | None = None  # 1 or 2, where one side plays another
    # These three are for staff, and are read only when the entry is made.
    paid: bool = False
    dropped: bool = False
    spare: bool = False
    partner: Partner | None = None  # in doubles; also read only then


class SignedUpAlready(Warned):
    """Someone has signed up with this name, and it may be the same person on another phone."""


def sign_up(
    event: Event,
    details: EntryDetails,
    *,
    by: Actor,
    request_id: str = "",
    checked_in: bool = False,
    spare: bool = False,
    allow_namesake: bool = True,
    player: Player | None = None,
    is_for_another: bool = False,
) -> Entry:
    """Makes an entry, which joins the waiting list if the event is full.

    A repeat of ``request_id`` returns the same entry with its key, so the id must be unguessable. An id sent
    by staff works only for that account; otherwise they could repeat it on the public form and be signed in
    as the player.

    The entry gets a new player unless one is given. The caller has checked that staff or that player asked.
    ``is_for_another`` says that staff are using the public form, and so are not the player.
    """
    if 0 < len(request_id) < KEY_LENGTH:
        raise Invalid(
            _("A request_id needs 128 random bits: {least} characters or more.").format(least=KEY_LENGTH),
            field="request_id",
        )
    sender = f"{by.user.pk}\0" if by.is_staff and by.user else ""  # no form or API field takes a NUL
    request_digest = digest(sender + request_id) if request_id else ""
    with changing(event, by) as change:
        if request_id and (earlier := event.entries.filter(request_digest=request_digest).first()):
            return earlier
        details = replace(details, spare=details.spare or spare)
        if checked_in or details.spare or details.paid or details.dropped:
            change.require(Duty.DESK)
        change.require_unfinished()
        if not by.is_staff and (closed := why_sign_up_is_closed(event)):
            raise Conflict(closed)
        if not by.is_staff and details.flight and details.flight not in flights_open_to_sign_up(event):
            raise Invalid(
                _("The flight “{flight}” has begun. Choose another.").format(flight=details.flight),
                field="flight",
            )
        player = player and require_free_to_enter(event, player)
        if not allow_namesake and signed_up_as(event, details.name).exists():
            raise SignedUpAlready([_("Someone has signed up with that name already.")])
        entry = Entry(event=event, player=player, checked_in=checked_in, request_digest=request_digest)
        return _add(change, [(entry, details)], is_own=not (by.is_staff or is_for_another))[0]


def add_entries(change: Change, details: Sequence[EntryDetails], *, checked_in: bool) -> list[Entry]:
    """Makes many entries at once, in a few queries."""
    change.require(Duty.DESK)
    change.require_unfinished()
    return _add(change, [(Entry(event=change.event, checked_in=checked_in), one) for one in details])


def _add(change: Change, new: list[tuple[Entry, EntryDetails]], *, is_own: bool = False) -> list[Entry]:
    event, entries = change.event, [entry for entry, _details in new]
    require_room(change, sum(not details.dropped for _entry, details in new))
    for number, (entry, details) in enumerate(new, next_sign_up_number(event)):
        _fill_in(entry, details)
        _make_members(entry, details)
        entry.sign_up_number, entry.has_paid, entry.is_spare = number, details.paid, details.spare
        if details.dropped:
            entry.status, entry.checked_in = Entry.Status.DROPPED, False
    members = [member for entry in entries for member in entry.members]
    tell_apart(event, [*entries, *members])
    places = None if event.pack.team_size else free_places(event)  # there, it is the team that waits
    players = [entry for entry in entries if entry.is_active and not entry.is_spare]
    for entry in players[places:] if places is not None else ():
        # Once play has begun a walk-in is at the desk, and must be drawn as soon as they are given a place.
        entry.status, entry.checked_in = Entry.Status.WAITING, entry.checked_in and event.has_started
    people = [person for entry in entries for person in entry.persons]
    give_players(event, people, by=change.by, sender=people[0] if is_own else None)
    for member in members:
        for field in (*Entry.SHARED, "sign_up_number"):
            setattr(member, field, getattr(member.pair, field))
    Entry.objects.bulk_create([*entries, *members])
    if len(entries) == 1 and entries[0].namesake > 1:
        drop_needless_number(change, entries[0].folded_name)
        entries[0].refresh_from_db(fields=["namesake"])
    for entry in entries:
        action = "spare_added" if entry.is_spare else "waiting" if entry.is_waiting else "signed_up"
        change.log(f"entry.{action}", entry)
        if entry.has_paid:
            change.log("entry.paid", entry)
        if entry.has_dropped:
            change.log("entry.dropped", entry)
    place_latecomers(change, entries)
    return entries


def _make_members(entry: Entry, details: EntryDetails) -> None:
    """Turns a new entry into a pair, in doubles. A spare may come alone, and play both armies."""
    partner, is_doubles = details.partner, entry.event.pack.doubles
    if partner and not is_doubles:
        raise Invalid(_("This is not a doubles event, so each player signs up alone."), field="partner")
    if not is_doubles or (details.spare and not partner):
        return
    if not (partner and is_readable(partner.name)):
        raise Invalid(_("This is a doubles event, so the partner's name is needed."), field="partner")
    entry.is_pair, entry.email = True, ""
    entry.members = [Entry(event=entry.event, pair=entry, board=board) for board in (1, 2)]
    _fill_in(entry.members[0], EntryDetails(details.name, details.faction, email=details.email))
    _fill_in(entry.members[1], EntryDetails(partner.name, partner.faction, email=partner.email))
    entry.members[0].player, entry.player = entry.player, None
    name_pair(entry, entry.members)


def require_room(change: Change, more: int) -> None:
    """Refuses ``more`` entries if the event would pass ``MOST_ENTRIES``.

    Withdrawn entries do not count, until there are so many that strangers could fill the disk.
    """
    entries = change.event.entries
    if (stored := entries.count()) + more <= MOST_ENTRIES:
        return
    withdrawn = entries.filter(has_withdrawn()).count()
    if stored - withdrawn + more > MOST_ENTRIES:
        raise Conflict(_("An event holds {most:,} entries at most.").format(most=MOST_ENTRIES))
    if withdrawn > MOST_ENTRIES and not change.by.is_staff:
        raise Conflict(_("Too many entries have been made and withdrawn. Ask at the desk, who can add you."))


def edit_entry(
    entry: Entry, details: EntryDetails, *, fixed_table: int | None, user: User | None, by: Actor
) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        entry.refresh_from_db()
        details = _as_far_as_its_own(entry, details)
        if user != entry.user:
            change.require(Duty.RUN)
            _require_not_leaving_own_game(change, entry)
        if details.email.strip() != entry.email:
            require_not_opponent(change, entry)
        if fixed_table and fixed_table != entry.fixed_table:
            _check_table_is_free(change.event, fixed_table)
        before = {field: getattr(entry, field) for field in (*PERSONAL, *LOGGED)}
        side_named, side = change.event.pack.pairing.side_named, entry.side
        _fill_in(entry, details)
        if entry.team and entry.faction != before["faction"] and not entry.has_dropped:
            require_own_faction(entry.team, entry, entry.faction)
        if entry.side != side:
            change.log(
                "entry.changed", entry, key="side", before=side_named(side), after=side_named(entry.side)
            )
        tell_apart(change.event, [entry])
        names = dict.fromkeys([*entry.earlier_names, before["name"]])
        entry.earlier_names = [name for name in names if name != entry.name]
        entry.fixed_table, entry.user = fixed_table, user
        entry.save()
        if (entry.name, entry.email) != (before["name"], before["email"]):
            follow_entry(entry, old_address=before["email"], by=by)
        drop_needless_number(change, fold_name(before["name"]))
        rename_pair_of(change, entry)
        for field, old in before.items():
            if (new := getattr(entry, field)) != old and field in PERSONAL:
                change.log("entry.edited", entry, key=field)
            elif new != old:
                change.log("entry.changed", entry, key=field, before=str(old or ""), after=str(new or ""))
        place_latecomers(change, [entry.seated])
        change.refresh_phones_where(Q(pk=entry.pk) | Q(seats__game__seats__entry=entry.seated_id))
        change.refresh_standings()


def _as_far_as_its_own(entry: Entry, details: EntryDetails) -> EntryDetails:
    """A pair's names and factions follow its members', and a member has only what is one person's."""
    if entry.is_pair:
        return replace(details, name=entry.name, faction=entry.faction, email="")
    return replace(details, club=entry.club, flight=None, side=None) if entry.pair_id else details


def _require_not_leaving_own_game(change: Change, entry: Entry) -> None:
    """Stops staff from unlinking their own entry while it has an unfinished game.

    Otherwise an organiser could unlink it for a minute, and so pass every check on acting in their own game.
    """
    if change.by.among([entry]) and unfinished_games(entry).exists() and change.event.staff.count() > 1:
        raise Forbidden(
            _("You have a game as {player}. Change this once it has a result.").format(player=entry)
        )


def _check_table_is_free(event: Event, number: int) -> None:
    if keeper := event.entries.filter(fixed_table=number).first():
        raise Invalid(
            _("Table {number} is fixed for {player} already.").format(number=number, player=keeper),
            field="fixed_table",
        )
    if event.tables.filter(number=number, out_of_use=True).exists():
        raise Invalid(_("Table {number} is out of use.").format(number=number), field="fixed_table")


def _fill_in(entry: Entry, details: EntryDetails) -> None:
    entry.name, entry.club, faction = map(clean_name, (details.name, details.club, details.faction))
    if not is_readable(entry.name):
        raise Invalid(_("A name is needed, so that opponents can find this player."), field="name")
    spellings = {known.casefold(): known for known in entry.event.pack.factions}
    entry.faction = spellings.get(faction.casefold(), faction)
    entry.email, entry.flight = details.email.strip(), details.flight
    if entry.event.pack.pairing.sides:
        entry.side = details.side


def mark_paid(entry: Entry, *, paid: bool, by: Actor) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        if Entry.objects.filter(pk=entry.pk, has_paid=not paid).update(has_paid=paid):
            change.log("entry.paid" if paid else "entry.unpaid", entry)
            change.refresh_phones(entry)
