"""Windows's folders are imitated here, so its own redirection is not tried."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from musterhall import data_folder, windows_folder
from rulepacks.errors import Refusal

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/Musterhall"


@pytest.fixture
def local(tmp_path, monkeypatch):
    local = tmp_path / "AppData" / "Local"
    monkeypatch.delenv("MUSTERHALL_DATA_DIR")
    for home in ("HOME", "USERPROFILE"):  # Windows reads the second
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.setattr(data_folder, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(data_folder, "user_data_path", lambda name, appauthor: local / name)
    return local


def left_by_a_crash(folder):
    """Its one event is still in the database's log."""
    (running := folder.with_name("running") / "snapshots").mkdir(parents=True)
    (running / "first.zip").write_text("a snapshot")
    (running.parent / "secret-key").write_text("the key")
    with closing(sqlite3.connect(running.parent / "musterhall.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE events AS SELECT 'Winter Open'")
        shutil.copytree(running.parent, folder, copy_function=shutil.copyfile)
    return folder


def holds_everything(folder):
    with closing(sqlite3.connect(folder / "musterhall.sqlite3")) as database:
        events = database.execute("SELECT * FROM events").fetchall()
    files = [(folder / name).read_text() for name in ("secret-key", "snapshots/first.zip")]
    return (events, files) == ([("Winter Open",)], ["the key", "a snapshot"])


def test_new_data_is_kept_outside_app_data(local, tmp_path):
    assert data_folder.data_folder() == tmp_path / "Musterhall-data"
    assert not local.exists()


@pytest.mark.parametrize("place", ["Musterhall", STORE])
def test_earlier_data_is_moved(local, place):
    old = left_by_a_crash(local / place)
    assert holds_everything(data_folder.data_folder())
    assert not old.exists()


def test_data_that_is_there_already_is_never_replaced(local):
    (ours := data_folder.data_folder() / "musterhall.sqlite3").write_text("ours")
    old = left_by_a_crash(local / STORE)
    data_folder.data_folder()
    assert (ours.read_text(), holds_everything(old)) == ("ours", True)


def test_a_move_that_is_cut_off_loses_nothing_and_is_made_again(local, monkeypatch):
    def disk_full(source, target):
        raise OSError("The disk is full")

    old = left_by_a_crash(local / STORE)
    with monkeypatch.context() as patch:
        patch.setattr(windows_folder, "replace_durably", disk_full)
        with pytest.raises(Refusal, match="Nothing is lost"):
            data_folder.data_folder()
    assert holds_everything(old)
    assert holds_everything(data_folder.data_folder())


def test_data_is_not_moved_from_under_the_earlier_version(local):
    old = left_by_a_crash(local / "Musterhall")
    with closing(sqlite3.connect(old / "in-use.lock", isolation_level=None)) as its_lock:
        its_lock.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="Stop any Musterhall"):
            data_folder.data_folder()
    assert holds_everything(old)


def test_commits_that_a_reader_keeps_in_the_log_are_moved_too(local):
    database = left_by_a_crash(local / STORE) / "musterhall.sqlite3"
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        with closing(sqlite3.connect(database, isolation_level=None)) as writer:
            writer.execute("INSERT INTO events VALUES ('Spring Cup')")
        new = data_folder.data_folder()
    with closing(sqlite3.connect(new / "musterhall.sqlite3")) as moved:
        assert moved.execute("SELECT * FROM events").fetchall() == [("Winter Open",), ("Spring Cup",)]
