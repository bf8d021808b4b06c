"""The pass that signs an installed app in, where it starts without the browser's cookies, as on an iPhone.

It stays in the app's start address, so it is not the player's key: it works once, for an hour, and not after
their link is replaced.
"""

from contextlib import suppress
from uuid import UUID

from django.core.signing import BadSignature, TimestampSigner

from tournament.keys import digest
from tournament.models import Entry, Event, UsedPass
from tournament.services.push import PASS_LASTS


def pass_for(person: Entry) -> str:
    return _signer(person).sign(person.pk.hex)


def holder_of(event: Event, token: str) -> Entry | None:
    """The player whom this pass would sign in."""
    with suppress(ValueError, BadSignature):
        if person := event.people.filter(pk=UUID(token.partition(".")[0])).first():
            _signer(person).unsign(token, max_age=PASS_LASTS)
            return None if UsedPass.objects.filter(digest=digest(token)).exists() else person
    return None


def _signer(person: Entry) -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"musterhall.pass.{person.key}")
