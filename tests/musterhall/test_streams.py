"""Holding streams open. What they are told is in tests/hall/live/test_streams.py."""

import asyncio

from hall.live.streams import Audience, Subscription
from hall.live.versions import Watching
from musterhall.server import watcher
from musterhall.server.streams import Streams
from tournament.queries.news import News, Versions


class Client:
    def __init__(self, streams):
        self.sent, self.heard = asyncio.Queue(), asyncio.Queue()
        self.served = asyncio.create_task(streams({}, self.sent.get, self.heard.put))


def test_one_stream_too_many_is_ended_and_one_that_leaves_makes_room(monkeypatch):
    monkeypatch.setattr(watcher, "LOOK_SECONDS", 0)
    news = {"type": "http.response.body", "body": b'data: {"version": 2}\n\n', "more_body": True}

    async def begin(scope, receive, send):
        return Subscription(1, 1, Watching.EVENT, 1, Audience.PROGRAM, None)

    async def read(since):
        return {1: News(Versions(2, 2), {}, has_everyone=False)}

    async def main():
        streams = Streams(begin, watcher.Watcher(read), most=1)
        first, second = Client(streams), Client(streams)
        assert await first.heard.get() == news
        assert await second.heard.get() == {"type": "http.response.body"}
        await first.sent.put({"type": "http.disconnect"})
        await first.served
        assert await Client(streams).heard.get() == news

    asyncio.run(asyncio.wait_for(main(), 20))
