"""The lasting players of an imported event."""

from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef, Subquery

from tournament.models import Entry, Event, Player, User


def unsaved_player(entry: Entry, identity: UUID, stand_in: User) -> Player:
    """The entry's player, until the hand-over. Nobody knows who typed its address, so they get none."""
    id_ = uuid4() if Player.objects.filter(pk=identity).exists() else identity
    return Player(id=id_, identity=identity, owner=stand_in, name=entry.name)


def hand_players_over(event: Event, stand_in: User, importer: User) -> None:
    """Gives each entry the importer's player with its identity. Those that the importer lacks become theirs.

    Only the importer's own players are looked at, so an archive cannot reach anyone else's, and it changes
    nothing about one that it finds.
    """
    entries, arriving = Entry.with_members.filter(event=event), Player.objects.filter(owner=stand_in)
    known = Player.objects.filter(owner=importer, identity=OuterRef("identity"))
    found = Player.objects.filter(pk=OuterRef("player")).annotate(known=Subquery(known.values("pk")))
    entries.filter(Exists(found.filter(known__isnull=False))).update(player=Subquery(found.values("known")))
    merged = entries.filter(player__merged_into__isnull=False).order_by("pk")
    for entry_id, kept in merged.values_list("pk", "player__merged_into"):
        # Two of the archive's players may have been merged here since it was written.
        entries.filter(pk=entry_id).update(player=None if entries.filter(player=kept).exists() else kept)
    arriving.filter(~Exists(known)).update(owner=importer)
