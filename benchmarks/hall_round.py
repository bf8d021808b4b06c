"""One Kill Team event on a running server, with every player's phone open from round 2."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import httpx

from benchmarks.hall_http import Connection
from benchmarks.hall_phones import CSRF, WRITING_SECONDS, Phone
from benchmarks.hall_screens import EVENT, Room, Screen, Tally
from tests.support.processes import PASSWORD, ROOT
from tests.support.remote import RemoteEvent

PATIENCE_SECONDS = 120
PLAYERS_TO_A_SPECTATOR = 10


@dataclass(frozen=True)
class Pairing:
    """Seconds from publishing until the last phone had each."""

    table: float
    page: float
    tally: Tally


@dataclass(frozen=True)
class Rush:
    tally: Tally
    results: int
    lost: int
    last_result: float  # seconds from its start
    to_the_opponent: list[float]  # seconds from sending each sheet until the opponent's page showed it


class Hall:
    def __init__(self, room: Room, server: Any, token: str, players: int) -> None:
        self._room, self._server, self._round = room, server, 1
        self._event = RemoteEvent(server.url, token).create()
        names = "Name\n" + "".join(f"Player {number}\n" for number in range(players))
        sheet = {"files": {"file": ("players.csv", names)}, "data": {"checked_in": True}}
        self._event.request("POST", "entries/import/", **sheet).raise_for_status()
        self._event.post("announcements/", 201, json={"text": "Lunch is at one."})
        self._event.pair()
        self._phones = {
            entry["pk"]: Phone(
                room, server.port, entry["pk"], "entry-{event}={key}".format(**entry["fields"])
            )
            for entry in _stored_entries(server)
        }
        self._spectators = [
            Screen(room, Connection(server.port)) for _ in range(players // PLAYERS_TO_A_SPECTATOR)
        ]
        self._desk = Screen(room, self._signed_in())
        self._screens = [*self._phones.values(), *self._spectators, self._desk]

    def _signed_in(self) -> Connection:
        sent = {"username": "olive@example.org", "password": PASSWORD, "csrfmiddlewaretoken": CSRF}
        cookie = f"csrftoken={CSRF}"
        answer = httpx.post(
            f"{self._server.url}/sign-in/", data=sent, headers={"Cookie": cookie}, trust_env=False
        )
        return Connection(self._server.port, f"sessionid={answer.cookies['sessionid']}; {cookie}")

    def _games(self) -> list[Mapping[str, Any]]:
        rounds = self._event.list("rounds/")
        return [game for round_ in rounds if round_["number"] == self._round for game in round_["games"]]

    def settle_first_round(self) -> None:
        for number, game in enumerate(self._games()):
            sides = [{"vp": 12}, {"vp": number % 12}]
            self._event.post(f"games/{game['id']}/sheets/", 201, json={"sides": sides})

    async def open_every_page(self) -> Tally:
        tally = self._room.tally = Tally()
        for phone in self._phones.values():
            await phone.go_home()
        for spectator in self._spectators:
            await spectator.open("standings", EVENT + "standings/")
        await self._desk.open("control room", EVENT + "staff/")
        await self.until_all_have_listened_since(0)
        return tally

    async def until_all_have_listened_since(self, moment: float) -> None:
        await _until(lambda: all(screen.heard_at > moment for screen in self._screens))

    def close_every_page(self) -> None:
        for screen in self._screens:
            screen.leave()
            screen.connection.close()

    async def publish(self) -> Pairing:
        """Times are counted from the last moment at which the round was certainly not yet out."""
        phones, tally = self._phones.values(), Tally()
        await _until(lambda: all(phone.is_home and not phone.sheet for phone in phones))
        self._room.tally, self._round = tally, self._round + 1
        not_yet = await asyncio.to_thread(self._draw_and_publish)
        await _until(lambda: all(phone.sheet and phone.table_at > not_yet for phone in phones))
        table, page = max(phone.table_at for phone in phones), max(phone.page_at for phone in phones)
        return Pairing(table - not_yet, page - not_yet, tally)

    async def play_the_games(self) -> None:
        """Stands for the hour between a pairing and its results."""
        for phone in self._phones.values():
            await phone.skip_to_the_copy()

    def _draw_and_publish(self) -> float:
        not_yet = perf_counter()
        job = self._event.post("pairings/", 202, json={"force": True, "publish": True})["job"]
        while True:
            asked = perf_counter()
            if self._event.get(f"/jobs/{job}/")["state"] in ("done", "failed"):
                return not_yet
            not_yet = asked
            time.sleep(0.05)

    async def rush(
        self,
        seconds: float,
        *,
        tables: int | None = None,
        meanwhile: Callable[[], Awaitable[None]] | None = None,
    ) -> Rush:
        """Each table, or only so many, reports at a random moment. Then the stored results are checked."""
        dice, games = self._room.dice, (await asyncio.to_thread(self._games))[:tables]
        scores = {game["id"]: (dice.randint(0, 12), dice.randint(0, 12)) for game in games}
        pairs = [(self._phones[game["a"]], self._phones[game["b"]]) for game in games]
        tally = self._room.tally = Tally()
        began = perf_counter()

        async def finish(game: Mapping[str, Any]) -> float:
            await asyncio.sleep(dice.uniform(0, seconds - WRITING_SECONDS - 1))
            await self._phones[game["a"]].report(scores[game["id"]])
            return perf_counter() - began

        beside = asyncio.ensure_future(meanwhile() if meanwhile else asyncio.sleep(0))
        last_result = max(await asyncio.gather(*map(finish, games)))
        await beside
        await _until(lambda: all(a.is_home and b.is_home and not (a.sheet or b.sheet) for a, b in pairs))
        self._room.tally = Tally()
        stored = {game["id"]: game["outcome"] for game in await asyncio.to_thread(self._games)}
        lost = sum(not stored[id_] or tuple(stored[id_]["vp"]) != vp for id_, vp in scores.items())
        return Rush(tally, len(games), lost, last_result, [b.saw_sheet_at - a.sent_at for a, b in pairs])


async def _until(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.25)


def _stored_entries(server: Any) -> Any:
    """The API shows a key only at sign-up, and 5,000 sign-ups would take longer than the rest."""
    command = [sys.executable, "manage.py", "dumpdata", "tournament.entry"]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=server.environment))
