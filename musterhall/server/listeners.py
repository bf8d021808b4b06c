"""The open streams of one event, and which of them each piece of news is for."""

import asyncio
from math import inf

from hall.live.polls import Watching
from hall.live.streams import Audience, Subscription, game_message, heartbeat, version_message
from tournament.queries.news import News, Versions

PHONES_A_SECOND = 250  # that fetch their own page, in the whole hall
CROWD_A_SECOND = 50  # that fetch one public page, from each process
LONGEST_SPREAD_SECONDS = 60


class Listener:
    """One open stream. It keeps only the latest of each kind of message, so a slow reader costs no more."""

    def __init__(self, subscription: Subscription) -> None:
        self.subscription = subscription
        self.version = subscription.version
        self.player_version = subscription.player.version if subscription.player else 0
        self.is_closed = False
        self._unsent: dict[str, bytes] = {}
        self._has_news = asyncio.Event()

    def tell(self, kind: str, message: bytes) -> None:
        self._unsent[kind] = message
        self._has_news.set()

    def tell_version(self, version: int, *, within: float = 0) -> None:
        self.version = version
        self.tell("version", version_message(version, within=within))

    def close(self) -> None:
        self.is_closed = True
        self._has_news.set()

    async def next_messages(self) -> bytes:
        await self._has_news.wait()
        self._has_news.clear()
        unsent, self._unsent = self._unsent, {}
        return b"".join(unsent.values())


class EventListeners:
    def __init__(self) -> None:
        self.all: set[Listener] = set()
        self.since: float = inf  # every listener has heard of the players' changes up to this version
        self._of_the_event: dict[tuple[Watching, Audience], set[Listener]] = {}
        self._crowd_told_at: dict[Watching, float] = {}

    def add(self, listener: Listener) -> None:
        self.all.add(listener)
        self._group_of(listener).add(listener)
        self.since = min(self.since, listener.subscription.event_version)

    def remove(self, listener: Listener) -> None:
        self.all.remove(listener)
        self._group_of(listener).remove(listener)

    def _group_of(self, listener: Listener) -> set[Listener]:
        wanted = listener.subscription
        return self._of_the_event.setdefault((wanted.watching, wanted.audience), set())

    def tell_players(self, news: News) -> None:
        """Tells each player whose page has changed. A link that no longer works loses its stream."""
        within = min(len(news.players) / PHONES_A_SECOND, LONGEST_SPREAD_SECONDS)
        for listener in self.all if news.players or news.has_everyone else ():
            wanted = listener.subscription
            if wanted.player is None or wanted.event_version >= news.versions.event:
                continue
            if (own := news.players.get(wanted.player.id)) is None:
                if news.has_everyone:
                    listener.close()
            elif own.key != wanted.player.key:
                listener.close()
            elif own.version > listener.player_version:
                listener.player_version = own.version
                if wanted.watching is Watching.ENTRY:
                    listener.tell_version(own.version, within=within)
                listener.tell("game", game_message(own.next_game))

    def tell_the_rest(self, versions: Versions, now: float) -> None:
        """Tells those who follow the event or its standings. A crowd is told no faster than it can fetch."""
        for (watching, audience), group in self._of_the_event.items():
            if watching is Watching.ENTRY:
                continue
            is_crowd = audience is Audience.CROWD
            within = min(len(group) / CROWD_A_SECOND, LONGEST_SPREAD_SECONDS) if is_crowd else 0
            if is_crowd and now < self._crowd_told_at.get(watching, -inf) + within:
                continue
            version = versions.event if watching is Watching.EVENT else versions.standings
            for listener in (each for each in group if each.version < version):
                listener.tell_version(version, within=within)
                if is_crowd:
                    self._crowd_told_at[watching] = now

    def beat(self, server_time: str) -> None:
        beats = {audience: heartbeat(audience, server_time) for audience in Audience}
        for listener in self.all:
            listener.tell("beat", beats[listener.subscription.audience])

    def close(self) -> None:
        for listener in self.all:
            listener.close()
