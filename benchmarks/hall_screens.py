"""An open page, which sends what stream.js and live.js send, when those would."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.hall_http import Answer, Connection, Stream

EVENT = "/e/open/"


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: Counter[str] = field(default_factory=Counter)

    def note(self, kind: str, answer: Answer) -> None:
        self.seconds["unchanged" if answer.status == 304 else kind].append(answer.seconds)
        is_too_late = kind in ("copy", "sheet") and answer.status == 302  # its game has just ended
        if answer.status not in (200, 204, 304) and not is_too_late:
            self.failures[f"{kind} {answer.status}"] += 1


@dataclass
class Room:
    """What all the screens share."""

    tasks: asyncio.TaskGroup  # so that a screen that breaks ends the run
    dice: Random
    tally: Tally = field(default_factory=Tally)


class Screen:
    def __init__(self, room: Room, connection: Connection) -> None:
        self.room, self.connection = room, connection
        self.path = self.kind = self._etag = self._stream = ""
        self.is_listening, self.heard_at, self.within = False, 0.0, 0.0
        self._shown = self._told = self._losses = 0
        self._is_lost = self._needs_its_answer = self._was_tapped = False
        self._is_due = asyncio.Event()
        self._due_at, self._rests_until = inf, 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._of_the_page: list[asyncio.Task[None]] = []

    def begin(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return self.room.tasks.create_task(work)

    async def ask(
        self, kind: str, path: str, headers: Mapping[str, str] | None = None, form: str = ""
    ) -> Answer:
        answer = await self.connection.ask(path, headers, form=form)
        self.room.tally.note(kind, answer)
        return answer

    async def open(self, kind: str, path: str) -> None:
        """Goes to another page, which opens a stream of its own. If it fails, the person tries again."""
        self.leave()
        self.kind, self.path = kind, path
        while (answer := await self.ask(kind, path)).status != 200:
            await asyncio.sleep(5)
        self._show(answer)
        self._told = self._shown
        self._of_the_page = [self.begin(self._listen()), self.begin(self._refresh_when_due())]

    def leave(self) -> None:
        for task in self._of_the_page:
            task.cancel()
        self.is_listening = False
        self._forget_timer()

    def read(self, page: str) -> None:
        """A hook that is called with each new page."""

    def hear_of_game(self, game: Mapping[str, Any] | None) -> None:
        """A hook that is called with the stream's news of a player's table."""

    def _show(self, answer: Answer) -> None:
        self._etag, page = answer.headers["etag"], answer.text
        self._stream = found(r'data-stream="([^"]+)"', page)
        self._shown = int(found(r'data-version="(\d+)"', page))
        self.read(page)

    async def _listen(self) -> None:
        self._losses, self._is_lost = 0, False
        while True:
            await Stream(self._hear).listen(self.connection, self._stream)
            self.is_listening, self._is_lost = False, True
            self.room.tally.failures["stream 0"] += 1
            self.refresh_in(self._jitter(0.5))
            await asyncio.sleep(self._jitter(min(10, 2**self._losses)))
            self._losses += 1

    def _hear(self, name: str, data: Any) -> None:
        was_lost, self._is_lost = self._is_lost, False
        self.is_listening, self.heard_at = True, perf_counter()
        if name == "time":
            self._losses = 0
        elif name == "game":
            self.hear_of_game(data)
        else:
            self._told, self.within = data["version"], data.get("within", 0) / 1000
            if self._told > self._shown:
                self.refresh_in(self.within * self.room.dice.random())
            elif was_lost:
                self._needs_its_answer = False

    def refresh_in(self, seconds: float) -> None:
        at = max(perf_counter() + seconds, self._rests_until)
        if at < self._due_at:
            self._forget_timer()
            self._due_at = at
            self._timer = asyncio.get_running_loop().call_later(at - perf_counter(), self._is_due.set)

    def refresh_after_a_tap(self) -> None:
        self._was_tapped = True
        self.refresh_in(0)

    def _forget_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._due_at = inf
        self._is_due.clear()

    async def _refresh_when_due(self) -> None:
        retries = 0
        while await self._is_due.wait():
            wanted, self._due_at = self._told, -inf  # nothing is planned until it has been answered
            self._needs_its_answer = True
            why, self._was_tapped = "after-a-tap" if self._was_tapped else "1", False
            answer = await self.ask(self.kind, self.path, {"X-Live": why, "If-None-Match": self._etag})
            self._forget_timer()
            if not self._needs_its_answer and self._shown >= self._told:
                retries = 0
                continue
            if answer.status == 200:
                self._show(answer)
            self._shown = int(answer.headers.get("x-version", self._shown))
            has_failed = answer.status not in (200, 304)
            rests = 0 if has_failed or self._stream.endswith("/entry/") else 8 * answer.seconds
            self._rests_until = perf_counter() + min(rests, max(10, 15 * self.within))
            if has_failed and self._is_lost:
                continue
            retries = retries + 1 if has_failed or self._shown < wanted else 0
            if retries:
                after_next_news = 0 if has_failed else self.room.dice.uniform(6, 7) * self.within
                self.refresh_in(max(self._jitter(2 * min(5, retries)), after_next_news))
            elif self._shown < self._told:
                self.refresh_in(self.within * self.room.dice.random())

    def _jitter(self, seconds: float) -> float:
        return seconds * self.room.dice.uniform(0.5, 1.5)


def found(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    return match[1] if match else ""
