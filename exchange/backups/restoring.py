"""Replacing everything with what a backup holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from django.utils import timezone

from exchange.backups import postgres, sqlite
from exchange.backups.snapshots import is_laptop, prune, snapshot_folder, take_snapshot
from exchange.backups.writing import FORMAT, UnreadableDatabase
from exchange.zips import Container
from rulepacks.errors import Refusal

_NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


@contextmanager
def open_backup(source: Path) -> Iterator[Container]:
    try:
        with source.open("rb") as file:
            container = Container(file, "backup", FORMAT)
            if (made_on := str(container.manifest.get("database"))) != connection.vendor:
                raise Refusal(
                    f"This backup is of {_NAMES.get(made_on, 'another database')}, but this installation is "
                    f"on {_NAMES[connection.vendor]}. To move an event between the two, use its archive."
                )
            yield container
    except OSError as error:
        raise Refusal(f"{error.filename or source} cannot be used: {error.strerror}.") from error


def restore_backup(source: Path) -> Path | None:
    """Restores a backup, and returns where the data that it replaced is kept, if there was any.

    The caller must make sure that no server is running.
    """
    kept: list[Path] = []
    with open_backup(source) as container:
        load = sqlite.load if connection.vendor == "sqlite" else postgres.load
        load(container, before_replacing=lambda: kept.extend(_keep_what_is_there()))
    for snapshot in kept:
        prune("restore", sparing=snapshot)
    return kept[0] if kept else None


def _keep_what_is_there() -> list[Path]:
    if connection.vendor == "sqlite" and not is_laptop():
        return []
    try:
        return [take_snapshot("restore")]
    except UnreadableDatabase:
        aside = snapshot_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-damaged.sqlite3"
        sqlite.set_aside(aside)
        return [aside]
