"""Each gets a clear refusal, nothing changes, and what was typed stays in the form."""

import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from pairing.services.jobs import run_queued
from tests.rosters.builders import kill_team_ros
from tests.support.cast import Tournament
from tests.support.forms import form_on
from tournament.models import Round, Sheet

pytestmark = pytest.mark.django_db


def test_a_broken_roster_file():
    hall = Tournament(["Ann"])
    sent = {"file": SimpleUploadedFile("team.ros", kill_team_ros()[:400]), "text": "my notes"}
    page = hall.browser(hall["Ann"]).post(hall.url("me/roster/"), sent)
    assert (page.status_code, "my notes</textarea>" in page.text, 'role="alert"' in page.text) == (
        400,
        True,
        True,
    )
    assert not hall["Ann"].rosters.exists()


def test_four_maxed_secondaries():
    hall = Tournament(2)
    game = hall.pair()[0]
    page = hall.browser(game.a).post(hall.url(f"me/games/{game.id}/"), {"a-vp": 17, "a-maxed": 4, "b-vp": 9})
    assert "“Maxed secondaries” can be 3 at most, not 4." in page.text
    assert re.findall(r'name="[ab]-(?:vp|maxed)" value="(\d*)"', page.text) == ["17", "4", "9", ""]
    assert not Sheet.objects.exists()


def test_a_second_press_of_pair():
    hall = Tournament(4)
    organiser = hall.browser(hall.organiser)
    assert organiser.post(hall.url("staff/pair/")).status_code == 409
    assert "Drawing the round" in organiser.post(hall.url("staff/pair/"), {"force": 1}, follow=True).text
    run_queued()
    again = organiser.post(hall.url("staff/pair/"), {"force": 1}, follow=True)
    assert "A draft is waiting: “Round 1”. Publish or discard it first." in again.text
    assert Round.objects.count() == 1


def test_a_player_writing_to_another_tables_sheet():
    hall = Tournament(4)
    own, other = hall.pair()
    page = hall.browser(own.a).post(hall.url(f"me/games/{other.id}/"), {"a-vp": 17})
    assert (page.status_code, "its two players" in page.text, Sheet.objects.count()) == (403, True, 0)


def test_a_stranger_opening_a_staff_page():
    hall, other = Tournament(2), Tournament(slug="other")
    for who in (None, hall["P01"]):
        assert (
            "That page is for the event's staff."
            in hall.browser(who).get(hall.url("staff/players/"), follow=True).text
        )
    page = hall.browser(other.organiser).get(hall.url("staff/players/"))
    assert (page.status_code, "P01" in page.text) == (403, False)
    assert hall.browser(hall.judge).get(hall.url("staff/settings/")).status_code == 403


def test_a_page_asked_for_under_a_name_that_is_not_ours(client):
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert client.get("/", headers={"Host": "192.0.2.7:8000"}).status_code == 200


def test_a_bad_format_keeps_what_was_typed():
    hall = Tournament()
    olive = hall.browser(hall.organiser)
    form = form_on(olive, hall.url("staff/settings/rounds/"), "Save")
    page = form.typed(round_minutes="61", final_stage__cut="1").send(olive)
    assert ("at least 2 players" in page.text, 'value="61"' in page.text) == (True, True)
    assert hall.state.pack.round_minutes == 75


def test_every_refusal_says_that_it_is_musterhalls_so_that_an_outbox_stops_retrying():
    hall = Tournament(2)
    phone = Client(enforce_csrf_checks=True)
    phone.get(f"/p/{hall['P01'].key}/")
    answers = [phone.get(hall.url(f"players/{uuid4()}/")), phone.post(hall.url("me/drop/"))]
    assert [(answer.status_code, "X-Server-Time" in answer) for answer in answers] == [
        (404, True),
        (403, True),
    ]
    assert "csrftoken" in phone.cookies


@pytest.mark.parametrize(
    ("module", "address"),
    [("tournament.queries.state_cache", "/e/{}/podium/"), ("hall.api.events", "/api/v1/events/{}/results/")],
)
def test_a_row_that_the_code_wrongly_counts_on_is_a_logged_fault_and_no_404(
    module, address, monkeypatch, caplog
):
    hall = Tournament(slug="faulty")
    monkeypatch.setattr(f"{module}.load_event_state", lambda event: event.entries.get(name="Nobody"))
    browser = hall.browser()
    browser.raise_request_exception = False
    assert browser.get(address.format("faulty")).status_code == 500
    assert "DoesNotExist" in caplog.text
    assert browser.get(address.format("missing")).status_code == 404
