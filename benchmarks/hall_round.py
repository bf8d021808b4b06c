"""One Kill Team event on a running server: a quiet first round, then a second with every phone open."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import httpx

from benchmarks.hall_http import Connection
from benchmarks.hall_phones import CSRF, EVENT, Phone, Screen, Tally
from tests.support.processes import PASSWORD
from tests.support.remote import RemoteEvent

RUSH_SECONDS = 60
SINGLY = 100  # tables whose result is sent with nothing else going on
RATE_CONNECTIONS, RATE_SECONDS, RATE_RUNS = 16, 2, 5


@dataclass(frozen=True)
class Round:
    singly: Tally
    rush: Tally
    pace: float
    slowest_pairing: float  # seconds from publishing
    last_result: float  # seconds from the start of the rush
    lost: int
    rates: Mapping[str, float]


class Hall:
    def __init__(self, server: Any, token: str, players: int) -> None:
        self._port, self._url, self._dice = server.port, server.url, Random(players)
        self._event = RemoteEvent(server.url, token).create()
        keys = {
            entry["id"]: entry["key"] for entry in (self._event.add(f"Player {n}") for n in range(players))
        }
        link = httpx.get(f"{self._url}/p/{next(iter(keys.values()))}/", trust_env=False)
        cookie = next(name for name in link.cookies if name.startswith("entry-"))
        self._phones = {
            id_: Phone(self._port, f"{cookie}={key}", Tally(), self._dice) for id_, key in keys.items()
        }

    async def play(self) -> Round:
        singly, rush = Tally(), Tally()
        self._event.post("announcements/", 201, json={"text": "Lunch is at one."})
        await self._first_round(singly)
        spectators = [
            Screen(Connection(self._port), rush, self._dice, EVENT + "standings/", "standings")
            for _ in range(len(self._phones) // 10)
        ]
        desk = Screen(self._signed_in(), rush, self._dice, EVENT + "staff/", "control room")
        screens = [*self._phones.values(), *spectators, desk]
        for screen in screens:
            screen.tally = Tally()
            await screen.load()
            screen.tally = rush
        polling = [asyncio.create_task(screen.keep_polling()) for screen in screens]
        await asyncio.sleep(desk.pace)
        slowest = await self._publish()
        last_result, lost = await self._rush()
        for task in polling:
            task.cancel()
        await asyncio.wait(polling)
        for screen in screens:
            screen.connection.close()
        return Round(singly, rush, desk.pace, slowest, last_result, lost, await self._rates())

    async def _first_round(self, tally: Tally) -> None:
        for number, game in enumerate(_games(self._event.pair())):
            if number < SINGLY:
                phone = self._phones[game["a"]]
                phone.tally = tally
                await phone.load()
                await phone.report(self._score())
            self._event.post(
                f"games/{game['id']}/sheets/", 201, json={"sides": [{"vp": 12}, {"vp": number % 12}]}
            )

    def _score(self) -> tuple[int, int]:
        return self._dice.randint(0, 12), self._dice.randint(0, 12)

    def _signed_in(self) -> Connection:
        sent = {"username": "olive@example.org", "password": PASSWORD, "csrfmiddlewaretoken": CSRF}
        answer = httpx.post(
            f"{self._url}/sign-in/", data=sent, headers={"Cookie": f"csrftoken={CSRF}"}, trust_env=False
        )
        return Connection(self._port, f"sessionid={answer.cookies['sessionid']}; csrftoken={CSRF}")

    async def _publish(self) -> float:
        """Counted from the last moment at which the round was certainly not yet out."""
        not_yet = perf_counter()
        job = await asyncio.to_thread(
            self._event.post, "pairings/", 202, json={"force": True, "publish": True}
        )
        while True:
            asked = perf_counter()
            if (await asyncio.to_thread(self._event.get, f"/jobs/{job['job']}/"))["state"] in (
                "done",
                "failed",
            ):
                break
            not_yet = asked
            await asyncio.sleep(0.1)
        async with asyncio.timeout(120):
            while not all(phone.sheet for phone in self._phones.values()):
                await asyncio.sleep(0.1)
        return max(phone.paired_at for phone in self._phones.values()) - not_yet

    async def _rush(self) -> tuple[float, int]:
        """When the last result was received, and how many do not stand as they were sent."""
        games = _games(await asyncio.to_thread(self._event.list, "rounds/"), number=2)
        scores, began = {game["id"]: self._score() for game in games}, perf_counter()

        async def finish(game: Mapping[str, Any], after: float) -> None:
            await asyncio.sleep(after)
            await self._phones[game["a"]].report(scores[game["id"]])

        await asyncio.gather(*(finish(game, self._dice.uniform(0, RUSH_SECONDS - 1)) for game in games))
        took = perf_counter() - began
        while any(phone.sheet for phone in self._phones.values()) and perf_counter() - began < took + 60:
            await asyncio.sleep(0.5)
        stored = _games(await asyncio.to_thread(self._event.list, "rounds/"), number=2)
        return took, sum(not g["outcome"] or tuple(g["outcome"]["vp"]) != scores[g["id"]] for g in stored)

    async def _rates(self) -> dict[str, float]:
        """Answers a second at full stretch: the median of several runs, taken in turn."""
        phones = list(self._phones.values())[:RATE_CONNECTIONS]
        strangers = [Connection(self._port) for _ in phones]
        for phone in phones:
            await phone.load()

        async def ask(kind: str, number: int) -> int:
            phone, until, answered = phones[number], perf_counter() + RATE_SECONDS, 0
            while perf_counter() < until:
                if kind == "poll":
                    answer = await phone.connection.ask(phone.path, phone.poll_headers("routine"))
                else:
                    answer = await strangers[number].ask("/ping" if kind == "empty" else EVENT + "standings/")
                assert answer.status == (304 if kind == "poll" else 200), (kind, answer.status)
                answered += 1
            return answered

        runs: dict[str, list[float]] = {"empty": [], "poll": [], "standings": []}
        for _ in range(RATE_RUNS):
            for kind, rates in runs.items():
                rates.append(
                    sum(await asyncio.gather(*(ask(kind, n) for n in range(len(phones))))) / RATE_SECONDS
                )
        return {kind: median(rates) for kind, rates in runs.items()}


def _games(rounds: Iterable[Mapping[str, Any]], number: int = 1) -> list[Mapping[str, Any]]:
    return [game for round_ in rounds if round_["number"] == number for game in round_["games"]]
