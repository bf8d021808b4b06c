"""Keeps the requests that pages make by themselves out of the way of those that a person is waiting for.

After a pairing or a restart, thousands of pages ask at once. Threads that run together pass the GIL back and
forth at every query, and a write among them holds its event's lock for as long as they all take.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from hall.live.streams import CONTENT_TYPE
from musterhall.server.asgi import Message

T = TypeVar("T")
LATE = 0.2  # of its patience; then a refresh stops giving way, or a run of writes would starve it
AN_ID = re.compile(r"[0-9a-f-]{36}")


class GivenUp(Exception):
    """The page has stopped waiting for this answer. Making it would only make the next one late too."""


class Turns:
    """Decides when each request begins. What a person has asked for begins at once.

    Refreshes and new streams go one at a time for each kind of page in an event. Players' own pages run
    ``most_refreshes`` at once, and so do all the others, which can be slow. A refresh also gives way to a
    write, for the first ``head_start`` seconds of that write.
    """

    def __init__(self, *, head_start: float, most_refreshes: int, patience: float) -> None:
        self._head_start, self._patience = head_start, patience
        self._lines = WeakValueDictionary[str, asyncio.Lock]()
        self._players_places = asyncio.Semaphore(most_refreshes)
        self._other_places = asyncio.Semaphore(most_refreshes)
        self._new_writes: set[asyncio.Future[Any]] = set()

    async def take(self, scope: Message, answer: Callable[[], Awaitable[T]]) -> T:
        if scope["method"] not in ("GET", "HEAD"):
            return await self._write(answer)
        sent = dict(scope["headers"])
        is_refresh = sent.get(b"x-live") not in (None, b"after-a-tap")
        if not (is_refresh or sent.get(b"accept") == CONTENT_TYPE.encode()):
            return await answer()
        arrived_at = monotonic()
        line = self._lines.setdefault(AN_ID.sub("", scope["path"]), asyncio.Lock())
        places = self._players_places if "/me/" in scope["path"] else self._other_places
        async with line, places if is_refresh else nullcontext():
            waited = monotonic() - arrived_at
            if waited > self._patience:
                raise GivenUp
            if is_refresh and self._new_writes and waited < LATE * self._patience:
                await asyncio.wait(self._new_writes, timeout=self._head_start)
            return await answer()

    async def _write(self, answer: Callable[[], Awaitable[T]]) -> T:
        writing = asyncio.ensure_future(answer())
        self._new_writes.add(writing)
        asyncio.get_running_loop().call_later(self._head_start, self._new_writes.remove, writing)
        return await writing
