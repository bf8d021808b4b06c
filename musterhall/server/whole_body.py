"""Reads a request's whole body before a thread is given to it, so a stalled upload holds up nobody."""

import asyncio
import json
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


class WholeBody:
    def __init__(self, application: Application, *, most_bytes: int, patience: float) -> None:
        self._application = application
        self._most_bytes = most_bytes
        self._patience = patience

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        body, more = bytearray(), int(declared) <= self._most_bytes
        while more and len(body) <= self._most_bytes:
            try:
                message = await asyncio.wait_for(receive(), self._patience)
            except TimeoutError:
                return await _refuse(send, 408, "The upload stalled. Nothing was changed; send it again.")
            if message["type"] != "http.request":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
        if max(int(declared), len(body)) > self._most_bytes:
            return await _refuse(send, 413, f"A request can be {self._most_bytes / 2**20:g} MB at most.")
        if len(body) < int(declared):
            return await _refuse(send, 400, "The upload was cut short. Nothing was changed; send it again.")

        # Django reads no more than Content-Length, which a chunked request does not have.
        headers = [
            pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
        ]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]

        async def replay() -> Message:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        return await self._application(scope, replay, send)


async def _refuse(send: Send, status: int, detail: str) -> None:
    await send(
        {"type": "http.response.start", "status": status, "headers": [(b"content-type", b"application/json")]}
    )
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
