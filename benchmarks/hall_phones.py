"""A player's phone: what its player does, and what sheet-copy.js and outbox.js send."""

import asyncio
from collections.abc import Mapping
from time import perf_counter
from typing import Any

from benchmarks.hall_http import Connection
from benchmarks.hall_screens import EVENT, Room, Screen, found

CSRF = "a" * 32
WRITING_SECONDS = 2  # between opening a sheet and sending it, or seeing the opponent's and confirming it
BROWSING_SECONDS = 10  # on the standings
COPIES_SPREAD = 12  # times the spread of the pages


class Phone(Screen):
    def __init__(self, room: Room, port: int, entry_id: str, cookie: str) -> None:
        super().__init__(room, Connection(port, f"{cookie}; csrftoken={CSRF}"))
        self._entry_id = entry_id
        self.sheet = self._to_confirm = self._game = ""
        self.table_at = self.page_at = self.sent_at = self.saw_sheet_at = 0.0
        self._copying: asyncio.Task[None] | None = None
        self._confirming: asyncio.Task[None] | None = None

    async def go_home(self) -> None:
        await self.open("now", EVENT + "me/")

    @property
    def is_home(self) -> bool:
        return self.kind == "now" and self.is_listening and (not self._confirming or self._confirming.done())

    def hear_of_game(self, game: Mapping[str, Any] | None) -> None:
        if game and game["game"] != self._game:
            self._game, self.table_at = game["game"], perf_counter()

    def read(self, page: str) -> None:
        if self.kind != "now":
            return
        sheet, self.sheet = self.sheet, found(r'data-sheet="([^"]+)"', page)
        if self.sheet and self.sheet != sheet:
            self.page_at = perf_counter()
            self._copying = self.begin(self._keep_a_copy())
        to_confirm, self._to_confirm = self._to_confirm, found(r'name="sheet" value="([\w-]+)"', page)
        if self._to_confirm and self._to_confirm != to_confirm:
            self.saw_sheet_at = perf_counter()
            self._confirming = self.begin(self._confirm(self.sheet, self._to_confirm))

    def leave(self) -> None:
        super().leave()
        if self._copying:
            self._copying.cancel()

    async def _keep_a_copy(self) -> None:
        await asyncio.sleep(COPIES_SPREAD * self.within * self.room.dice.random())
        await self._fetch_copy()

    async def _fetch_copy(self) -> None:
        if self.sheet:
            self._copying = None
            await self.ask("copy", f"{self.sheet}?copy", {"X-Live": "1"})

    async def skip_to_the_copy(self) -> None:
        """Fetches the offline copy now, if it is still to come. A game lasts far longer than that wait."""
        if self._copying:
            self._copying.cancel()
            await self._fetch_copy()

    async def report(self, vp: tuple[int, int]) -> None:
        sheet = self.sheet
        if (await self.ask("ping", "/ping")).status == 200:
            await self.open("sheet", sheet)
        await asyncio.sleep(WRITING_SECONDS)  # on the offline copy, if the server is away
        self.sent_at = perf_counter()
        await self._send("result", sheet, f"a-vp={vp[0]}&b-vp={vp[1]}")
        await self.go_home()

    async def _confirm(self, sheet: str, sheet_id: str) -> None:
        await asyncio.sleep(WRITING_SECONDS)
        await self._send("confirm", f"{sheet}confirm/", f"sheet={sheet_id}")
        self.refresh_after_a_tap()
        await asyncio.sleep(WRITING_SECONDS)
        if self.room.dice.random() < 0.5:
            await self.open("own standings", EVENT + "standings/")
            await asyncio.sleep(BROWSING_SECONDS)
            await self.go_home()

    async def _send(self, kind: str, path: str, form: str) -> None:
        """Sends it until the server answers, as the outbox does."""
        item = f"{self.room.dice.getrandbits(128):x}"
        headers, tries = {"X-Outbox": item, "X-Player": self._entry_id, "X-CSRFToken": CSRF}, 0
        while not 0 < (await self.ask(kind, path, headers, form)).status < 500:
            await asyncio.sleep(min(8, 2**tries) * self.room.dice.uniform(0.75, 1.25))
            tries += 1
