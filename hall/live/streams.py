"""A stream of server-sent events, as a view begins it.

The view decides who is listening to what, and answers with the first message. The server then keeps the
connection open, with no thread, and sends the rest (``musterhall/server/streams.py``).
"""

import json
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from django.http import StreamingHttpResponse

from hall.live.versions import Watching, version_of
from tournament.models import Entry, Event
from tournament.queries.news import NextGame, next_game_of

CONTENT_TYPE = "text/event-stream"


class Audience(Enum):
    PROGRAM = auto()
    PAGE = auto()  # a player's own, one of staff, or the projector
    CROWD = auto()  # a public page, which any number may have open


@dataclass(frozen=True, slots=True)
class Player:
    id: UUID
    key: str
    version: int


@dataclass(frozen=True, slots=True)
class Subscription:
    """Who is listening to what, and the versions at which they began."""

    event_id: int
    event_version: int
    watching: Watching
    version: int
    audience: Audience
    player: Player | None


class StreamResponse(StreamingHttpResponse):
    def __init__(
        self, event: Event, watching: Watching, audience: Audience, person: Entry | None = None
    ) -> None:
        version = version_of(watching, event, person)
        first = version_message(version) + (game_message(next_game_of(person)) if person else b"")
        # The second header keeps nginx from holding messages back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__([first], content_type=CONTENT_TYPE, headers=headers)
        player = Player(person.pk, person.key, person.version) if person else None
        self.subscription = Subscription(event.pk, event.version, watching, version, audience, player)


def version_message(version: int, *, within: float = 0) -> bytes:
    """``within`` asks a page to refresh at a random moment of so many seconds, as many others were told."""
    spread = {"within": round(1000 * within)} if within else {}
    return f"data: {json.dumps({'version': version} | spread)}\n\n".encode()


def game_message(game: NextGame | None) -> bytes:
    return f"event: game\ndata: {json.dumps(game and game._asdict(), default=str)}\n\n".encode()


def heartbeat(audience: Audience, server_time: str) -> bytes:
    """A comment keeps proxies from closing a stream. A page cannot hear one, and so gets the time."""
    return b": open\n\n" if audience is Audience.PROGRAM else f"event: time\ndata: {server_time}\n\n".encode()
