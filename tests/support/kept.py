"""One server and one Chromium for a row of browser tests, since starting both takes as long as a short test.

Between tests every row is deleted, as if the organiser had deleted the events, and no id is used again.
"""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from functools import cached_property

from tests.support.people import chromium
from tests.support.processes import stop
from tests.support.ready_made import Laptop

TABLES = "SELECT name FROM made.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


class KeptLaptop(Laptop):
    def __init__(self, folder, find):
        super().__init__(folder, find)
        self._usual, self._server, self._started_with = self.environment, None, None

    def begin_a_test(self):
        self.environment = dict(self._usual)
        for process in self._running:
            if process is not self._server:
                stop(process)

    def start_with_an_organiser(self):
        if not self._database.exists():
            super().start_with_an_organiser()
            return
        made = self._find()
        with closing(sqlite3.connect(self._database, timeout=20)) as database, database:
            database.execute("ATTACH ? AS made", [str(shutil.copy(made.database, self.folder))])
            for (table,) in database.execute(TABLES).fetchall():
                database.execute(f"DELETE FROM main.{table}")
                database.execute(f"INSERT INTO main.{table} SELECT * FROM made.{table}")
        for snapshot in (self.folder / "data").glob("snapshots/*.zip"):
            snapshot.unlink(missing_ok=True)
        (self.folder / "serve.log").write_text("")
        self._unused_token = made.token

    def serve(self, *arguments):
        """A test that changes the environment, or stops the server, gets a new one."""
        wanted = arguments, dict(self.environment)
        if wanted != self._started_with or self._server.poll() is not None:
            self.close()
            self._started_with = None
            self._server, self._started_with = super().serve(*arguments), wanted
        return self._server


class Kept(ExitStack):
    def __init__(self, folder, find):
        super().__init__()
        self.laptop = self.enter_context(closing(KeptLaptop(folder, find)))

    @cached_property
    def browser(self):
        return self.enter_context(chromium())
