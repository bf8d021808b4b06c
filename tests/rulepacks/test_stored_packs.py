"""A pack that any release stored must open, and score as it did then.

Each folder of ``stored`` holds one release's shipped packs as its events stored them, and in ``scores.jsonl``
the outcomes that it gave to some sheets. A sheet of null is a bye. Never edit these files.
"""

import json
from collections import Counter
from pathlib import Path

import pytest
import tomli_w

from exchange.pack_files import read_pack
from rulepacks import upgrading
from rulepacks.errors import BadPack
from rulepacks.pack import Pack, parse_pack
from rulepacks.scoring import score, score_bye
from rulepacks.sheets import clean_sheet
from rulepacks.shipped import shipped_pack
from tests.exchange.test_archives import altered, archive_of, copy_of
from tests.support.cast import Tournament
from tournament.models import Event

STORED = sorted(Path(__file__).parent.glob("stored/*/*.json"))
SWISS = shipped_pack("swiss")
WAYS_IN = {
    "values": parse_pack,
    "stored JSON": lambda data: Pack.model_validate_json(json.dumps(data)),
    "TOML": lambda data: read_pack(tomli_w.dumps(data)),
}
each_way_in = pytest.mark.parametrize("read", WAYS_IN.values(), ids=WAYS_IN)


def swiss(**changes):
    return SWISS.model_dump(mode="json", exclude_none=True) | changes


@pytest.fixture
def old_pack(monkeypatch):
    """A pack of a made-up format 0, in which ``scoring.win`` was ``scoring.victory``."""

    def rename(data):
        data["scoring"]["win"] = data["scoring"].pop("victory")

    monkeypatch.setitem(upgrading._STEPS, 0, rename)
    return swiss(format="musterhall-pack/0", scoring={"victory": 7})


def test_every_releases_packs_are_still_stored():
    assert Counter(file.parent.name for file in STORED) == {"0.1.0": 5, "0.2.0": 15}


@pytest.mark.parametrize("file", STORED, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_released_pack_opens_and_scores_as_it_did(file):
    pack = Pack.model_validate_json(file.read_bytes())
    lines = file.with_name("scores.jsonl").read_text(encoding="utf-8").splitlines()
    games = [game for game in map(json.loads, lines) if game["pack"] == pack.id]
    assert games
    for game in games:
        sheet, needs_winner = game["sheet"], game["needs_winner"]
        if sheet is None:
            outcome = score_bye(pack)
        else:
            sides = clean_sheet(pack, sheet, needs_winner=needs_winner)
            outcome = score(pack, sides, needs_winner=needs_winner)
        scored = {key: getattr(outcome, key) for key in game["outcome"]}
        assert json.loads(json.dumps(scored)) == game["outcome"]
        assert outcome.mean_for == game["outcome"].get("mean_for")


def test_the_current_format_is_the_one_that_packs_have():
    assert upgrading.version_of(swiss()) == upgrading.FORMAT


@each_way_in
def test_an_older_pack_goes_through_the_steps(read, old_pack):
    pack = read(old_pack)
    assert (pack.format, pack.scoring.win) == (SWISS.format, 7)
    assert old_pack["scoring"] == {"victory": 7}


@pytest.mark.django_db
def test_an_event_and_its_archive_open_after_a_key_is_renamed(old_pack):
    hall = Tournament(2, pack="swiss")
    Event.objects.update(pack_json=json.dumps(old_pack))
    event = Event.objects.get()
    assert event.pack.scoring.win == 7
    assert hall.browser(hall.organiser).get(hall.url("staff/settings/rules/")).status_code == 200

    def as_it_was_stored(data):
        data["tables"]["tournament.event"][0]["pack_json"] = json.dumps(old_pack)

    archive = altered(archive_of(event, hall.organiser.user), as_it_was_stored)
    assert copy_of(hall, archive).pack.scoring.win == 7


@each_way_in
def test_a_newer_pack_is_refused_before_its_unknown_keys_are(read):
    with pytest.raises(BadPack) as refused:
        read(swiss(format="musterhall-pack/12", teams=4))
    assert str(refused.value) == (
        "The rule pack is from a newer version of Musterhall: its format is 12. Upgrade, then try again."
    )


@pytest.mark.parametrize("written", ["musterhall-pack/0", "musterhall-draw/1", "musterhall-pack/", 1, []])
def test_a_format_that_never_was_is_a_fault_of_that_key(written):
    with pytest.raises(BadPack, match=r"^format: "):
        parse_pack(swiss(format=written))
