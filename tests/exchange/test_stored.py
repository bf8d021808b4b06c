"""What each release has written, every later one must open."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from exchange.models import CarriedCode
from exchange.return_codes import entry_with_code
from hall.data.archives import open_archive
from tests.exchange.test_archives import altered, archive_of
from tests.support.cast import account
from tests.support.remote import RemoteEvent
from tournament.queries.event_state import load_event_state
from tournament.queries.standings import standings

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("stored/*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_every_release_is_still_stored():
    assert [folder.name for folder in RELEASES] == ["0.1.0", "0.2.0"]


@each_release
def test_its_database_is_served_and_its_archive_gives_the_same_event(release, laptop):
    expected = json.loads((release / "expected.json").read_text())
    (laptop.folder / "data").mkdir()
    shutil.copy(release / "musterhall.sqlite3", laptop.folder / "data")
    laptop.serve()
    ann = RemoteEvent(laptop.url, expected["key"])
    assert [[row["rank"], row["name"], row["points"]] for row in ann.list("standings/")] == expected[
        "standings"
    ]
    assert ann.get(f"entries/{expected['ann']}/")["return_code"] == expected["code"]
    assert ann.request("GET", f"{laptop.url}/e/open/log/").status_code == 200
    for path, rows in expected.get("answers", {}).items():
        for stored, row in zip(rows, ann.list(path, token=""), strict=True):
            assert stored.items() <= row.items()

    # If these differ, a migration has changed stored rows and lacks its step in exchange.archives.upgrading.
    token = laptop.organiser_token("olive-open@example.org")
    migrated, imported = (RemoteEvent(laptop.url, token, slug) for slug in ("open", "imported"))
    archive = (release / "archive.zip").read_bytes()
    imported.post("/archives/", 201, files={"file": archive}, data={"slug": "imported"})
    assert tables_of(imported) == tables_of(migrated)


def tables_of(event):
    with zipfile.ZipFile(io.BytesIO(event.request("GET", "archive/").content)) as archive:
        tables = json.loads(archive.read("event.json"))["tables"]
    del tables["tournament.event"][0]["identity"]  # the first release had none to share
    return tables


@each_release
@pytest.mark.django_db
def test_its_archive_is_imported(release):
    expected = json.loads((release / "expected.json").read_text())
    with (release / "archive.zip").open("rb") as file:
        event = open_archive(file, user=account("Olive", creates_events=True), slug="")
    rows = standings(load_event_state(event))
    assert [[row.rank, row.entry.name, row.metrics["points"]] for row in rows] == expected["standings"]
    assert str(entry_with_code(event, expected["code"]).pk) == expected["ann"]
    photo = bytes(event.entries.get(name="Bo").rosters.get().upload.content)
    with closing(
        sqlite3.connect(f"{(release / 'musterhall.sqlite3').as_uri()}?immutable=1", uri=True)
    ) as stored:
        assert (photo,) in stored.execute("SELECT content FROM rosters_upload")


def first_release(change=lambda data: None):
    content = altered((RELEASES[0] / "archive.zip").read_bytes(), change)
    return open_archive(io.BytesIO(content), user=account("Olive", creates_events=True), slug="")


@pytest.mark.django_db
def test_an_event_from_the_first_release_keeps_its_order_and_public_entrants_and_is_unlisted():
    event = first_release()
    assert (event.entrants_public, event.sign_up_open, event.listed) == (True, True, False)
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "李明", "Zoë Quillfeather", "Flo", "Gus"]
    in_order = event.entries.order_by("sign_up_number").values_list("sign_up_number", "name")
    assert list(in_order) == list(enumerate(names, 1))


@pytest.mark.django_db
def test_its_names_that_differ_only_invisibly_become_namesakes():
    def rename_bo(data):
        (bo,) = (row for row in data["tables"]["tournament.entry"] if row["name"] == "Bo")
        bo.update(name="Ann\u202e", folded_name="ann\u202e")

    anns = first_release(rename_bo).entries.filter(folded_name="ann").order_by("sign_up_number")
    assert list(map(str, anns)) == ["Ann", "Ann (2)"]


@pytest.mark.django_db
def test_its_staff_who_play_are_found_in_its_log():
    def link_staff(data):
        ids = {row["name"]: row["id"] for row in data["tables"]["tournament.entry"]}
        log = data["tables"]["tournament.logline"]
        for player, staff in (("Ann", "Olive"), ("Ann", ""), ("Bo", "Olive")):
            line = {"id": len(log) + 1, "action": "entry.changed", "entry_ids": [ids[player]]}
            log.append(log[-1] | line | {"details": {"key": "user", "before": "", "after": staff}})

    playing = first_release(link_staff).entries.exclude(user=None)
    assert list(playing.values_list("name", "user__name")) == [("Bo", "Olive")]


@pytest.mark.django_db
def test_its_return_codes_are_salted_and_still_work_after_another_move():
    old_digests = {}
    event = first_release(lambda data: old_digests.update(data["return_codes"]))
    user = event.staff.get().user
    content = archive_of(event, user)
    text = zipfile.ZipFile(io.BytesIO(content)).read("event.json").decode()
    assert (len(old_digests), [old for old in old_digests.values() if old in text]) == (9, [])
    code = json.loads((RELEASES[0] / "expected.json").read_text())["code"]
    assert entry_with_code(open_archive(io.BytesIO(content), user=user, slug=""), code).name == "Ann"


@pytest.mark.django_db
def test_a_code_that_the_first_release_had_imported_works_after_its_migration():
    old_digests = {}
    event = first_release(lambda data: old_digests.update(data["return_codes"]))
    for entry, old in old_digests.items():
        CarriedCode.objects.filter(entry=entry).update(digest=old)
    import_module("exchange.migrations.0003_salt_return_codes").salt_stored_codes(apps, None)
    code = json.loads((RELEASES[0] / "expected.json").read_text())["code"]
    assert entry_with_code(event, code).name == "Ann"
