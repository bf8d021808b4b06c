import asyncio
from time import monotonic

from musterhall.server.poll_queue import PollQueue


def answers(requests, *, patience, **scope):
    """In the order they were given. Each request is a name, and those that begin with "poll" are polls."""
    given = []

    async def application(scope, receive, send):
        await asyncio.sleep(0.05)
        await send({"status": 200})

    async def ask(queue, name):
        async def send(message):
            if "status" in message:
                given.append((name, message["status"]))

        headers = [(b"x-live", b"1")] if name.startswith("poll") else []
        path = "/e/open/me/" if name.endswith("phone") else "/e/me/standings/"
        await queue({"headers": headers, "path": path, **scope}, None, send)

    async def everyone():
        queue = PollQueue(application, at_once=1, patience=patience)
        await asyncio.gather(*(ask(queue, name) for name in requests))

    asyncio.run(everyone())
    return given


def test_a_result_goes_ahead_of_the_polls_that_are_waiting():
    assert answers(["poll 1", "poll 2", "result"], patience=60) == [
        ("poll 1", 200),
        ("result", 200),
        ("poll 2", 200),
    ]


def test_a_players_poll_is_not_behind_those_of_the_standings():
    given = answers(["poll 1", "poll 2", "poll of a phone"], patience=60)
    assert [name for name, _ in given] == ["poll 1", "poll of a phone", "poll 2"]


def test_a_poll_that_has_waited_too_long_costs_nothing():
    assert answers(["poll 1", "poll 2"], patience=0.04) == [("poll 1", 200), ("poll 2", 503)]
    assert answers(["poll"], patience=9, arrived=monotonic() - 10) == [("poll", 503)]
