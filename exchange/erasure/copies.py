"""Removing an erased person from the data folder's files, once the erasure is committed.

Each erasure leaves an ``UnfinishedErasure`` until this is done, so a killed process only delays it.
"""

import logging
import re
import shutil
import sqlite3
import time
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from exchange.backups import snapshots
from exchange.backups.sqlite import MEMBER, database_file
from exchange.erasure.in_snapshots import erase_from_snapshot
from exchange.models import UnfinishedErasure
from rulepacks.errors import Refusal
from tournament.models import Event

logger = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 5
_WORKING_FOLDER = re.compile(r"tmp\w{8}")


def is_unfinished(event: Event) -> bool:
    return UnfinishedErasure.objects.filter(event_slug=event.slug).exists()


def is_a_player_unfinished() -> bool:
    return UnfinishedErasure.objects.filter(event_slug="").exists()


def finish_erasures() -> None:
    """Removes erased people from snapshots and from SQLite's own files. Call it outside any transaction.

    If a file is busy or the disk is full, the erasures stay unfinished.
    """
    erasures = list(UnfinishedErasure.objects.all())
    if not erasures:
        return
    unfinished = UnfinishedErasure.objects.filter(pk__in=[erasure.pk for erasure in erasures])
    try:
        with snapshots.one_at_a_time():  # a snapshot that began before the erasure must be waited for
            _delete_leftovers()
        changed = sum(map(_erase_from_snapshots, erasures))
        unfinished.update(entry_id=None, names=[], player_ids=[])
        if snapshots.is_laptop():
            if changed:
                _take_new_snapshot()
            _rewrite_database()
        unfinished.delete()
    except (OSError, DatabaseError, sqlite3.Error, Refusal) as error:
        logger.warning("An erasure is not finished, and is tried again at the next start. %s", error)


def damaged_databases() -> list[Path]:
    """The damaged databases that restores set aside.

    They cannot be rewritten, and may be all that is left of an event.
    """
    return sorted(snapshots.snapshot_folder().glob("*-damaged.sqlite3"))


def _delete_leftovers() -> None:
    """Deletes the half-made files of a snapshot, backup or restore that was killed."""
    for folder in (snapshots.snapshot_folder(), Path(settings.DATA_DIR)):
        for file in folder.glob(".musterhall-*"):
            file.unlink(missing_ok=True)
    for folder in Path(settings.DATA_DIR).glob("tmp*/"):
        is_ours = _WORKING_FOLDER.fullmatch(folder.name) and folder.is_dir()
        if is_ours and all(file.name.startswith(MEMBER) for file in folder.iterdir()):
            shutil.rmtree(folder)


def _erase_from_snapshots(erasure: UnfinishedErasure) -> int:
    """Erases the person from every snapshot, and returns how many lost the event.

    The lock is released after each, since a round may be waiting for it.
    """
    changed, done = 0, set[Path]()
    while erasure.names or erasure.entry_id or erasure.player_ids:
        with snapshots.one_at_a_time():
            # Listed afresh each time: another erasure may have renamed one.
            if not (snapshot := min(set(snapshots.every_snapshot()) - done, default=None)):
                break
            done.add(snapshot)
            try:
                changed += erase_from_snapshot(snapshot, erasure)
            except Refusal as refusal:
                logger.warning("%s is left as it is, and may name whoever was erased. %s", snapshot, refusal)
    return changed


def _take_new_snapshot() -> None:
    try:
        snapshots.prune("erasure", sparing=snapshots.take_snapshot("erasure"))
    except Refusal as refusal:
        logger.warning("No snapshot was taken after this erasure. %s", refusal)


def _rewrite_database() -> None:
    """Clears old text out of SQLite's free pages and its write-ahead log."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        deadline = time.monotonic() + _CHECKPOINT_SECONDS
        # It waits for readers and writers, but not for the checkpoint that another's write has just begun.
        while cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise Refusal(f"Another program is reading {database_file()}.")
            time.sleep(0.05)
