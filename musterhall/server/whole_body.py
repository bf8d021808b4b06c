"""Reads a request's whole body before a thread is given to it, so a stalled upload holds up nobody."""

import asyncio
from collections.abc import Mapping
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from hall.live.streams import Subscription
from musterhall.server.asgi import Application, Message, Receive, Send, refuse

IN_MEMORY = 256 * 1024  # a larger body waits on disk, however many are arriving at once


class WholeBody:
    def __init__(
        self, application: Application, *, most_bytes: int, most_without_files: int, patience: float
    ) -> None:
        self._application = application
        self._most_bytes = most_bytes
        self._most_without_files = most_without_files
        self._patience = patience

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> Subscription | None:
        sent = dict(scope["headers"])
        if scope["method"] == "GET" and not (b"content-length" in sent or b"transfer-encoding" in sent):
            return await self._application(scope, BytesIO(), send)
        with SpooledTemporaryFile(IN_MEMORY) as body:
            if fault := await self._fault_in_reading(sent, receive, body):
                await refuse(send, *fault)
                return None
            # Django reads no more than Content-Length, which a chunked request does not have.
            headers = [
                pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
            ]
            scope["headers"] = [*headers, (b"content-length", b"%d" % body.tell())]
            body.seek(0)
            return await self._application(scope, body, send)

    async def _fault_in_reading(
        self, sent: Mapping[bytes, bytes], receive: Receive, body: IO[bytes]
    ) -> tuple[int, str] | None:
        """Reads the request into ``body``. If that fails, it returns the status and the sentence."""
        declared = int(sent.get(b"content-length", b"0"))
        has_files = sent.get(b"content-type", b"").lower().startswith(b"multipart/")
        most = self._most_bytes if has_files else self._most_without_files
        try:
            is_whole = declared <= most and await self._read(receive, body, most)
        except TimeoutError:
            return 408, "The upload stalled. Nothing was changed; send it again."
        except OSError:
            return 503, "The server's disk is full. Nothing was changed."
        if max(declared, body.tell()) > most:
            what = "A request" if has_files else "A request with no file"
            return 413, f"{what} can be {most / 2**20:g} MB at most."
        if not is_whole or body.tell() < declared:
            return 400, "The upload was cut short. Nothing was changed; send it again."
        return None

    async def _read(self, receive: Receive, body: IO[bytes], most: int) -> bool:
        while body.tell() <= most:
            message = await asyncio.wait_for(receive(), self._patience)
            if message["type"] != "http.request":
                break
            body.write(message.get("body", b""))
            if not message.get("more_body"):
                return True
        return False
