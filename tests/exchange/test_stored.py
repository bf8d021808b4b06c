"""What each release has written, every later one must open."""

import json
import shutil
from pathlib import Path

import pytest

from exchange.return_codes import entry_with_code
from hall.workflows.archives import open_archive
from tests.support.busy_event import PHOTO
from tests.support.cast import account
from tests.support.remote import RemoteEvent
from tournament.queries.play import load_play
from tournament.queries.standings import standings

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("stored/*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_the_first_release_is_still_stored():
    assert "0.1.0" in [folder.name for folder in RELEASES]


@each_release
def test_its_database_is_served(release, laptop):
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


@each_release
@pytest.mark.django_db
def test_its_archive_is_imported(release):
    expected = json.loads((release / "expected.json").read_text())
    with (release / "archive.zip").open("rb") as file:
        event = open_archive(file, user=account("Olive", creates_events=True), slug="")
    rows = standings(load_play(event))
    assert [[row.rank, row.entry.name, row.metrics["points"]] for row in rows] == expected["standings"]
    assert str(entry_with_code(event, expected["code"]).pk) == expected["ann"]
    assert bytes(event.entries.get(name="Bo").rosters.get().upload.content) == PHOTO
