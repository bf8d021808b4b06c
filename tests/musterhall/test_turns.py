import asyncio
from uuid import uuid4

import pytest

from musterhall.server.turns import GivenUp, Turns

PAGE, REFRESH, STREAM = [], [(b"x-live", b"1")], [(b"accept", b"text/event-stream")]


class Server:
    """Its requests last until the test ends them."""

    def __init__(self, **limits):
        self._turns = Turns(**{"head_start": 60, "most_refreshes": 2, "patience": 60} | limits)
        self.begun, self._ends, self.tasks = [], {}, {}

    async def ask(self, name, headers, *, path=None, method="GET"):
        self._ends[name] = asyncio.get_running_loop().create_future()

        async def answer():
            self.begun.append(name)
            return await self._ends[name]

        scope = {"method": method, "path": path or name, "headers": headers}
        self.tasks[name] = asyncio.create_task(self._turns.take(scope, answer))
        await self._settle()

    async def end(self, name, fault=None):
        self._ends[name].set_exception(fault) if fault else self._ends[name].set_result(name)
        await self._settle()

    async def _settle(self):
        for _ in range(20):
            await asyncio.sleep(0)

    async def until_begun(self, name):
        async with asyncio.timeout(20):
            while name not in self.begun:
                await asyncio.sleep(0.001)


def test_refreshes_go_one_at_a_time_give_way_to_a_result_and_hold_up_nothing_else():
    async def play():
        server = Server()
        for name, headers in (("first", REFRESH), ("second", REFRESH), ("page", PAGE)):
            await server.ask(name, headers, path="/me/")
        await server.ask("result", REFRESH, method="POST")
        await server.ask("stream", STREAM)
        await server.ask("what a tap did", [(b"x-live", b"after-a-tap")], path="/me/")
        assert server.begun == ["first", "page", "result", "stream", "what a tap did"]
        await server.end("first")
        assert "second" not in server.begun
        await server.end("result")
        assert server.begun[-1] == "second"
        assert [server.tasks[name].result() for name in ("first", "result")] == ["first", "result"]

    asyncio.run(play())


def test_a_late_refresh_no_longer_gives_way():
    async def play():
        server = Server(patience=2.5)
        for name in ("first", "second"):
            await server.ask(name, REFRESH, path="/me/")
        await asyncio.sleep(0.51)
        await server.ask("result", PAGE, method="POST")
        await server.end("first")
        assert server.begun == ["first", "result", "second"]

    asyncio.run(play())


def test_slow_pages_never_take_every_thread_or_hold_up_a_players_own():
    async def play():
        server = Server(head_start=0.001)
        await server.ask("upload", PAGE, method="POST")
        for name in ("slow", "behind it"):
            await server.ask(name, REFRESH, path="/standings/")
        for name in ("other", "one too many"):
            await server.ask(name, REFRESH)
        await server.until_begun("other")
        await asyncio.sleep(0.02)
        assert sorted(server.begun) == ["other", "slow", "upload"]
        await server.ask("player", REFRESH, path="/e/open/me/")
        await server.until_begun("player")
        await server.end("other")
        await server.until_begun("one too many")
        await server.end("slow", fault=OSError())
        await server.until_begun("behind it")
        assert isinstance(server.tasks["slow"].exception(), OSError)

    asyncio.run(play())


def test_many_tables_score_cards_are_one_line_and_cannot_crowd_out_the_players_first_page():
    async def play():
        server = Server()
        for table in range(3):
            await server.ask(f"card {table}", REFRESH, path=f"/e/open/me/games/{uuid4()}/score/")
        await server.ask("now", REFRESH, path="/e/open/me/")
        assert server.begun == ["card 0", "now"]

    asyncio.run(play())


@pytest.mark.parametrize("headers", [REFRESH, STREAM])
def test_what_its_page_has_given_up_is_not_answered(headers):
    async def play():
        server = Server(patience=0.2)
        for name in ("first", "late"):
            await server.ask(name, headers, path="/me/")
        await asyncio.sleep(0.25)
        await server.end("first")
        assert isinstance(server.tasks["late"].exception(), GivenUp)
        await server.ask("fresh", headers, path="/me/")
        assert server.begun == ["first", "fresh"]

    asyncio.run(play())
