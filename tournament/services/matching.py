"""An organiser saying who is who: bringing an event's entries in, and merging and splitting players."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, actor_in
from tournament.errors import Conflict, Invalid
from tournament.keys import new_key
from tournament.models import DifferentPeople, Entry, Event, LogLine, OutsideResult, Player, User
from tournament.queries.matching import entries_to_bring_in, known_players
from tournament.queries.players import entries_of_player, find_player
from tournament.services.accounts import lock_account
from tournament.services.change import changing, lock_event
from tournament.services.players import give_players, links_to_players, new_player, replace_keys


def bring_in(event: Event, *, by: Actor) -> int:
    """Makes a player for each entry that has none, and returns how many. Nobody is matched yet."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if event.owner_id is None or not (entries := entries_to_bring_in([event])):
            return 0
        give_players(event, entries)
        Entry._base_manager.bulk_update(entries, ["player"], batch_size=500)
        change.log("player.brought_in", players=len(entries))
        return len(entries)


def hold_players(owner: User, *ids: UUID) -> list[Player]:
    """The owner's players as they are now, locked with their events until the transaction ends.

    Events are locked first, as at sign-up.
    """
    lock_account(owner)  # so nobody else is merging them
    players = []
    for id_ in ids:
        if (player := find_player(pk=id_, owner=owner)) is None:
            raise Conflict(_("One of those players is no longer here. Reload the page."))
        players.append(player)
    for event in Event.objects.filter(entries__player__in=players).order_by("pk"):
        lock_event(event)
    held = Player.objects.select_for_update(no_key=True).in_bulk([player.pk for player in players])
    return [held.get(player.pk, player) for player in players]


def require_as_shown(owner: User, marks: Mapping[UUID, str]) -> None:
    """Holds these players, and refuses if any has other events than when a page showed its ``mark``."""
    now = {one.player.pk: one.mark for one in known_players(owner, hold_players(owner, *marks))}
    if any(mark and mark != now.get(id_) for id_, mark in marks.items()):
        raise Conflict(
            _("Nothing was done, since a player's events changed while the page was open. Check them again.")
        )


def require_on_staff(player: Player, owner: User) -> None:
    """For whatever could give the owner a player's link, which opens each of their entries."""
    for event in Event.objects.filter(entries__player=player):
        if not actor_in(event, user=owner).can(Duty.DESK):
            sentence = _("Their link opens their page in {event}, and you are no longer on its staff.")
            raise Conflict(sentence.format(event=event))


@transaction.atomic
def merge_players(kept_id: UUID, gone_id: UUID, *, owner: User) -> Player:
    """Makes two players one, with everything that points to either."""
    kept, gone = hold_players(owner, kept_id, gone_id)
    if kept == gone:
        return kept
    if both := Event.objects.filter(entries__player=kept).filter(entries__player=gone).first():
        sentence = _(
            "{one} and {other} both have an entry in {event}. If one is a duplicate, delete it first."
        )
        raise Conflict(sentence.format(one=kept, other=gone, event=both))
    for player in (kept, gone):
        require_on_staff(player, owner)
    address = _end_unproven_links(kept, gone, owner)
    moved = list(entries_of_player(gone).select_related("event"))
    try:
        with transaction.atomic():
            for link in links_to_players():
                link.model._base_manager.filter(**{link.name: gone}).update(**{link.name: kept})
    except IntegrityError:
        sentence = _("{one} and {other} both have a result in the same event, so they cannot be one person.")
        raise Conflict(sentence.format(one=kept, other=gone)) from None
    kept.email, kept.is_public = address, kept.is_public and gone.is_public
    kept.save(update_fields=["email", "is_public"])
    gone.merged.update(merged_into=kept)
    Player.objects.filter(pk=gone.pk).update(merged_into=kept, name="", email="", is_public=False)
    _log("player.merged", moved, owner)
    return kept


def _end_unproven_links(kept: Player, gone: Player, owner: User) -> str:
    """Ends either's link that has no claim to the other's entries, and returns the address that is left.

    Anyone can sign up under another's name. Only having come to an event shows who holds the link.
    """
    known = {one.player: one for one in known_players(owner, [kept, gone])}
    addresses = []
    for player, other in ((kept, gone), (gone, kept)):
        is_proven = known[player].has_come or not known[other].has_entries
        if not is_proven:
            replace_keys(player.pk)
        if is_proven or player.email.lower() == other.email.lower():
            addresses.append(player.email)
    return next(filter(None, addresses), "")


@transaction.atomic
def tell_players_apart(one_id: UUID, other_id: UUID, *, owner: User) -> None:
    one, other = sorted(hold_players(owner, one_id, other_id), key=lambda player: player.pk)
    if one == other:
        raise Conflict(_("{player} has been merged since. Split them on their page.").format(player=one))
    DifferentPeople.objects.get_or_create(one=one, other=other)


@transaction.atomic
def split_player(player_id: UUID, ticked: Collection[str], *, owner: User) -> Player:
    """Gives the entries and imported results with these ids to a new player, and returns that one.

    Nothing says which of the two people holds which link or gave the address. So both start again, with a new
    link, no address, a private history and the name of their own latest entry.
    """
    (player,) = hold_players(owner, player_id)
    held: list[Entry | OutsideResult] = [
        *entries_of_player(player).select_related("event").order_by("-created_at"),
        *player.outside_results.order_by("-pk"),
    ]
    going = [one for one in held if str(one.pk) in ticked]
    staying = [one for one in held if str(one.pk) not in ticked]
    if len(going) != len(set(ticked)):
        raise Conflict(_("One of those events is no longer this player's. Reload the page."))
    if not (going and staying):
        raise Invalid(_("Tick the other person's events, and leave at least one unticked."))
    end_links(player, owner=owner)
    other = new_player(owner.pk, going[0].name)
    other.save()
    for one in going:
        one.player = other
        one.save(update_fields=["player"])
    Player.objects.filter(pk=player.pk).update(name=staying[0].name, is_public=False)
    player.merged.all().delete()
    tell_players_apart(player.pk, other.pk, owner=owner)
    _log("player.split", [one for one in going if isinstance(one, Entry)], owner)
    return other


def end_links(player: Player, *, owner: User | None = None, address: str = "") -> None:
    """Ends a held player's personal link, and the link of each entry that a phone has got through it.

    It is the ``owner`` who does so, or else the player.
    """
    replace_keys(player.pk, address=address)
    for entry in entries_of_player(player).select_related("event"):
        lines = LogLine.objects.filter(event=entry.event, action__in=("player.opened", "entry.link_replaced"))
        logged = lines.order_by("pk").values_list("action", "entry_ids")
        if [action for action, ids in logged if str(entry.pk) in ids][-1:] == ["player.opened"]:
            by = actor_in(entry.event, user=owner) if owner else Actor(entry=entry)
            with changing(entry.event, by) as change:
                Entry.people.filter(pk=entry.pk).update(key=new_key())
                Entry.objects.filter(pk=entry.seated_id).update(request_digest="")
                entry.push_subscriptions.all().delete()
                change.log("entry.link_replaced", entry)
                change.refresh_phones(entry)


def _log(action: str, entries: Iterable[Entry], owner: User) -> None:
    for entry in entries:
        with changing(entry.event, actor_in(entry.event, user=owner)) as change:
            change.log(action, entry)
