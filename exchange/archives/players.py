"""The lasting players of an imported event."""

from typing import Any
from uuid import UUID, uuid4

from tournament.models import Entry, Player, User
from tournament.queries.players import entries_of_player, find_player


def player_for(entry: Entry, identity: Any, importer: User) -> Player | None:
    """The importer's player with this identity, made from the entry if they have none.

    Only the importer's own players are looked at, so an archive cannot reach anyone else's, and it changes
    nothing about one that it finds. Nobody knows who typed an entry's address, so the player gets none.
    """
    if identity is None:
        return None
    identity = UUID(identity)
    if known := find_player(owner=importer, identity=identity):
        # Two of the archive's players may have been merged here since it was written.
        return None if entries_of_player(known).filter(event=entry.event_id).exists() else known
    id_ = uuid4() if Player.objects.filter(pk=identity).exists() else identity
    return Player.objects.create(id=id_, identity=identity, owner=importer, name=entry.name)
