"""Making lasting players, and forgetting those of whom nothing is left."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Exists, ForeignKey, OuterRef, Q
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.errors import Conflict, Invalid
from tournament.keys import new_key
from tournament.models import Entry, Event, Player
from tournament.queries.players import find_player


def new_player(owner_id: int, name: str) -> Player:
    """A player who is not saved yet."""
    id_ = uuid4()
    return Player(id=id_, identity=id_, owner_id=owner_id, name=name)


def give_players(
    event: Event, entries: Iterable[Entry], *, by: Actor | None = None, sender: Entry | None = None
) -> None:
    """Makes a new player for each of these entries that has none. The caller saves the entries.

    ``by`` has just typed their addresses, and ``sender`` is signing themselves up. A personal link is mailed
    to a player's address, so that is taken only from the owner or the sender.
    """
    if event.owner_id is None:
        return
    made = []
    for entry in entries:
        if entry.player_id is None:
            entry.player = player = new_player(event.owner_id, entry.name)
            if entry is sender:
                player.first_entry = entry.pk
            if entry is sender or (by and by.is_staff and is_owner(by, event)):
                player.email = entry.email
            made.append(player)
    Player.objects.bulk_create(made)


def is_owner(by: Actor, event: Event) -> bool:
    return by.user is not None and by.user.pk == event.owner_id


def own_player(event: Event, player_id: UUID) -> Player:
    """The player with this id. Another organiser's is refused in the same words as one who does not exist."""
    if (player := find_player(pk=player_id, owner=event.owner_id)) is None:
        raise Invalid(_("This event's organiser has no such player."), field="player")
    return player


def require_free_to_enter(event: Event, player: Player) -> Player:
    """The player as they are now, held against merging and erasing until the transaction ends."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    player = own_player(event, player.pk)
    if event.people.filter(player=player).exists():
        raise Conflict(_("That player has an entry in this event already."))
    return player


def follow_entry(entry: Entry, *, old_address: str, by: Actor) -> None:
    """Gives a corrected name or address to the entry's player, if they have no other entry or result.

    The personal link is mailed to a player's address, so only their owner's word for a new one is taken.
    Other staff, and whoever holds the entry's link, only take the old one away.
    """
    if not entry.player_id or Entry.people.filter(player=entry.player_id).exclude(pk=entry.pk).exists():
        return
    player = Player.objects.filter(pk=entry.player_id, outside_results=None)
    player.update(name=entry.name)
    if entry.email != old_address:
        address = entry.email if is_owner(by, entry.event) else ""
        player.filter(email__in=(old_address, "")).update(email=address)


def replace_keys(player_id: UUID, *, address: str = "") -> None:
    """Ends a player's personal link, and those of any who were merged into them.

    Whoever held it could have changed the player's address, so that becomes ``address``.
    """
    for player in Player.objects.filter(Q(pk=player_id) | Q(merged_into=player_id)):
        email = address if player.pk == player_id else ""
        Player.objects.filter(pk=player.pk).update(key=new_key(), first_entry=None, email=email)


def links_to_players() -> list["ForeignKey[Any, Any]"]:
    """Every column that points to a player, found from the models so that a new one is never missed."""
    links = (relation.field for relation in Player._meta.related_objects)
    return [link for link in links if isinstance(link, ForeignKey) and link.model is not Player]


def forget_unused_players(ids: Collection[UUID | None]) -> None:
    """Deletes those of these players to whom nothing points any more."""
    unused = Player.objects.filter(merged_into=None)
    for link in links_to_players():
        unused = unused.filter(~Exists(link.model._base_manager.filter(**{link.name: OuterRef("pk")})))
    known = [id_ for id_ in ids if id_]
    for start in range(0, len(known), 500):
        unused.filter(pk__in=known[start : start + 500]).delete()
