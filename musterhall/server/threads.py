"""Runs synchronous Django for an asynchronous server, with one hand-over to a thread for each request.

Django's own ASGI handler makes a thread and a database connection for each, and a general WSGI adapter
hands over four times, which costs more than a small page does.
"""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from time import monotonic
from typing import IO

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.db import connection
from django.http import FileResponse, HttpResponseBadRequest, HttpResponseBase

from hall.live.streams import StreamResponse, Subscription
from musterhall.server.asgi import Message, Send, refuse
from musterhall.server.turns import GivenUp, Turns

TRUSTED_SECONDS = 0.1  # less than a database takes to restart
PIECE_BYTES = 256 * 1024

Answer = tuple[Message, bytes | FileResponse, Subscription | None]


class DjangoThreads(BaseHandler):
    def __init__(self, threads: int, turns: Turns) -> None:
        self.load_middleware()
        self._turns = turns
        # The thread that was used last is used next: its connection is known to be sound, and is in the
        # cache.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="django"))
        self._local = threading.local()

    async def __call__(self, scope: Message, body: IO[bytes], send: Send) -> Subscription | None:
        try:
            start, content, subscription = await self._turns.take(scope, lambda: self._in_thread(scope, body))
        except GivenUp:
            await refuse(send, 503, "The server is busy. Ask again in a moment.")
            return None
        if isinstance(content, FileResponse):
            await _send_file(start, content, send)
        else:
            await send(start)
            await send({"type": "http.response.body", "body": content, "more_body": subscription is not None})
        return subscription

    async def _in_thread(self, scope: Message, body: IO[bytes]) -> Answer:
        thread = await self._idle.get()
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, self._answer, scope, body)
        finally:
            self._idle.put_nowait(thread)

    def _answer(self, scope: Message, body: IO[bytes]) -> Answer:
        request_started.send(sender=type(self), scope=scope)
        with self._skipping_health_checks():
            response = self._response_to(scope, body)
        cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
        headers = [(name.encode(), value.encode("latin1")) for name, value in (*response.items(), *cookies)]
        start = {"type": "http.response.start", "status": response.status_code, "headers": headers}
        if isinstance(response, FileResponse) and int(response.get("Content-Length", "0")) > PIECE_BYTES:
            response.block_size = PIECE_BYTES
            return start, response, None
        subscription = response.subscription if isinstance(response, StreamResponse) else None
        with closing(response):  # closing it ends the request
            return start, b"".join(response), subscription

    @contextmanager
    def _skipping_health_checks(self) -> Iterator[None]:
        """Skips Django's check of the connection if one passed a moment ago.

        It costs a round trip each request.
        """
        began = monotonic()
        is_trusted = began < getattr(self._local, "trusted_until", 0)
        connection.health_check_done = is_trusted
        yield
        if connection.health_check_done and not is_trusted:
            self._local.trusted_until = began + TRUSTED_SECONDS

    def _response_to(self, scope: Message, body: IO[bytes]) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body)
        except UnicodeDecodeError:
            return HttpResponseBadRequest("That address is not UTF-8.", content_type="text/plain")
        return self.get_response(request)


async def _send_file(start: Message, response: FileResponse, send: Send) -> None:
    """Streams a file as fast as the client reads it. A slow client holds none of Django's threads."""
    try:
        await send(start)
        pieces = iter(response)
        while piece := await asyncio.to_thread(next, pieces, b""):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        await asyncio.to_thread(response.close)
