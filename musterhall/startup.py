"""Bringing Django up, for the commands that need it."""

import ctypes
import gc
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from rulepacks.errors import Refusal

M_ARENA_MAX = -8  # from glibc's malloc.h


class AlreadyRunning(Refusal):
    """Another process holds the data folder."""


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "musterhall.settings"
    # Importing, migrating and loading a large event all make many objects, and the garbage collector would
    # keep walking those that stay.
    gc.set_threshold(20_000)
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)  # or it would keep a heap for each thread
    import_module("musterhall.celery")
    django.setup()


@contextmanager
def database_faults_refused() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Refusal(f"The database cannot be used: {str(error).strip().splitlines()[0]}") from error


@contextmanager
def alone_on_a_laptop(*, otherwise: str) -> Iterator[None]:
    """One server, or one restore, at a time on a laptop's data folder.

    A hosted installation has any number of web processes, and they may share a folder.
    """
    with _locked("in-use.lock", 0.5, otherwise) if connection.vendor == "sqlite" else nullcontext():
        yield


@contextmanager
def _locked(name: str, seconds: float, otherwise: str) -> Iterator[None]:
    """Holds a lock file in the data folder. It is released when the process ends, even by a crash."""
    folder = settings.DATA_DIR
    try:
        held = FileLock(folder / name).acquire(timeout=seconds)
    except Timeout:
        raise AlreadyRunning(f"Musterhall is running on {folder} already. {otherwise}") from None
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be written to: {error.strerror}.") from error
    with held:
        yield


@contextmanager
def _migration_lock() -> Iterator[None]:
    """The lock for migrating.

    If commands start together the first migrates, and the rest find nothing to do.
    """
    if connection.vendor == "sqlite":
        with _locked("migrating.lock", 600, "It is upgrading the database, so try again later."):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('musterhall migrate'))")
    try:
        yield
    finally:
        connection.close()  # which gives the lock back


def migrate() -> None:
    from exchange.backups import schema
    from exchange.backups.snapshots import is_laptop, prune, take_snapshot

    with database_faults_refused(), _migration_lock():
        if is_laptop() and (applied := schema.applied()):
            schema.require_known(applied, "database")
            if not schema.is_behind():
                return
            prune("migration", sparing=take_snapshot("migration"))
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
