"""A player through two events, and their organiser matching people and downloading the NAF's file."""

import pytest
from playwright.sync_api import expect

from tests.support.people import follow, press
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.browser


def test_a_player_lasts(people, laptop):
    event, desk = people.organiser_of("blood-bowl")
    desk.goto("/e/open/staff/settings/")
    desk.get_by_text("Ranking sites").click()
    desk.get_by_label("Export for the NAF").check()
    press(desk, "Save", exact=True)
    event.add("Bo Bell", faction="Dwarf", email="bo@example.org")
    phone = people.phone("/e/open/")
    for label, typed in {
        "Name": "Ann Lee",
        "Faction": "Orc",
        "NAF name": "annlee",
        "NAF number": "123",
    }.items():
        phone.get_by_label(label, exact=True).fill(typed)
    press(phone, "Sign up")
    for entry in event.list("entries/"):
        event.post(f"entries/{entry['id']}/check-in/")
    event.pair()
    (game,) = event.list("rounds/")[0]["games"]
    sides = [{"touchdowns": 2, "casualties": 1}, {"touchdowns": 1, "casualties": 0}]
    assert event.request("POST", f"games/{game['id']}/sheets/", json={"sides": sides}).is_success
    event.post("finish/")

    spring = RemoteEvent(laptop.url, event.token, "spring").create("blood-bowl", name="Spring Open")
    spring.add("bo bell", email="bo@example.org")
    phone.goto("/e/spring/")
    expect(phone.get_by_text("Welcome back, Ann Lee")).to_be_visible()
    people.look(phone, "sign-up-again", only_on_a_phone=True)
    press(phone, "Sign up")
    phone.goto("/e/open/me/")
    follow(phone, "Your events and games")
    expect(phone.get_by_role("link", name="Spring Open")).to_be_visible()
    people.look(phone, "history")
    follow(phone, "Your details and link")
    people.look(phone, "player-details", only_on_a_phone=True)

    desk.goto("/")
    follow(desk, "Your players")
    people.look(desk, "your-players")
    desk.get_by_role("group", name="Same name and e-mail").get_by_label("Same", exact=True).check()
    press(desk, "Save these answers")
    follow(desk, "Bo Bell")
    follow(desk, "Edit, merge, split or erase")
    expect(desk.get_by_role("checkbox")).to_have_count(2)
    people.look(desk, "manage-player", only_on_a_phone=True)
    desk.goto("/e/open/staff/settings/data/")
    follow(desk, "Files for ranking sites")
    people.look(desk, "ranking-sites")
    desk.get_by_label("Your NAF name").fill("olive")
    desk.get_by_label("Team rating").fill("110")
    with desk.expect_download() as download:
        desk.get_by_role("button", name="Download the NAF file").click()
    assert download.value.suggested_filename == "open-naf.xml"
