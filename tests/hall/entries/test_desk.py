"""The desk says what happened, and nothing else."""

import pytest

from tests.support.cast import Tournament
from tests.support.forms import form_on
from tournament.models import Event
from tournament.services.attendance import reinstate_entry
from tournament.services.events import change_switches
from tournament.services.private_links import link_mark

pytestmark = pytest.mark.django_db


def said(answer):
    return " ".join(map(str, answer.wsgi_request._messages))


def press(hall, name, action, **more):
    """Goes on past any warning or preview."""
    browser, path = hall.browser(hall.organiser), hall.url(f"staff/players/{hall[name].pk}/change/")
    answer = browser.post(path, {"action": action, **more})
    if answer.status_code == 409:
        seen = getattr(getattr(answer.context["preview"], "effects", None), "digest", "")
        answer = browser.post(path, {"action": action, "force": "1", "why": "Asked", "seen": seen})
    return said(answer)


def test_a_drop_speaks_of_a_game_only_when_one_is_out():
    hall = Tournament(5)
    assert press(hall, "P05", "drop") == "P05 has dropped."
    assert press(hall, "P05", "drop") == "P05 had dropped already."
    over, out = hall.pair()
    hall.settle([over])
    assert press(hall, over.a.name, "drop") == f"{over.a} has dropped."
    assert press(hall, out.a.name, "drop") == (
        f"{out.a} has dropped. Their game at table {out.table} still needs a result."
    )


def test_a_drop_or_a_deletion_says_who_moved_up():
    hall = Tournament(["Ann"])
    Event.objects.update(capacity=1)
    hall.add("Bo"), hall.add("Cy")
    assert press(hall, "Ann", "drop") == "Ann has dropped. Moved up from the waiting list: Bo."
    assert press(hall, "Bo", "delete") == "Deleted the entry of Bo. Moved up from the waiting list: Cy."
    assert press(hall, "Ann", "reinstate") == (
        "Ann is in. They are drawn from round 1. The event now has 2 players, and its limit is 1."
    )


@pytest.mark.parametrize("rounds", [0, 1])
def test_the_page_warns_before_it_overfills_the_places(rounds):
    hall = Tournament(2).play_rounds(rounds)
    Event.objects.update(capacity=2)
    path = hall.url(f"staff/players/{hall.add('Cy').pk}/change/")
    asked = hall.browser(hall.judge).post(path, {"action": "reinstate"})
    assert "its limit is 2, and with Cy it would have 3 players" in asked.text
    assert hall["Cy"].is_waiting


def test_in_play_a_return_needs_a_reason_and_a_place_from_the_waiting_list_does_not():
    hall = Tournament(4).play_rounds(1)
    Event.objects.update(capacity=4)
    hall.add("Cy")
    hall.drop(hall["P01"])
    browser = hall.browser(hall.organiser)
    for name, asks_why in (("P01", True), ("Cy", False)):
        path = hall.url(f"staff/players/{hall[name].pk}/change/")
        asked = browser.post(path, {"action": "reinstate"})
        assert ("Reason, for the public log" in asked.text) == asks_why
        seen = asked.context["preview"].effects.digest
        browser.post(path, {"action": "reinstate", "force": "1", "seen": seen})
        assert hall[name].is_active != asks_why


def test_coming_in_says_whether_and_when_they_are_drawn():
    hall = Tournament(4, rules={"first_stage.rounds": 2}).play_rounds(1)
    hall.drop(hall["P01"], hall["P02"], hall.add("Absent", checked_in=False))
    assert press(hall, "P01", "reinstate") == "P01 is in. They are drawn from round 2."
    assert press(hall, "P01", "reinstate") == "P01 was in already."
    assert press(hall, "Absent", "reinstate") == "Absent is in. They are not drawn until they check in."
    hall.pair()
    assert press(hall, "P02", "reinstate") == "P02 is in. No round is left for them to join."
    assert press(hall, "Absent", "check_in") == "Absent is checked in. No round is left for them to join."
    walk_in = {"name": "Late", "request_id": "a" * 22, "checked_in": "on"}
    added = hall.browser(hall.judge).post(hall.url("staff/players/"), walk_in)
    assert said(added) == "Late is added. No round is left for them to join."


def test_a_press_that_changes_nothing_says_so_and_is_not_logged():
    hall = Tournament(["Ann"])
    assert press(hall, "Ann", "check_in") == "Ann was checked in already."
    everyone = hall.browser(hall.judge).post(hall.url("staff/players/check-in/"), {"force": "1"})
    assert said(everyone) == "Everyone was checked in already."
    assert press(hall, "Ann", "undo_check_in") == "Ann is no longer checked in."
    assert press(hall, "Ann", "undo_check_in") == "Ann was not checked in."
    assert len(hall.logged("entry.check_in_undone")) == 1


def test_a_stale_page_does_not_replace_a_link_that_was_just_handed_out():
    hall = Tournament(["Ann"])
    was = link_mark(hall["Ann"])
    assert "has a new link" in press(hall, "Ann", "replace_link", was=was)
    key = hall["Ann"].key
    assert "has been replaced since" in press(hall, "Ann", "replace_link", was=was)
    assert hall["Ann"].key == key


def test_the_organiser_closes_and_opens_sign_up_and_its_page_says_why_it_is_closed():
    hall, desk = Tournament(2), "/e/open/staff/players/"
    assert hall.browser(hall.scorekeeper).post(desk, {"action": "close_sign_up"}).status_code == 403
    assert said(hall.browser(hall.organiser).post(desk, {"action": "close_sign_up"})) == "Sign-up is closed."
    page = hall.browser().get(hall.url()).text
    assert ("The organiser has closed sign-up" in page, 'name="name"' in page) == (True, False)
    stale = (
        hall.browser().post(hall.url(), {"name": "Cy Dale", "faction": "Orks", "request_id": "c" * 22}).text
    )
    assert (stale.count("has closed sign-up"), 'value="Cy Dale"' in stale) == (1, True)
    assert "You are checked in" in hall.browser(hall["P01"]).get(hall.url("me/")).text
    assert said(hall.browser(hall.organiser).post(desk, {"action": "open_sign_up"})) == "Sign-up is open."
    assert 'name="name"' in hall.browser().get(hall.url()).text
    hall.pair()
    assert "closed when round 1 began" in said(
        hall.browser(hall.organiser).post(desk, {"action": "open_sign_up"})
    )


def test_a_stale_page_of_details_keeps_what_someone_else_corrected():
    hall = Tournament(["Ann"])
    browser, page = hall.browser(hall.scorekeeper), hall.url(f"staff/players/{hall['Ann'].pk}/")
    first, second = (form_on(browser, page, "Save") for _ in range(2))
    first.typed(name="Anne").send(browser)
    second.typed(club="Riverside").send(browser)
    assert list(hall.event.entries.values_list("name", "club")) == [("Anne", "Riverside")]


def test_a_walk_in_at_a_full_event_is_drawn_as_soon_as_they_are_given_a_place():
    hall = Tournament(4, pack="swiss", slug="full")
    Event.objects.update(capacity=4)
    hall.play_rounds(1)
    late = hall.add("Larry")
    assert (late.is_waiting, late.is_present) == (True, False)
    reinstate_entry(late, by=hall.organiser, force=True)
    assert any(late in game.players for game in hall.pair())


def test_the_home_page_says_when_sign_up_is_closed():
    hall = Tournament(slug="closed")
    change_switches(hall.event, by=hall.organiser, listed=True, sign_up_open=False)
    assert "Sign-up is closed" in hall.browser().get("/").text
