"""What is left in the bytes of a real data folder."""

import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.exchange.test_stored import RELEASES
from tests.support.processes import pull_the_plug
from tests.support.remote import RemoteEvent

NAME, TRACE = "Zoë Quillfeather", b"Quillfeather"

# The erasure is committed, and the process dies before it reaches any file.
KILLED_AFTER_THE_COMMIT = f"""
import os
from musterhall.startup import start_django
start_django()
from exchange.services import erasing
from tournament.access import actor_in
from tournament.models import Entry
entry = Entry.objects.get(name={NAME!a})
erasing.finish_erasures = lambda: os._exit(9)
erasing.erase_entry(entry, by=actor_in(entry.event, user=entry.event.staff.get().user))
"""


# A site with Zoë's event and another, which is deleted once a snapshot has been taken.
TWO_EVENTS = """
from musterhall.startup import migrate, start_django
start_django()
migrate()
from exchange.backups.snapshots import every_snapshot, take_snapshot
from exchange.services.erasing import erase_names
from tests.support.busy_event import busy_event
from tests.support.cast import Tournament
from tournament.models import Entry, FormSubmission
from tournament.services.announcements import announce
from tournament.services.copying import delete_event
other = Tournament(4, slug="other").play_rounds(1)
hall = busy_event()
announce(hall.event, "Max 3 of each unit.", by=hall.organiser)
gone = hall.add("Tabby Gone")
FormSubmission.objects.create(digest="0", leads_to="/e/open/staff/players/?q=Tabby+Gone")
snapshot = take_snapshot("restore")
before = snapshot.read_bytes()
delete_event(other.event, other.event.name, by=other.organiser)
for absent in ("Nobody Atall", "Max", "Someone Quillfeather"):
    erase_names(hall.event, [absent], by=hall.organiser)
    assert every_snapshot() == [snapshot] and snapshot.read_bytes() == before, absent
Entry.objects.filter(pk=gone.pk).delete()
erase_names(hall.event, ["tabby gone"], by=hall.organiser)
"""
# A snapshot is taken during an import, whose file and rows name someone who is erased later.
IN_MID_IMPORT = """
import io
from musterhall.startup import migrate, start_django
start_django()
migrate()
from exchange.archives.writing import write_archive
from exchange.backups.snapshots import take_snapshot
from exchange.models import ImportFile, ImportJob
from exchange.services.archives import import_archive
from exchange.services.erasing import erase_names
from tests.support.busy_event import NAME, busy_event
from tests.support.cast import Tournament
from tournament.services.copying import delete_event
Tournament(4, slug="other").play_rounds(1)
hall, file = busy_event(), io.BytesIO()
write_archive(hall.event, file, by=hall.organiser)
delete_event(hall.event, hall.event.name, by=hall.organiser)
ImportFile.objects.create(job=ImportJob.objects.create(user=hall.organiser.user), content=NAME.encode())
file.seek(0)
event = import_archive(file, user=hall.organiser.user, also_check=lambda event: take_snapshot("restore"))
erase_names(event, [NAME], by=hall.organiser)
"""
WHAT_IS_THERE = """
from musterhall.startup import start_django
start_django()
from django.db import connection
from tournament.models import Entry, Event, Game
connection.check_constraints()
print(*Event.objects.values_list("slug", flat=True), Entry.objects.count(), Game.objects.count())
"""


def python(installation, script):
    musterhall, installation.program = installation.program, installation.program[:1]
    done = installation.run("-c", script)
    installation.program = musterhall
    return done


def holding(installation):
    """The files of the data folder that hold the name."""
    data = installation.folder / "data"
    files = (file for file in data.rglob("*") if file.is_file())
    return {file.relative_to(data).as_posix() for file in files if TRACE in file.read_bytes()}


def snapshots(installation):
    return sorted((installation.folder / "data" / "snapshots").glob("*.zip"))


def after_a_round(event):
    zoe = event.create().add(NAME)["id"]
    event.add("Bo")
    event.pair()
    event.post(f"entries/{zoe}/drop/")
    return zoe


