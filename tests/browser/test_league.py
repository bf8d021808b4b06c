"""A three-month slow-grow league, from New event to the final ranking."""

import pytest
from playwright.sync_api import expect

from tests.support.people import follow, press

pytestmark = pytest.mark.browser

MONTHS = (("2099-01", 500), ("2099-02", 750), ("2099-03", 1000))


def log(phone, opponent, own, theirs):
    follow(phone, opponent)
    phone.locator("[name=a-vp]").fill(str(own))
    phone.locator("[name=b-vp]").fill(str(theirs))


def test_a_slow_grow_league(people):
    _other_event, desk = people.organiser_of("swiss")
    desk.goto("/new/")
    desk.locator("[name=name]").fill("Winter")
    desk.locator("[name=pack][value=swiss]").check(force=True)
    desk.get_by_label("Kind of event").select_option("free")
    press(desk, "Create the event")
    desk.wait_for_url("**/staff/")
    home = desk.url.removesuffix("staff/")
    desk.goto(f"{home}staff/settings/rounds/")
    for number, (month, limit) in enumerate(MONTHS, 1):
        for box, text in (("first day", f"{month}-01"), ("last day", f"{month}-28"), ("points limit", limit)):
            desk.get_by_label(f"Round {number}: {box}").fill(str(text))
    desk.get_by_label("Best games that count").fill("1")
    people.look(desk, "league-set-up")
    with desk.expect_navigation():
        press(desk, "Save", exact=True)

    ann, bo, cy = phones = [people.phone(home) for _player in range(3)]
    for phone, name in zip(phones, ("Ann Lee", "Bo Chen", "Cy Diaz"), strict=True):
        phone.get_by_label("Name", exact=True).fill(name)
        phone.get_by_label("Faction").fill("Orks")
        press(phone, "Sign up")
        phone.wait_for_url("**/me/**")
    desk.goto(f"{home}staff/players/")
    press(desk, "Check in everyone")
    press(desk, "Go on anyway")
    expect(desk.get_by_text("Checked in 3 players")).to_be_visible()

    for number, (_month, limit) in enumerate(MONTHS, 1):
        desk.goto(f"{home}staff/")
        press(desk, f"Open round {number}")
        if number > 1:  # the round before has days left
            press(desk, f"Open round {number} now")
        expect(desk.get_by_role("heading", name=f"Round {number} is open")).to_be_visible()
        ann.goto(f"{home}me/")
        follow(ann, f"for round {number}")
        expect(ann.get_by_text(f"The limit is {limit}").or_(ann.get_by_text(f"is {limit:,}"))).to_be_visible()
        ann.locator("textarea").fill("Warboss 400 pts\nBoyz 300 pts\n")
        with ann.expect_navigation():
            press(ann, "Hand it in")
        expect(ann.get_by_text("is not legal")).to_have_count(int(limit < 700))
        ann.goto(f"{home}me/")
        log(ann, "Bo Chen", 10 + number, 5)
        if number == 1:
            people.look(ann, "league-log")
        press(ann, "Send it to be confirmed")
        expect(ann.get_by_text("It counts once it is confirmed")).to_be_visible()
        bo.goto(f"{home}me/")
        if number == 2:
            people.look(bo, "league-now")
        press(bo, "Confirm 5")
        if number == 1:  # this one is never answered, and holds nothing up
            cy.goto(f"{home}me/")
            log(cy, "Bo Chen", 20, 0)
            press(cy, "Send it to be confirmed")
            expect(cy.get_by_role("button", name="Withdraw this game")).to_be_visible()
        expect(bo.get_by_role("button", name="Confirm 5")).to_have_count(0)

    desk.goto(f"{home}staff/")
    people.look(desk, "league-control-room")
    follow(desk, "Settle unplayed games")
    desk.get_by_label("Cy Diaz v Bo Chen").select_option("set_aside")
    people.look(desk, "league-settle")
    press(desk, "See what this changes")
    press(desk, "Apply it")
    expect(desk.get_by_text("Settled 1 game.")).to_be_visible()
    press(desk, "Publish the final ranking")
    expect(desk.get_by_text("Round 3 runs until 28 Mar 2099.")).to_be_visible()
    press(desk, "Go on anyway")
    expect(ann.get_by_role("heading", name="You finished 1st of 3")).to_be_visible()


def test_a_drawn_league_goes_on_past_an_unplayed_game(people):
    _event, desk = people.organiser_of("swiss", league="drawn", rounds=2)
    desk.wait_for_url("**/staff/")
    home = desk.url.removesuffix("staff/")
    ann, _bo = phones = [people.phone(home) for _player in range(2)]
    for phone, name in zip(phones, ("Ann Lee", "Bo Chen"), strict=True):
        phone.get_by_label("Name", exact=True).fill(name)
        phone.get_by_label("Faction").fill("Orks")
        press(phone, "Sign up")
        phone.wait_for_url("**/me/**")
    desk.goto(f"{home}staff/players/")
    press(desk, "Check in everyone")
    press(desk, "Go on anyway")
    expect(desk.get_by_text("Checked in 2 players")).to_be_visible()
    desk.goto(f"{home}staff/")
    follow(desk, "Change the dates")
    desk.get_by_label("Round 1: last day").fill("2020-01-31")
    with desk.expect_navigation():
        press(desk, "Save", exact=True)
    follow(desk, "Control room")
    press(desk, "Pair round 1")
    press(desk, "Publish")
    expect(desk.get_by_role("heading", name="Round 1 is past its last day")).to_be_visible()
    follow(desk, "Settle unplayed games")
    press(desk, "See what this changes")
    press(desk, "Apply it")
    press(desk, "Pair round 2")
    press(desk, "Publish")
    expect(ann.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(ann.get_by_text("the organiser set aside your game with")).to_be_visible()
    people.look(ann, "league-drawn-now", only_on_a_phone=True)
