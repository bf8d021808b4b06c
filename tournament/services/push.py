"""Turning Web Push on and off for one browser. It is the player's own affair, so nothing is logged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.errors import Forbidden
from tournament.keys import digest
from tournament.models import Entry, PushSubscription, UsedPass
from tournament.services.change import lock_event

PASS_LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class PushAddress:
    """What a browser gives out so that it can be sent messages."""

    endpoint: str
    public_key: str
    secret: str


@transaction.atomic
def subscribe(
    person: Entry, address: PushAddress, topics: Sequence[str], *, known: Mapping[str, bool]
) -> PushSubscription:
    """Stores a browser's subscription, or changes its topics. Past the limit, the player's oldest goes.

    ``known`` is what their page shows already, which a new subscription is not sent.
    """
    lock_event(person.event)
    if not Entry.people.filter(pk=person.pk, key=person.key).exists():
        raise Forbidden(_("Your link has just been replaced. Open the new one."))
    same_browser = PushSubscription.objects.filter(entry__event=person.event, endpoint=address.endpoint)
    same_browser.exclude(entry=person).delete()
    given = {"public_key": address.public_key, "secret": address.secret, "topics": list(topics)}
    subscription, _is_new = person.push_subscriptions.update_or_create(
        endpoint=address.endpoint,
        defaults=given,
        create_defaults=given | {"service": urlsplit(address.endpoint).netloc, "known": dict(known)},
    )
    for oldest in person.push_subscriptions.order_by("-created_at")[PushSubscription.MOST_OF_A_PLAYER :]:
        oldest.delete()
    return subscription


def use_pass(token: str) -> bool:
    """Uses up a pass whose signature has been checked, and returns whether it was still unused."""
    UsedPass.objects.filter(used_at__lt=timezone.now() - 2 * PASS_LASTS).delete()
    return UsedPass.objects.get_or_create(digest=digest(token))[1]