def test_no_file_holds_the_name_and_a_snapshot_without_the_event_is_spared(laptop):
    token, data = laptop.organiser_token(), laptop.folder / "data"
    laptop.serve()
    other = RemoteEvent(laptop.url, token, "other").create()
    for name in ("Cy", "Di"):
        other.add(name)
    other.pair()
    (unrelated,) = snapshots(laptop)
    zoe = after_a_round(event := RemoteEvent(laptop.url, token))
    copy = zipfile.ZipFile(snapshots(laptop)[-1]).read("musterhall.sqlite3")
    (data / "tmpk1lled_0").mkdir()
    left = {"tmpk1lled_0/musterhall.sqlite3", "snapshots/.musterhall-x"}
    for name in left:
        (data / name).write_bytes(copy)
    with closing(sqlite3.connect(data / "musterhall.sqlite3", isolation_level=None)) as database:
        # Free pages keep their text wherever SQLite was built without secure_delete, as on Windows.
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("CREATE TABLE old AS SELECT ? AS text", [NAME * 20_000])
        database.execute("DROP TABLE old")
    assert holding(laptop) > left | {"musterhall.sqlite3-wal"}

    assert event.post(f"entries/{zoe}/erase/")["finished"]

    assert holding(laptop) == set()
    kept, rewritten, fresh = snapshots(laptop)
    assert (kept, fresh.name.endswith("-after-erasure.zip")) == (unrelated, True)
    assert rewritten.name.endswith("-event-removed-before-round.zip")
    assert b"Erased player" in zipfile.ZipFile(fresh).read("musterhall.sqlite3")


def test_an_erasure_that_was_killed_is_finished_at_the_next_start(laptop):
    event = RemoteEvent(laptop.url, laptop.organiser_token())
    server = laptop.serve()
    after_a_round(event)
    pull_the_plug(server)
    assert python(laptop, KILLED_AFTER_THE_COMMIT).returncode == 9
    assert len(holding(laptop)) >= 2
    backup = laptop.folder / "backup.zip"
    assert laptop.run("backup", backup).returncode == 0
    assert TRACE not in zipfile.ZipFile(backup).read("musterhall.sqlite3")
    laptop.serve()
    assert holding(laptop) == set()


@pytest.mark.parametrize("where", ["laptop", pytest.param("hosted", marks=pytest.mark.service)])
def test_a_snapshot_loses_the_event_only_if_it_held_the_person_and_never_loses_another(where, request):
    site = request.getfixturevalue(where)
    if where == "laptop":
        site.start_with_an_organiser()
    done = python(site, TWO_EVENTS)
    assert (done.returncode, done.stderr) == (0, "")
    rewritten = snapshots(site)[0]
    assert [trace for trace in (b"Tabby", TRACE) if trace in rewritten.read_bytes()] == []
    assert site.run("restore", rewritten).returncode == 0
    assert python(site, WHAT_IS_THERE).stdout == "other 4 2\n"


def test_a_snapshot_loses_an_import_that_was_under_way(laptop):
    done = python(laptop, IN_MID_IMPORT)
    assert (done.returncode, done.stderr) == (0, "")
    [snapshot] = snapshots(laptop)
    assert TRACE not in zipfile.ZipFile(snapshot).read("musterhall.sqlite3")
    assert laptop.run("restore", snapshot).returncode == 0
    assert python(laptop, WHAT_IS_THERE).stdout == "other 4 2\n"


def test_the_first_releases_snapshot_is_rewritten_and_what_cannot_be_read_is_left(laptop):
    folder = laptop.folder / "data" / "snapshots"
    folder.mkdir(parents=True)
    shutil.copy(RELEASES[0] / "musterhall.sqlite3", folder.parent)
    unreadable = {"0-before-round.zip", "0-damaged.sqlite3"}
    for name in unreadable:
        (folder / name).write_bytes(b"PK open " + TRACE)
    event = RemoteEvent(laptop.url, laptop.organiser_token("olive-open@example.org"))
    laptop.serve()
    (zoe,) = (entry["id"] for entry in event.list("entries/") if entry["name"] == NAME)
    event.request("POST", f"entries/{zoe}/drop/")

    assert event.post(f"entries/{zoe}/erase/")["finished"]

    assert holding(laptop) == {f"snapshots/{name}" for name in unreadable}
    assert len(list(folder.glob("*-event-removed-before-migration.zip"))) == 1
    assert "0-before-round.zip is left as it is" in laptop.output()
