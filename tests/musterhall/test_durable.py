import os
from types import SimpleNamespace

import pytest
from django.db import connection

from exchange import durable
from exchange.backups import postgres, sqlite
from exchange.backups.writing import write_backup


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="a setting of SQLite's")
def test_sqlite_is_told_to_empty_the_drives_cache():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_macos_a_backup_and_then_its_name_are_fully_synced(tmp_path, monkeypatch):
    fcntl, synced = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(durable, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, what: synced.append((os.fstat(file).st_ino, what)))
    for database in (sqlite, postgres):
        monkeypatch.setattr(database, "dump", lambda container, compressed: None)
    write_backup(file := tmp_path / "club.zip")
    assert synced == [(file.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]
