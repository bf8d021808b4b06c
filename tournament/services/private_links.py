"""Replacing the private link that signs a player in."""

from django.utils.translation import gettext as _

from tournament.access import Actor, Duty
from tournament.errors import Conflict
from tournament.keys import digest, new_key
from tournament.models import Entry
from tournament.services.change import changing
from tournament.services.links import require_not_opponent
from tournament.services.players import replace_keys


def link_mark(entry: Entry) -> str:
    """A short hash that identifies the entry's current link without revealing it."""
    return digest(f"mark {entry.key}")[:12]


def replace_link(entry: Entry, *, by: Actor, was: str = "") -> None:
    """Gives a player a new private link. The old one stops working on every phone that holds it.

    ``was`` is the ``link_mark`` that the page showed. If the link has been replaced since, this is refused.
    """
    with changing(entry.event, by) as change:
        change.require(Duty.DESK)
        require_not_opponent(change, entry)
        entry.refresh_from_db()
        if was and was != link_mark(entry):
            raise Conflict(
                _("The link of {player} has been replaced since you opened this page, and stays.").format(
                    player=entry
                )
            )
        entry.key, entry.request_digest = new_key(), ""
        entry.save(update_fields=["key", "request_digest"])
        entry.push_subscriptions.all().delete()
        change.refresh_phones(entry)  # which ends the old link's streams
        if entry.player_id:
            replace_keys(entry.player_id)  # or their personal link would lead back in
        if entry.pair_id:  # repeating the pair's sign-up, or asking the partner, would give the new key
            Entry.objects.filter(pk=entry.pair_id).update(request_digest="")
            change.refresh_phones(entry)
        change.log("entry.link_replaced", entry)
