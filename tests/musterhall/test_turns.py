import asyncio
from contextlib import suppress

from musterhall.server.turns import Turns


def served(names, *, seconds=60, head_start=60, gives_up=""):
    """What began and ended, in order. "slow" ends only when "last" has begun."""
    happened, last_began = [], asyncio.Event()

    async def application(scope, body, send):
        name = scope["name"]
        happened.append(name)
        if name == "last":
            last_began.set()
        await (last_began.wait() if name == "slow" else asyncio.sleep(0.001))
        happened.append(f"/{name}")
        if name == "broken":
            raise OSError

    async def ask(turns, name):
        with suppress(OSError):
            await turns({"name": name, "method": "POST" if name == "result" else "GET"}, None, None)

    async def main():
        turns = Turns(application, seconds=seconds, head_start=head_start)
        tasks = {name: asyncio.create_task(ask(turns, name)) for name in names}
        await asyncio.sleep(0)
        if gives_up:
            tasks[gives_up].cancel()
        await asyncio.wait(tasks.values(), timeout=20)
        return " ".join(happened)

    return asyncio.run(main())


def test_requests_go_one_at_a_time_and_a_result_goes_ahead_of_those_waiting():
    assert served(["a", "b", "result"]) == "a /a result /result b /b"


def test_a_page_that_has_waited_longer_than_the_head_start_keeps_its_place():
    assert served(["a", "b", "result"], head_start=0) == "a /a b /b result /result"


def test_a_slow_request_goes_on_beside_the_next():
    assert served(["slow", "last"], seconds=0.01) == "slow last /slow /last"


def test_the_turn_passes_on_from_one_that_fails_and_over_one_that_gave_up():
    assert served(["broken", "gone", "b"], gives_up="gone") == "broken /broken b /b"
