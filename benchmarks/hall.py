"""Plays an event of 200 phones and one of 5,000 against ``musterhall serve``, on Linux's loopback.

``python benchmarks/hall.py [laptop] [hosted]``. Exits with 1 if a target is missed.
"""

import asyncio
import gc
import resource
import sys
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

if not __package__:  # run as a script, this file would be found in place of the hall package
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from benchmarks.hall_broadcast import bare_broadcast_seconds
from benchmarks.hall_http import GIVE_UP_SECONDS
from benchmarks.hall_meters import megabytes, share_of_a_core
from benchmarks.hall_round import Hall, Pairing, Rush
from benchmarks.hall_screens import Room
from tests.support.processes import Installation, stop
from tests.support.services import Postgres, Redis

SMALL, SMALL_RUSH_SECONDS = 200, 30
LARGE, LARGE_RUSH_SECONDS = 5000, 180
IDLE_SECONDS = 20
RESTART_TABLES, RESTART_RUSH_SECONDS, RESTART_AFTER_SECONDS = 400, 30, 5


class Server:
    """``musterhall serve`` with two web processes, and its peak memory."""

    def __init__(self, installation: Any) -> None:
        self._installation, self.peak_megabytes, self.stopped_at = installation, 0.0, 0.0
        self._start()

    def _start(self) -> None:
        self._process = self._installation.serve("serve", "--processes", "2")

    def restart(self) -> None:
        stop(self._process)
        self.stopped_at = perf_counter()
        self._start()

    async def watch_memory(self) -> None:
        while True:
            used = await asyncio.to_thread(megabytes, self._process.pid)
            self.peak_megabytes = max(self.peak_megabytes, used)
            await asyncio.sleep(2)


@dataclass(frozen=True)
class Figures:
    small_pairing: Pairing
    small_rush: Rush
    bare_seconds: float
    idle_share: float
    pairing: Pairing
    rush: Rush
    restart: Rush
    seconds_to_reconnect: float
    megabytes: float


@asynccontextmanager
async def hall_of(mode: str, players: int) -> AsyncIterator[tuple[Hall, Server]]:
    """A new installation, with round 1 played and every page open."""
    with ExitStack() as stack:
        folder, environment = Path(stack.enter_context(TemporaryDirectory())), {}
        if mode == "hosted":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            environment = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        installation = stack.enter_context(closing(Installation(folder, **environment)))
        token = installation.organiser_token()
        if mode == "hosted":
            installation.start("worker", "--concurrency", "1")
            installation.start("sweeper")
        server = Server(installation)
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(server.watch_memory())
            hall = Hall(Room(tasks, Random(players)), installation, token, players)
            hall.settle_first_round()
            opening = await hall.open_every_page()
            assert not opening.failures, opening.failures
            gc.freeze()  # or the phones' own garbage collection would be timed
            yield hall, server
            hall.close_every_page()
            watching.cancel()


async def play_a_round(hall: Hall, rush_seconds: float) -> tuple[Pairing, Rush]:
    pairing = await hall.publish()
    await hall.play_the_games()
    return pairing, await hall.rush(rush_seconds)


async def measure(mode: str) -> Figures:
    async with hall_of(mode, SMALL) as (hall, _):
        small = await play_a_round(hall, SMALL_RUSH_SECONDS)
    bare_seconds = await bare_broadcast_seconds(LARGE)
    async with hall_of(mode, LARGE) as (hall, server):
        idle_share = await share_of_a_core(IDLE_SECONDS)
        large = await play_a_round(hall, LARGE_RUSH_SECONDS)
        await hall.publish()
        reconnected = inf

        async def restart() -> None:
            nonlocal reconnected
            await asyncio.sleep(RESTART_AFTER_SECONDS)
            await asyncio.to_thread(server.restart)
            with suppress(TimeoutError):
                await hall.until_all_have_listened_since(server.stopped_at)
                reconnected = perf_counter() - server.stopped_at

        restarted = await hall.rush(RESTART_RUSH_SECONDS, tables=RESTART_TABLES, meanwhile=restart)
    return Figures(*small, bare_seconds, idle_share, *large, restarted, reconnected, server.peak_megabytes)


