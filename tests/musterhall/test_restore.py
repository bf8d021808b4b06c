"""A restore that is killed, or that others are in the way of."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.musterhall.test_backup import ARCHIVE, refusal, succeeds
from tests.support.processes import ROOT, Installation

VERSIONS = """
    SELECT MIN(event.version), MIN(standings_version), MIN(entry.version)
    FROM tournament_event AS event, tournament_entry AS entry
"""
KILLED_ONCE_THE_DATA_IS_LIVE = """
import os
from musterhall.cli import backup, main
backup.migrate = lambda: os._exit(9)
main()
"""


def a_killed_restore_has_moved_every_version_on(installation, connect):
    def versions():
        with closing(connect()) as database:
            return database.execute(VERSIONS).fetchone()

    file = installation.folder / "backup.zip"
    installation.organiser_token()
    succeeds(installation, "import-archive", ARCHIVE, "--organiser", "olive@example.org")
    succeeds(installation, "backup", file)
    before = versions()
    command = [sys.executable, "-c", KILLED_ONCE_THE_DATA_IS_LIVE, "restore", file]
    assert subprocess.run(command, cwd=ROOT, env=installation.environment).returncode == 9
    assert min(versions()) >= max(before) + 100_000
    return file


def test_on_a_laptop_a_killed_restore_cannot_skip_the_version_jump(laptop):
    database = laptop.folder / "data" / "musterhall.sqlite3"
    a_killed_restore_has_moved_every_version_on(laptop, lambda: sqlite3.connect(database))


@pytest.mark.service
def test_nor_on_postgresql_where_another_roles_connection_stops_a_restore(postgres, tmp_path):
    def url_of(role):
        return postgres.url.replace("hall@", f"{role}@").removesuffix("postgres") + "club"

    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE ROLE keeper LOGIN; CREATE ROLE reader LOGIN")
        admin.execute("CREATE DATABASE club OWNER keeper")
    with closing(Installation(tmp_path, DATABASE_URL=url_of("keeper"))) as hosted:
        file = a_killed_restore_has_moved_every_version_on(hosted, lambda: psycopg.connect(url_of("keeper")))
        with psycopg.connect(url_of("reader")):
            assert "something else is connected" in refusal(hosted, "restore", file)
