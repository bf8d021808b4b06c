"""Publishing rounds, from a page or from the API."""

from collections.abc import Mapping

from pairing.services.drafts import publish_rounds
from tournament.access import Actor
from tournament.models import Event


def publish(event: Event, missions: Mapping[int, str | None], *, by: Actor, with_clock: bool = False) -> None:
    publish_rounds(event, missions, by=by, with_clock=with_clock)