def targets(figures: Figures) -> Iterator[tuple[str, str, bool]]:
    small, rush, pairing = figures.small_rush, figures.rush, figures.pairing
    seconds = figures.small_pairing.table
    yield f"{SMALL}: every table within 1 s", f"{seconds:.2f} s", seconds <= 1
    seconds = max(small.to_the_opponent)
    yield f"{SMALL}: every sheet with the opponent within 1 s", f"{seconds:.2f} s", seconds <= 1
    times = pairing.table / figures.bare_seconds
    measured = f"{times:.1f} ({pairing.table:.2f}/{figures.bare_seconds:.2f} s)"
    yield "Every table within 10 times a bare broadcast", measured, times <= 10
    yield "Every full page within 30 s", f"{pairing.page:.1f} s", pairing.page <= 30
    is_in_time = rush.last_result <= LARGE_RUSH_SECONDS
    yield f"{rush.results:,} results in {LARGE_RUSH_SECONDS} s", f"{rush.last_result:.1f} s", is_in_time
    tallies = [part.tally for part in (figures.small_pairing, small, pairing, rush)]
    failures, lost = sum((tally.failures for tally in tallies), Counter[str]()), small.lost + rush.lost
    sent = sum(len(seconds) for tally in tallies for seconds in tally.seconds.values())
    yield f"No failed request, of {sent:,}", str(dict(failures) or 0), not failures
    yield "No lost result", str(lost), not lost
    few, many = (1000 * median(each.tally.seconds["result"]) for each in (small, rush))
    measured = f"{many / few:.2f} ({many:.1f}/{few:.1f} ms)"
    yield f"A median result within 3 times {SMALL}'s", measured, many <= 3 * few
    yield "Under 700 MB", f"{figures.megabytes:.0f} MB", figures.megabytes < 700
    yield "After a restart all reconnect, with no failed result", *after_the_restart(figures)
    yield "Idle, under a tenth of a core", f"{figures.idle_share:.3f}", figures.idle_share < 0.1


def after_the_restart(figures: Figures) -> tuple[str, bool]:
    """While the server is away there is no answer, status 0, and the outbox sends again."""
    tally, lost, seconds = figures.restart.tally, figures.restart.lost, figures.seconds_to_reconnect
    sent = ("result", "confirm")
    refused = sum(
        n for kind, n in tally.failures.items() if kind.startswith(sent) and not kind.endswith(" 0")
    )
    slow = sum(each >= GIVE_UP_SECONDS for kind in sent for each in tally.seconds[kind])
    measured = f"{seconds:.1f} s, {lost} lost, {refused} refused, {slow} timed out"
    return measured, seconds < inf and not (lost or refused or slow)


def print_requests(rush: Rush) -> None:
    print(f"| In the rush of {LARGE:,} | Number | Median ms | 99th centile ms |\n|---|---|---|---|")
    for kind, seconds in sorted((rush.tally.seconds | {"to the opponent": rush.to_the_opponent}).items()):
        slow = quantiles(seconds, n=100, method="inclusive")[-1]
        print(f"| {kind} | {len(seconds):,} | {1000 * median(seconds):.1f} | {1000 * slow:.0f} |")


def main(modes: list[str]) -> int:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 3 * LARGE), most_files))
    missed = 0
    for mode in modes:
        figures = asyncio.run(measure(mode))
        print(f"\n{mode}\n")
        print_requests(figures.rush)
        print("\n| Target | Measured | |\n|---|---|---|")
        for target, measured, is_met in targets(figures):
            print(f"| {target} | {measured} | {'met' if is_met else 'MISSED'} |", flush=True)
            missed += not is_met
    return int(missed > 0)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= {"laptop", "hosted"}:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1:] or ["laptop", "hosted"]))
