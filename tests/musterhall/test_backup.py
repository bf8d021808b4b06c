import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.processes import Installation, stop
from tests.support.remote import RemoteEvent
from tests.support.services import Postgres

PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(range(256))  # in the archive below
ARCHIVE = min(Path(__file__).parents[1].glob("exchange/stored/*/archive.zip"))


def refusal(installation, *arguments):
    done = installation.run(*map(str, arguments))
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    return done.stderr


def succeeds(installation, *arguments):
    done = installation.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def snapshots(installation, occasion):
    return sorted((installation.folder / "data" / "snapshots").glob(f"*-before-{occasion}.zip"))


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def goes_back_to_its_backup(installation, file, while_stopped):
    event = RemoteEvent(installation.url, installation.organiser_token())
    server = installation.serve()
    event.post("/archives/", 201, files={"file": ARCHIVE.read_bytes()}, data={"slug": "open"})
    archive = event.request("GET", "archive/").content
    succeeds(installation, "backup", file)
    event.add("Latecomer")
    version = event.get("")["version"]
    assert "Musterhall is running" in refusal(installation, "restore", file)
    stop(server)

    said = succeeds(installation, "restore", file)
    assert str(snapshots(installation, "restore")[0]) in said
    while_stopped()
    installation.serve()
    assert event.request("GET", "archive/").content == archive
    assert event.get("")["version"] > version
    another = event.add("Another")["id"]  # on PostgreSQL this needs every sequence to have been moved on
    event.post(f"entries/{another}/drop/")
    assert event.post(f"entries/{another}/erase/")["name"] == "Erased player"


def test_a_laptop_goes_back_to_its_backup(laptop, tmp_path):
    def the_snapshot_has_what_was_replaced():
        with zipfile.ZipFile(snapshots(laptop, "restore")[0]) as snapshot:
            database = snapshot.read("musterhall.sqlite3")
        assert b"Latecomer" in database
        assert PHOTO[:100] in database

    goes_back_to_its_backup(laptop, tmp_path / "backup.zip", the_snapshot_has_what_was_replaced)


@pytest.mark.service
def test_postgresql_goes_back_to_its_backup_and_a_damaged_one_changes_nothing(tmp_path):
    file = tmp_path / "backup.zip"
    with Postgres() as postgres, closing(Installation(tmp_path, DATABASE_URL=postgres.url)) as hosted:

        def a_damaged_backup_is_refused():
            bad = rewritten(
                file, tmp_path / "bad.zip", "tournament_sheet.copy", lambda rows: rows + b"junk\n"
            )
            assert "its table tournament_sheet cannot be read" in refusal(hosted, "restore", bad)

        goes_back_to_its_backup(hosted, file, a_damaged_backup_is_refused)


def test_a_damaged_database_is_set_aside_and_a_bad_backup_changes_nothing(laptop, tmp_path):
    file, database = tmp_path / "backup.zip", tmp_path / "data" / "musterhall.sqlite3"
    assert "nothing to back up" in refusal(laptop, "backup", file)
    laptop.organiser_token()
    succeeds(laptop, "import-archive", ARCHIVE, "--organiser", "olive@example.org", "--slug", "kept")
    assert "cannot be written" in refusal(laptop, "backup", tmp_path / "no such folder" / "backup.zip")
    succeeds(laptop, "backup", file)

    def of_postgresql(manifest):
        return json.dumps(json.loads(manifest) | {"database": "postgresql"})

    def from_a_newer_version(content):
        return content.replace(b"0012_alter_user_first_name", b"9912_alter_user_first_name")

    before = database.read_bytes()
    for name, change, reason in (
        ("manifest.json", of_postgresql, "use its archive"),
        ("musterhall.sqlite3", lambda content: content[: len(content) // 2], "The backup is damaged"),
        ("musterhall.sqlite3", from_a_newer_version, "from a newer version"),
    ):
        assert reason in refusal(laptop, "restore", rewritten(file, tmp_path / "bad.zip", name, change))
    assert database.read_bytes() == before

    database.write_bytes(b"The disk failed." * 100)
    assert "damaged.sqlite3" in succeeds(laptop, "restore", file)
    with closing(sqlite3.connect(database)) as restored:
        assert restored.execute("SELECT slug FROM tournament_event").fetchall() == [("kept",)]


def test_a_laptop_takes_a_snapshot_before_each_migration_and_each_published_round(laptop):
    event = RemoteEvent(laptop.url, laptop.organiser_token())
    with closing(sqlite3.connect(laptop.folder / "data" / "musterhall.sqlite3")) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    laptop.serve()
    assert len(snapshots(laptop, "migration")) == 1

    old = [
        laptop.folder / "data" / "snapshots" / f"2001-01-{day:02}-before-round.zip" for day in range(1, 20)
    ]
    for file in old:
        file.touch()
    event.create("swiss")
    players = [event.add(name) for name in ("Ann", "Bo", "Cy", "Di")]
    (draft,) = event.pair(publish=False)
    event.post(f"rounds/{draft['id']}/publish/", 403, token=players[0]["key"])
    assert snapshots(laptop, "round") == old
    for _ in range(2):
        event.post(f"rounds/{draft['id']}/publish/")
    event.post("pairings/", 409, json={"publish": True})
    assert snapshots(laptop, "round")[:-1] == old
    for game in draft["games"]:
        event.post(f"games/{game['id']}/forfeit/", json={"entries": [game["a"]]})
    event.pair(publish=True)
    assert snapshots(laptop, "round")[:-2] == old[1:]
    assert len(snapshots(laptop, "migration")) == 1


def test_a_backup_replaces_an_earlier_backup_and_no_other_file(laptop, tmp_path):
    laptop.organiser_token()
    file = tmp_path / "club.zip"
    for content in (b"Minutes of the club's meeting", ARCHIVE.read_bytes()):
        file.write_bytes(content)
        assert "is there already, and is not a backup" in refusal(laptop, "backup", file)
        assert file.read_bytes() == content
    file.write_bytes(b"")
    for _ in range(2):
        assert "Backed up" in succeeds(laptop, "backup", file)
