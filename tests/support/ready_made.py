"""A migrated database with an organiser takes seconds to make, so a run makes one and its tests copy it."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tests.support.processes import ORGANISER, Installation


@dataclass(frozen=True)
class ReadyMade:
    database: Path
    token: str


def ready_made(tmp_path_factory):
    """The first of pytest's workers to ask makes it for them all."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "ready-made"
    database, token = folder / "data" / "musterhall.sqlite3", folder / "token"
    with FileLock(folder.with_suffix(".lock")):
        if not token.exists():
            made = Installation(folder).organiser_token()
            with closing(sqlite3.connect(database)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that one file holds it all
            token.write_text(made)
    return ReadyMade(database, token.read_text())


class Laptop(Installation):
    """Its data folder does not exist until it is needed. ``find`` gives the ``ReadyMade``."""

    def __init__(self, folder, find):
        super().__init__(folder)
        self._find, self._unused_token = find, None
        self._database = folder / "data" / "musterhall.sqlite3"

    def start_with_an_organiser(self):
        made = self._find()
        self._database.parent.mkdir(exist_ok=True)
        shutil.copy(made.database, self._database)
        self._unused_token = made.token

    def organiser_token(self, email=ORGANISER):
        """The ready-made organiser's, once. After that, or on another database, it runs the command."""
        if email != ORGANISER:
            return super().organiser_token(email)
        if not self._database.exists():
            self.start_with_an_organiser()
        token, self._unused_token = self._unused_token, None
        return token or super().organiser_token()
