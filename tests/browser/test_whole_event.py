"""Seventeen players and a spare, from the one-time link to the final ranking, through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.rosters.builders import Model, kill_team_ros
from tests.support.people import follow, press
from tests.support.processes import PASSWORD

pytestmark = pytest.mark.browser

ON_PHONES = ["Ada Okafor", "Marek Novak", "Hana Sato"]
WALK_INS = [
    "Priya Nair", "Owen Pryce", "Felix Brandt", "Yusuf Demir", "Greta Holm", "Leo Marchetti",
    "Sana Qureshi", "Ruth Kessler", "Jonas Weber", "Elin Berg", "Kofi Mensah", "Wren Talbot",
    "Mei Tanaka", "Zoë <b>O'Hare</b>",
]  # fmt: skip


def test_a_kill_team_event_from_sign_up_to_winner(newcomers, laptop):
    people = newcomers
    olive, join_link = set_up(people, laptop)
    judge, scorekeeper = (invite(people, olive, role) for role in ("judge", "scorekeeper"))
    phones = {name: sign_up(people, join_link, name) for name in ON_PHONES}
    work_the_desk(people, scorekeeper)
    check_rosters(people, phones, judge)
    spectator = people.phone(join_link + "standings/")
    expect(spectator.get_by_text("Standings appear here")).to_be_visible()

    phones = round_one(people, olive, phones)
    dispute(people, scorekeeper, *phones)
    expect(spectator.get_by_role("row").filter(has_text=ON_PHONES[0])).to_contain_text("W")

    # Pods advance on their own.
    pod = scorekeeper.locator(".mh-pod", has_text=ON_PHONES[0]).locator("h2").inner_text()
    enter_results(scorekeeper, pod)
    expect(olive.get_by_role("heading", name=f"{pod} is ready for round 2")).to_be_visible()
    pair_and_publish(olive)
    expect(olive.get_by_text("Round 1 of 3")).to_be_visible()
    expect(olive.get_by_text("Round 2 of 3")).to_be_visible()
    people.look(olive, "control-room")
    for _ in range(3):
        enter_results(scorekeeper)
        if scorekeeper.get_by_text("are settled").is_hidden():
            pair_and_publish(olive)
    expect(spectator.get_by_text("The cut: the top 16 go to the final")).to_be_visible()
    expect(spectator.get_by_text("All results confirmed")).to_be_visible()
    expect(spectator.get_by_role("rowheader", name=WALK_INS[-1])).to_be_visible()
    people.look(spectator, "standings")

    press(olive, "Draft the final")
    expect(olive.get_by_role("heading", name="Top 8 and Places 9–16, round 1")).to_be_visible()
    press(olive, "Publish")
    a_level_game_in_the_final(people, olive, phones[0])
    for _ in range(2):
        enter_results(scorekeeper)
        pair_and_publish(olive)
    enter_results(scorekeeper)
    press(olive, "Publish the final ranking")

    expect(spectator.get_by_role("heading", name="Final ranking")).to_be_visible()
    expect(spectator.locator("tr[data-name]").first).to_contain_text(re.compile(r"Ada Okafor.*WWW\s*9", re.S))
    expect(phones[0].get_by_role("heading", name="You finished 1st of 17")).to_be_visible()
    people.look(phones[0], "now-finished")
    people.look(olive, "final-ranking")
    for page in ("Pairings", "Log", "Players", "About"):
        follow(spectator, page)
        people.look(spectator, f"public-{page.lower()}")


def set_up(people, laptop):
    olive = people.laptop()
    olive.goto(laptop.first_link())
    people.look(olive, "welcome")
    make_account(olive, "Olive")
    olive.get_by_label("Event name").fill("Ashford Winter Open")
    olive.get_by_label("Kill Team 2019").check()
    olive.get_by_label("Players expected").fill("37")
    olive.get_by_label("Round 1 starts").fill("2027-07-03T10:00")
    press(olive, "Create the event")
    expect(olive.get_by_text("37 players: 5 pods on 19 tables, 3 rounds, then the top 16")).to_be_visible()
    expect(olive.get_by_text("Starting Sat 3 Jul, 10:00, it should end at 18:45.")).to_be_visible()
    people.look(olive, "control-room-new")
    follow(olive, "Show the code")
    assert people.phone().goto(laptop.first_link()).status == 404
    return olive, olive.locator("#join-link").inner_text()


def make_account(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("E-mail address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Make my account")


def invite(people, olive, role):
    follow(olive, "Control room")
    follow(olive, "Invite staff")
    press(olive, f"Invite a {role}")
    link = olive.get_by_label(f"{role}'s link").input_value()
    if role == "judge":
        people.look(olive, "staff")
    page = people.laptop()
    page.goto(link)
    make_account(page, role.capitalize())
    expect(page.get_by_text(f"as {role}.")).to_be_visible()
    return page


def sign_up(people, join_link, name):
    phone = people.phone(join_link)
    phone.get_by_label("Name").fill(name)
    phone.get_by_label("Faction").fill("Necrons")
    if name == ON_PHONES[0]:
        people.look(phone, "sign-up")
    press(phone, "Sign up")
    expect(phone.get_by_role("heading", name="You are signed up")).to_be_visible()
    phone.goto(join_link)
    expect(phone.get_by_text(name)).to_be_visible()
    return phone


def work_the_desk(people, desk):
    follow(desk, "Players", exact=True)
    for name in [*WALK_INS, "Gus Harlow"]:
        desk.get_by_label("Name", exact=True).fill(name)
        desk.get_by_label("Spare player").set_checked(name == "Gus Harlow")
        press(desk, "Add", exact=True)
        expect(desk.get_by_role("link", name=name)).to_be_visible()
    people.look(desk, "desk")
    for name in ON_PHONES:
        press(desk, f"Check in {name}")
        expect(desk.get_by_text(f"{name} is checked in.")).to_be_visible()
    expect(desk.get_by_text("17 of 17 checked in")).to_be_visible()


def upload(phone, content):
    phone.get_by_label("Roster file").set_input_files(
        {"name": "team.ros", "mimeType": "text/xml", "buffer": content}
    )
    press(phone, "Hand it in")


def check_rosters(people, phones, judge):
    ada, marek, hana = phones.values()
    expect(ada.get_by_role("heading", name="You are checked in")).to_be_visible()
    people.look(ada, "now-waiting")
    for phone in phones.values():
        follow(phone, "Hand in your roster")
    upload(ada, kill_team_ros()[:300])
    expect(ada.get_by_role("alert")).to_be_visible()
    upload(ada, kill_team_ros())
    expect(ada.get_by_text("This roster is legal.")).to_be_visible()
    upload(hana, kill_team_ros())
    upload(marek, kill_team_ros(models=[Model("Tomb Drone")] * 4))
    expect(marek.get_by_text("No model is a Leader")).to_be_visible()
    people.look(marek, "roster-illegal")

    follow(judge, "Rosters", exact=True)
    expect(judge.get_by_role("heading", name="Marek Novak")).to_be_visible()
    judge.get_by_label("Note to the player").fill("Make one of them your Leader.")
    people.look(judge, "judge")
    press(judge, "Return for correction")
    expect(marek.get_by_text("Make one of them your Leader.")).to_be_visible()
    upload(marek, kill_team_ros())
    expect(marek.get_by_text("This roster is legal.")).to_be_visible()
    press(judge, "Approve", exact=True)
    press(judge, "Approve 2 clean rosters")
    expect(ada.get_by_text("Approved by a judge.")).to_be_visible()
    follow(ada, "Now")


def round_one(people, olive, phones):
    """Gives Ada's phone and her opponent's."""
    ada = phones[ON_PHONES[0]]
    follow(olive, "Control room")
    expect(olive.get_by_text("No approved roster yet for 14 players")).to_be_visible()
    press(olive, "Pair round 1")
    expect(olive.get_by_text("plays the spare player")).to_be_visible()
    people.look(olive, "draft")
    olive.get_by_label("Mission").select_option("Hidden Vault")
    olive.get_by_label("Start the 75-minute clock").check()
    expect(ada.get_by_role("heading", name="You are checked in")).to_be_visible()
    press(olive, "Publish")

    expect(ada.get_by_text("Hidden Vault")).to_be_visible()
    expect(ada.get_by_role("timer")).to_have_text(re.compile(r"7[345]:\d\d"))
    ada.get_by_text("Why this opponent?").click()
    expect(ada.get_by_text(re.compile("drawn together at random|the lot fell"))).to_be_visible()
    people.look(ada, "now")
    other = opponents_phone(people, olive, ada)
    plate = "#head .mh-plate-hero"
    expect(other.locator(plate)).to_have_text(ada.locator(plate).text_content())
    follow(other, "Their roster")
    expect(other.get_by_text("Tomb Warden")).to_be_visible()
    people.look(other, "opponents-roster")
    follow(other, "Now")
    return ada, other


def opponents_phone(people, olive, phone):
    follow(olive, "Players", exact=True)
    follow(olive, phone.locator("#now b.fs-3").inner_text())
    press(olive, "Show their QR code")
    link = olive.get_by_label("Their private link").input_value()
    people.look(olive, "entry")
    follow(olive, "Control room")
    return people.phone(link)


def pair_and_publish(olive):
    press(olive, re.compile("^Pair"))
    press(olive, "Publish")
    expect(olive.get_by_text("Published.")).to_be_visible()


def fill(page, label, first, second):
    boxes = page.get_by_label(label, exact=True)
    expect(boxes).to_have_count(2)  # a link to the sheet may first ask whether the server is there
    boxes.first.fill(str(first))
    boxes.last.fill(str(second))


def dispute(people, staff, ada, other):
    follow(ada, "Enter the result")
    fill(ada, "Total VP", 27, 13)
    fill(ada, "Maxed secondaries", 4, 1)
    press(ada, "Send result: 27–13")
    expect(ada.get_by_role("alert")).to_contain_text("“Maxed secondaries” can be 3 at most, not 4.")
    people.look(ada, "sheet")
    ada.get_by_role("button", name="One less").nth(1).click()
    press(ada, "Send result: 27–13")
    expect(ada.get_by_text("Received.")).to_be_visible()

    expect(other.get_by_role("button", name="Confirm 13–27")).to_be_visible()
    people.look(other, "now-confirm")
    follow(other, "That is not right")
    fill(other, "Total VP", 14, 27)
    press(other, "Send result")
    expect(ada.get_by_text("Your two sheets differ")).to_be_visible()
    follow(staff, "Control room")
    follow(staff, "Compare sheets")
    people.look(staff, "dispute")
    press(staff, re.compile("Accept (27–13|13–27)"))
    expect(ada.get_by_text("Won 27–13 against")).to_be_visible()


def enter_results(staff, pod=""):
    """Ada wins; elsewhere the first-named does."""
    follow(staff, "Control room")
    staff.wait_for_load_state()
    tables = staff.locator(".mh-pod", has_text=pod).locator("a.mh-tile:not(.is-done)")
    while tables.count():
        ada_is_second = tables.first.get_attribute("data-name").endswith(ON_PHONES[0])
        winning = 30 if ON_PHONES[0] in tables.first.get_attribute("data-name") else 12 + tables.count() % 3
        tables.first.click()
        expect(staff.get_by_role("heading", name="Enter the result")).to_be_visible()
        fill(staff, "Total VP", *((7, winning) if ada_is_second else (winning, 7)))
        press(staff, "Save")
        expect(staff.get_by_text("is saved.")).to_be_visible()


def a_level_game_in_the_final(people, olive, ada):
    expect(ada.get_by_text("Top 8", exact=True)).to_be_visible()
    follow(ada, "Enter the result")
    expect(ada.get_by_role("heading", name="Result")).to_be_visible()
    expect(ada.get_by_label("VP from secondaries")).to_have_count(0)
    fill(ada, "Total VP", 12, 12)
    press(ada, "Send result")
    expect(ada.get_by_role("alert")).to_contain_text("Next, fill in “VP from secondaries”.")
    fill(ada, "VP from secondaries", 5, 5)
    press(ada, "Send result")
    expect(ada.get_by_role("alert")).to_contain_text("“Force mustered” and “Force left”")
    fill(ada, "Force mustered", 90, 100)
    fill(ada, "Force left", 46, 50)
    people.look(ada, "sheet-deciders")
    press(ada, "Send result: 12–12")
    expect(ada.get_by_text("Ada Okafor wins")).to_be_visible()
    other = opponents_phone(people, olive, ada)
    press(other, "Confirm 12–12")
    expect(ada.get_by_text("Won 12–12 on a decider")).to_be_visible()
