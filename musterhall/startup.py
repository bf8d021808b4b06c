"""Bringing Django up, for the commands that need it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from musterhall.folder_lock import holding
from rulepacks.errors import Refusal


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "musterhall.settings"
    import_module("musterhall.celery")
    django.setup()


@contextmanager
def database_faults_refused() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Refusal(f"The database cannot be used: {str(error).strip().splitlines()[0]}") from error


def alone_on_a_laptop(*, otherwise: str) -> AbstractContextManager[None]:
    """A hosted installation has any number of web processes, and they may share a folder."""
    return holding(settings.DATA_DIR, otherwise=otherwise) if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Hosted processes may start together. The first migrates, and the others then find nothing to do."""
    if connection.vendor != "postgresql":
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

    with database_faults_refused(), _one_at_a_time():
        if is_laptop() and (applied := schema.applied()):
            schema.require_known(applied, "database")
            if not schema.is_behind():
                return
            prune("migration", sparing=take_snapshot("migration"))
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
