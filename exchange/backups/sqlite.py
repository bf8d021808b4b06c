"""A laptop's database, copied as one file."""

import sqlite3
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

from django.db import connection

from exchange.backups.schema import LEFT_EMPTY, require_known
from exchange.backups.versions import version_jump
from exchange.durable import SQLITE_PRAGMAS, flush_to_disk, replace_durably
from exchange.zips import Container, Damaged, member

MEMBER = "musterhall.sqlite3"
_SIDE_FILES = ("-wal", "-shm")


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def dump(container: zipfile.ZipFile, *, compressed: bool) -> None:
    """Adds the database to a zip.

    VACUUM INTO copies one consistent state while others write, and leaves out deleted text.
    """
    with TemporaryDirectory(dir=database_file().parent) as folder:
        copy = Path(folder, MEMBER)
        with closing(sqlite3.connect(database_file(), timeout=20)) as database:
            database.executescript(SQLITE_PRAGMAS)  # the last connection to close writes the log back
            database.execute("VACUUM INTO ?", [str(copy)])
        with closing(sqlite3.connect(copy, isolation_level=None)) as database:
            if has_table(database, LEFT_EMPTY) and database.execute(f"DELETE FROM {LEFT_EMPTY}").rowcount:
                database.execute("VACUUM")
        add_file(container, copy, compressed=compressed)


def has_table(database: sqlite3.Connection, table: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall())


def add_file(container: zipfile.ZipFile, database: Path, *, compressed: bool) -> None:
    with (
        database.open("rb") as source,
        container.open(member(MEMBER, compressed=compressed), "w", force_zip64=True) as target,
    ):
        copyfileobj(source, target)


@contextmanager
def checked_copy(container: Container) -> Iterator[Path]:
    """A backup's database, unpacked beside the live one and ready to take its place."""
    with TemporaryDirectory(dir=database_file().parent) as folder:
        copy = Path(folder, MEMBER)
        container.extract(MEMBER, copy)
        _make_ready(copy)
        yield copy


def load(container: Container, *, before_replacing: Callable[[], None]) -> None:
    live = database_file()
    with checked_copy(container) as copy:
        before_replacing()
        connection.close()
        for ending in _SIDE_FILES:  # a log left by the old database would be replayed into the new one
            live.with_name(live.name + ending).unlink(missing_ok=True)
        replace_durably(copy, live)


def set_aside(target: Path) -> None:
    """Moves aside a database that is too damaged to be backed up, in case someone can recover it."""
    connection.close()
    live = database_file()
    for ending in ("", *_SIDE_FILES):
        if (file := live.with_name(live.name + ending)).exists():
            file.replace(target.with_name(target.name + ending))


def _make_ready(file: Path) -> None:
    """Checks the database from a backup, and raises its version numbers."""
    try:
        with closing(sqlite3.connect(file)) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Damaged("backup", "its database fails SQLite's integrity check")
            migrations = set(database.execute("SELECT app, name FROM django_migrations"))
            require_known(migrations)
            database.executescript(";".join(version_jump()))
            # Or the server's threads would race to set it. One that loses leaves the file open, and Windows
            # then refuses the next restore.
            database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.DatabaseError as error:
        raise Damaged("backup", f"its database cannot be read ({error})") from error
    with file.open("r+b") as written:
        flush_to_disk(written)
