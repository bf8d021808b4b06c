"""Types and a helper shared by the ASGI wrappers around Django."""

import json
from collections.abc import Awaitable, Callable, MutableMapping
from typing import IO, Any

from hall.live.streams import Subscription

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Server = Callable[[Message, Receive, Send], Awaitable[None]]
# These two return a subscription if they have begun a stream, and leave that response unfinished.
StreamingServer = Callable[[Message, Receive, Send], Awaitable[Subscription | None]]
Application = Callable[[Message, IO[bytes], Send], Awaitable[Subscription | None]]  # is given the whole body


async def refuse(send: Send, status: int, detail: str) -> None:
    body = json.dumps({"detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    headers.append((b"connection", b"close"))  # or the rest of the request would be taken for the next
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
