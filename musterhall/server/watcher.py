"""Reads the versions of the events that have open streams, and passes on what has changed.

Each web process has one watcher, with one thread and one database connection however many are listening.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import inf
from time import monotonic

from django.db import Error as DatabaseError
from django.db import close_old_connections

from hall.live.streams import Subscription
from hall.web.middleware import time_stamp
from musterhall.server.listeners import EventListeners, Listener
from tournament.queries.news import News, news_since, versions_of

LOOK_SECONDS = 0.2
BEAT_SECONDS = 10  # live.js gives up on a stream that misses two

logger = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="watcher")


def read_news(since: Mapping[int, int]) -> dict[int, News]:
    """The news of each event since a version. An event that has been deleted is left out."""
    close_old_connections()
    return {
        pk: news_since(pk, since[pk], versions)
        if versions.event > since[pk]
        else News(versions, {}, has_everyone=False)
        for pk, versions in versions_of(since.keys()).items()
    }


async def _read_in_the_thread(since: Mapping[int, int]) -> dict[int, News]:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, read_news, since)


class Watcher:
    def __init__(
        self, read: Callable[[Mapping[int, int]], Awaitable[dict[int, News]]] = _read_in_the_thread
    ) -> None:
        self._read = read
        self._events: dict[int, EventListeners] = {}
        self._watching: asyncio.Task[None] | None = None
        self._beat_at = monotonic()

    def __len__(self) -> int:
        return sum(len(listeners.all) for listeners in self._events.values())

    @contextmanager
    def listening(self, subscription: Subscription) -> Iterator[Listener]:
        listener = Listener(subscription)
        listeners = self._events.setdefault(subscription.event_id, EventListeners())
        listeners.add(listener)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            yield listener
        finally:
            listeners.remove(listener)
            if not listeners.all:
                del self._events[subscription.event_id]

    async def _watch(self) -> None:
        self._beat_at = monotonic()
        while self._events:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self.look()
            except DatabaseError:
                continue  # with no heartbeat, so pages soon say that they may be out of date
            except Exception:
                logger.exception("The events' versions could not be read.")

    async def look(self) -> None:
        events = dict(self._events)
        asked = {pk: int(listeners.since) for pk, listeners in events.items()}
        for listeners in events.values():
            listeners.since = inf  # one who joins during the read lowers it again
        heard = asked
        try:
            found = await self._read(asked)
            heard = asked | {pk: news.versions.event for pk, news in found.items()}
        finally:
            for pk, listeners in events.items():
                listeners.since = min(listeners.since, heard[pk])
        now = monotonic()
        for pk, listeners in events.items():
            if pk not in found or heard[pk] < asked[pk]:  # deleted, or restored from a backup
                listeners.close()
            else:
                listeners.tell_players(found[pk])
                listeners.tell_the_rest(found[pk].versions, now)
        if now >= self._beat_at + BEAT_SECONDS:
            self._beat_at = now
            for listeners in events.values():
                listeners.beat(time_stamp())
