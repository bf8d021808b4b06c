"""The open streams of one event, and which of them each piece of news is for."""

import asyncio
from collections.abc import Iterator
from math import inf
from uuid import UUID

from hall.live.streams import Audience, Subscription, game_message, heartbeat, version_message
from hall.live.versions import Watching
from tournament.queries.news import News, PlayerNews, Versions

PHONES_A_SECOND = 200  # that fetch their own page, in the whole hall; near what two cores can serve
CROWD_A_SECOND = 125  # that fetch one public page, from each process
CROWD_PAUSE = 5  # between messages to a crowd, in multiples of the time that it takes to fetch
LONGEST_SPREAD_SECONDS = 60


class Listener:
    """One open stream. It keeps only the latest of each kind of message, so a slow reader costs no more."""

    def __init__(self, subscription: Subscription) -> None:
        self.subscription = subscription
        self.version = subscription.version
        self._player_version = subscription.player.version if subscription.player else 0
        self.is_closed = False
        self._unsent: dict[str, bytes] = {}
        self._has_news = asyncio.Event()

    def tell(self, kind: str, message: bytes) -> None:
        self._unsent[kind] = message
        self._has_news.set()

    def tell_version(self, version: int, *, within: float = 0) -> None:
        self.version = version
        self.tell("version", version_message(version, within=within))

    def tell_own(self, news: PlayerNews | None, *, within: float) -> None:
        """A player who has been deleted, or whose link has been replaced, loses the stream."""
        assert self.subscription.player
        if news is None or news.key != self.subscription.player.key:
            self.close()
        elif news.version > self._player_version:
            self._player_version = news.version
            if self.subscription.watching is Watching.ENTRY:
                self.tell_version(news.version, within=within)
            self.tell("game", game_message(news.next_game))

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
        self._of_players: dict[UUID, set[Listener]] = {}
        self._crowd_told_at: dict[Watching, float] = {}

    def add(self, listener: Listener) -> None:
        self.all.add(listener)
        for group in self._groups_of(listener.subscription):
            group.add(listener)
        self.since = min(self.since, listener.subscription.event_version)

    def remove(self, listener: Listener) -> None:
        self.all.remove(listener)
        for group in self._groups_of(listener.subscription):
            group.remove(listener)

    def _groups_of(self, wanted: Subscription) -> Iterator[set[Listener]]:
        if wanted.player:
            yield self._of_players.setdefault(wanted.player.id, set())
        if wanted.watching is not Watching.ENTRY:
            yield self._of_the_event.setdefault((wanted.watching, wanted.audience), set())

    def tell_players(self, news: News) -> None:
        """Tells each player whose page has changed."""
        within = min(len(news.players) / PHONES_A_SECOND, LONGEST_SPREAD_SECONDS)
        for player_id in self._of_players if news.has_everyone else news.players:
            for listener in self._of_players.get(player_id, ()):
                if listener.subscription.event_version < news.versions.event:  # or it began after this read
                    listener.tell_own(news.players.get(player_id), within=within)

    def tell_the_rest(self, versions: Versions, now: float) -> None:
        """Tells those who follow the event or its standings. A large crowd is told less often."""
        for (watching, audience), group in self._of_the_event.items():
            is_crowd = audience is Audience.CROWD
            within = min(len(group) / CROWD_A_SECOND, LONGEST_SPREAD_SECONDS) if is_crowd else 0
            if is_crowd and now < self._crowd_told_at.get(watching, -inf) + CROWD_PAUSE * within:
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
