"""The yardstick for the hall: one Granian process that does nothing but hold streams and tell them all."""

import asyncio
import subprocess
import sys
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.hall_http import Connection, Stream
from tests.support.processes import ROOT, free_port, is_listening, stop, wait_until

RUNS = 5
MESSAGE = b'data: {"version": 1234, "table": 1234, "opponent": "Player 1234"}\n\n'

_streams: list[Any] = []


async def application(scope: Any, receive: Any, send: Any) -> None:
    message = {"type": "http.response.body", "body": MESSAGE, "more_body": True}
    if scope["path"] == "/tell":
        for stream in _streams:
            await stream(message)
        await send({"type": "http.response.start", "status": 204, "headers": []})
        await send({"type": "http.response.body"})
    else:
        headers = [(b"content-type", b"text/event-stream")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send(message)
        _streams.append(send)
        while (await receive())["type"] != "http.disconnect":
            pass


async def bare_broadcast_seconds(streams: int) -> float:
    """The median time from asking for a broadcast until the last stream has it."""
    port, room = free_port(), str(streams + 128)
    options = ["--port", str(port), "--backlog", room, "--backpressure", room, "--workers-kill-timeout", "1"]
    command = [sys.executable, "-m", "granian", "--interface", "asginl", "--no-log", *options]
    server = subprocess.Popen([*command, f"{__name__}:application"], cwd=ROOT)
    connection, heard, everyone = Connection(port), 0, asyncio.Event()

    def hear(name: str, data: object) -> None:
        nonlocal heard
        heard += 1
        if heard % streams == 0:
            everyone.set()

    try:
        wait_until(lambda: is_listening(port), "the bare server")
        listening = [asyncio.create_task(Stream(hear).listen(connection, "/")) for _ in range(streams)]
        runs = []
        async with asyncio.timeout(60):
            await everyone.wait()
            for _ in range(RUNS):
                await asyncio.sleep(0.5)
                everyone.clear()
                began = perf_counter()
                await asyncio.gather(connection.ask("/tell"), everyone.wait())
                runs.append(perf_counter() - began)
        for task in listening:
            task.cancel()
        await asyncio.wait(listening)
        return median(runs)
    finally:
        connection.close()
        stop(server)
