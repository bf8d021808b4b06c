"""Starts requests one at a time, and lets a write go ahead of reads that have only just arrived.

Threads that run together pass the GIL back and forth at every query. Each then takes as long as all of them,
and a write holds its event's lock for that long. A request that outlasts its turn goes on beside the next, so
a slow one holds up the rest for no more than a turn.
"""

import asyncio
from heapq import heappop, heappush
from itertools import count
from typing import IO

from hall.live.streams import Subscription
from musterhall.server.asgi import Application, Message, Send


class Turns:
    def __init__(self, application: Application, *, seconds: float, head_start: float) -> None:
        self._application = application
        self._seconds, self._head_start = seconds, head_start
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._turn: asyncio.Future[None] | None = None
        self._end_of_turn: asyncio.TimerHandle | None = None

    async def __call__(self, scope: Message, body: IO[bytes], send: Send) -> Subscription | None:
        loop = asyncio.get_running_loop()
        turn, is_write = loop.create_future(), scope["method"] not in ("GET", "HEAD")
        heappush(self._waiting, (loop.time() - is_write * self._head_start, next(self._arrivals), turn))
        if self._turn is None:
            self._call_next()
        try:
            await turn
            return await self._application(scope, body, send)
        finally:
            if self._turn is turn:
                self._call_next()

    def _call_next(self) -> None:
        if self._end_of_turn:
            self._end_of_turn.cancel()
        self._turn = None
        while self._waiting and self._turn is None:
            *_, turn = heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                self._turn = turn
                self._end_of_turn = turn.get_loop().call_later(self._seconds, self._call_next)
