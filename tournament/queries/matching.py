"""Which players may be the same person, and which entries have no player yet."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models.functions import Coalesce

from rulepacks.words import unaccented
from tournament.keys import digest
from tournament.models import DifferentPeople, Entry, Event, LogLine, OutsideResult, Player, User
from tournament.queries.players import players_of

_NEAREST = 20  # earlier players that each is compared with, so that a crowd with one name stays quick


@dataclass(eq=False)
class Known:
    """A player, with what their owner needs to tell who they are."""

    player: Player
    address: str  # their own, or else that of their latest entry that has one
    # The names of their events, the latest entry's first. The key is an id, or a season and a name in it.
    events: dict[int | tuple[int, str], str] = field(default_factory=dict)
    held: list[str] = field(default_factory=list)  # the ids of their entries and imported results
    has_entries: bool = False
    has_come: bool = False  # they were checked in at an event that has finished

    @property
    def latest_event(self) -> str:
        return next(iter(self.events.values()), "")

    @property
    def mark(self) -> str:
        """A form sends it back, so as not to act on someone who has been merged or split since."""
        return digest(" ".join(sorted(self.held)))[:12]

    @property
    def as_shown(self) -> str:
        return f"{self.player.pk}:{self.mark}"


@dataclass(frozen=True)
class Suggestion:
    earlier: Known
    later: Known
    same_name: bool
    same_address: bool

    @property
    def is_likely(self) -> bool:
        """A family shares an address, and strangers share a name. Few share both."""
        return self.same_name and self.same_address

    @property
    def is_ticked(self) -> bool:
        """Anyone can type another's name and address at sign-up, and a merge would give them their links."""
        return self.is_likely and self.earlier.has_come and self.later.has_come


def known_players(owner: User, only: Collection[Player] | None = None) -> list[Known]:
    """The organiser's players, the earliest first, in three queries."""
    players = players_of(owner)
    if only is not None:
        players = players.filter(pk__in=[player.pk for player in only])
    known = {player.pk: Known(player, player.email) for player in players.order_by("created_at", "pk")}
    entries = Entry._base_manager.filter(player__in=players).order_by("-created_at")
    columns = ("player", "pk", "event", "event__name", "event__state", "email", "checked_in")
    for player, pk, event, name, state, address, checked_in in entries.values_list(*columns):
        if one := known.get(player):
            one.events[event], one.address, one.has_entries = name, one.address or address, True
            one.has_come |= checked_in and state == Event.State.FINISHED
            one.held.append(str(pk))
    results = OutsideResult.objects.filter(player__in=players).order_by("-pk")
    for player, number, season, name in results.values_list("player", "pk", "season", "event_name"):
        if one := known.get(player):
            one.events[season, name] = name
            one.held.append(str(number))
    return list(known.values())


def told_apart(owner: User) -> set[frozenset[UUID]]:
    """The pairs that the owner has said are two people, as they stand after any merges."""
    pairs = DifferentPeople.objects.filter(one__owner=owner).values_list(
        Coalesce("one__merged_into", "one"), Coalesce("other__merged_into", "other")
    )
    return set(map(frozenset, pairs))


def suggestions(players: Sequence[Known], apart: Collection[frozenset[UUID]] = ()) -> list[Suggestion]:
    """For each player, the earlier one who is most like them, if any is. The likely ones come first."""
    return sorted(_suggested(players, apart), key=lambda one: not one.is_likely)


def _suggested(players: Sequence[Known], apart: Collection[frozenset[UUID]]) -> Iterator[Suggestion]:
    by_name: dict[str, list[Known]] = defaultdict(list)
    by_address: dict[str, list[Known]] = defaultdict(list)
    for later in players:
        named = by_name[words_of(later.player.name)]
        addressed = by_address[later.address.lower()] if later.address else []
        names, addresses = named[:_NEAREST], addressed[:_NEAREST]
        found = [
            Suggestion(earlier, later, earlier in names, earlier in addresses)
            for earlier in (*addresses, *names)
            if earlier.events.keys().isdisjoint(later.events)
            if frozenset((earlier.player.pk, later.player.pk)) not in apart
        ]
        if found:
            yield max(found, key=lambda one: one.is_likely)
        named.append(later)
        addressed.append(later)


def words_of(name: str) -> str:
    """The same for "Müller, Jo" as for "jo muller"."""
    return " ".join(sorted(re.findall(r"\w+", unaccented(name)))) or name


def entries_to_bring_in(events: Iterable[Event]) -> list[Entry]:
    """The entries that are older than lasting players. An erased entry never gets one."""
    lines = LogLine.objects.filter(event__in=events, action="entry.erased")
    erased = {id_ for ids in lines.values_list("entry_ids", flat=True) for id_ in ids}
    entries = Entry.people.filter(event__in=events, player=None)
    return [entry for entry in entries if str(entry.pk) not in erased]
