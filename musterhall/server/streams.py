"""Keeps open the streams that views have begun, and sends each its news."""

import asyncio

from musterhall.server.asgi import Message, Receive, Send, StreamingServer
from musterhall.server.watcher import Watcher


class Streams:
    def __init__(self, application: StreamingServer, watcher: Watcher, *, most: int) -> None:
        self._application, self._watcher, self._most = application, watcher, most

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (subscription := await self._application(scope, receive, send)) is None:
            return
        # One too many ends after its first message. Its page then asks again, every few seconds.
        if len(self._watcher) < self._most:
            with self._watcher.listening(subscription) as listener:
                leaving = asyncio.create_task(_until_gone(receive))
                leaving.add_done_callback(lambda _: listener.close())
                try:
                    while (messages := await listener.next_messages()) and not listener.is_closed:
                        await send({"type": "http.response.body", "body": messages, "more_body": True})
                    if leaving.done():
                        return
                finally:
                    leaving.cancel()
        await send({"type": "http.response.body"})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
