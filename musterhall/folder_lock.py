"""One server, or one restore, at a time on a laptop's data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rulepacks.errors import Refusal


@contextmanager
def holding(folder: Path, *, otherwise: str) -> Iterator[None]:
    """SQLite's lock works on every system, and goes with its process, so a crash leaves nothing to clear."""
    try:
        lock = sqlite3.connect(folder / "in-use.lock", timeout=0.5, isolation_level=None)
    except sqlite3.Error as error:
        raise Refusal(f"The data folder {folder} cannot be written to: {error}.") from error
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(f"Musterhall is running on {folder} already. {otherwise}") from None
            raise Refusal(f"The data folder {folder} cannot be locked: {error}.") from error
        yield
