"""A lasting player's personal link, and the details that they keep under it."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from tournament.access import Actor, actor_in
from tournament.addresses import address_digest, can_be_mailed
from tournament.errors import Conflict, Invalid, NotFound
from tournament.models import Entry, Event, Mail, Player, User
from tournament.names import clean_name, is_readable
from tournament.queries.players import entries_of_player, players_with_address
from tournament.services.allowances import PERSONAL_LINKS
from tournament.services.change import changing
from tournament.services.links import show_link
from tournament.services.matching import end_links, hold_players, require_on_staff


@transaction.atomic
def change_player(player: Player, *, name: str, email: str, is_public: bool) -> None:
    """For the player themselves."""
    _hold_own(player)
    Player.objects.filter(pk=player.pk).update(name=_readable(name), email=email, is_public=is_public)


@transaction.atomic
def replace_own_link(player: Player) -> Player:
    """Returns the player with their new key."""
    end_links(player, address=_hold_own(player).email)
    return Player.objects.get(pk=player.pk)


@transaction.atomic
def open_entry(player: Player, slug: str) -> Entry:
    """The player's entry in this event, for a phone that has their personal link. ``end_links`` undoes it."""
    entries = entries_of_player(_hold_own(player)).select_related("event")
    if (entry := next((one for one in entries if one.event.slug == slug), None)) is None:
        raise NotFound(Entry)
    with changing(entry.event, Actor(entry=entry)) as change:
        change.log("player.opened", entry)
    return entry


def _hold_own(player: Player) -> Player:
    """Refuses if the link by which the player was found has been ended since."""
    (now,) = hold_players(player.owner, player.pk)
    if now.key != player.key:
        raise Conflict(_("The organiser has just changed this player. Reload the page."))
    return now


def _readable(name: str) -> str:
    if not is_readable(name := clean_name(name)):
        raise Invalid(_("A name is needed."), field="name")
    return name


@transaction.atomic
def correct_player(player_id: UUID, *, name: str, email: str, owner: User) -> None:
    """For the organiser. A new address can be mailed the link, so it counts as showing that."""
    (player,) = hold_players(owner, player_id)
    if email and email != player.email:
        show_personal_link(player.pk, owner=owner)
    Player.objects.filter(pk=player.pk).update(name=_readable(name), email=email)


@transaction.atomic
def show_personal_link(player_id: UUID, *, owner: User) -> Player:
    """Lets the organiser see a personal link. It opens the player's entries, so the desk's rules apply."""
    (player,) = hold_players(owner, player_id)
    require_on_staff(player, owner)
    for entry in entries_of_player(player).exclude(event__state=Event.State.FINISHED).select_related("event"):
        show_link(entry, by=actor_in(entry.event, user=owner))
    return player


@transaction.atomic
def mail_personal_links(address: str) -> None:
    """Queues one mail with the link of each player who has this address. Nobody is told if there is none."""
    if not (settings.SENDS_MAIL and can_be_mailed(address)):
        return
    if (player := next(iter(players_with_address(address)), None)) is None:
        return
    is_waiting = Mail.objects.filter(player=player, state__in=Mail.ACTIVE).exists()
    if not is_waiting and PERSONAL_LINKS.spend(address):
        Mail.objects.create(kind=Mail.Kind.PERSONAL, player=player, digest=address_digest(player.email))
