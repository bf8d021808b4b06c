"""Two captains pair their teams on two phones, and their players watch the match."""

import pytest
from playwright.sync_api import expect

from exchange.pack_files import pack_toml
from rulepacks.shipped import shipped_pack
from tests.browser.tables import pick
from tests.support.people import follow, press

pytestmark = pytest.mark.browser

TEAMS = {
    "Northern Wardens": ["Ada Okafor", "Bea Lindqvist", "Cy Morgan", "Dev Raman", "Eli Stone"],
    "Harbour Dice Club": ["Marek Novak", "Nia Brooks", "Oskar Wendt", "Pia Costa", "Quentin Ferreira-Lopes"],
}
FACTIONS = ["Necrons", "Adepta Sororitas", "Orks", "Chaos Space Marines", "Tyranids"]


def two_teams(people, **rules):
    """The event in round 1, its organiser's laptop, and each player's link by first name."""
    event, olive = people.organiser_of("twenty-nil")
    pack = shipped_pack("twenty-nil").changed({f"teams.{key}": value for key, value in rules.items()})
    assert event.request("PUT", "pack/", json={"toml": pack_toml(pack)}).status_code == 200
    links = {}
    for team, names in TEAMS.items():
        entries = [event.add(name, faction=FACTIONS[n]) for n, name in enumerate(names[: rules["size"]])]
        event.post("teams/", 201, json={"name": team, "entries": [entry["id"] for entry in entries]})
        links |= {entry["name"].split()[0]: entry["link"] for entry in entries}
    [match] = event.pair()[0]["matches"]
    return match, olive, links


def seal(phone, question, *names):
    for name in names:
        pick(phone.get_by_role("group", name=question), name)
    press(phone, f": {names[0]}")


def test_teams_of_four_pair_through_bad_wifi_and_a_captain_sends_a_result(people):
    match, olive, links = two_teams(people, size=4, pairing_minutes=15)
    olive.close()
    ada, marek, bea = (people.phone(links[name]) for name in ("Ada", "Marek", "Bea"))
    for phone in (ada, marek):
        follow(phone, "Pair your team")
    expect(ada.get_by_role("button", name="Tap a player")).to_be_disabled()
    follow(ada, "of Cy Morgan")
    ada.wait_for_url("**/rosters/*/")
    ada.go_back()
    pick(ada, "Bea")
    press(ada, "Seal: Bea Lindqvist")
    expect(ada.get_by_text("Your team's pick is sealed.")).to_be_visible()
    expect(ada.locator("#asked").get_by_text("Bea")).to_be_hidden()
    people.look(ada, "captain-sealed", only_on_a_phone=True)
    seal(marek, "Pick your defender", "Nia")

    attackers = ada.get_by_role("group", name="against Nia Brooks")
    pick(attackers, "Ada", "Cy", "Dev")  # the third tap replaces the first
    people.look(ada, "captain-attackers", only_on_a_phone=True)
    ada.route(
        "**/matches/*/", lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    press(ada, "Seal: Cy Morgan + Dev Raman")
    ada.reload()
    expect(ada.get_by_text("That is saved on this phone")).to_be_visible()
    expect(attackers.get_by_role("checkbox", name="Dev")).to_be_checked()
    seal(marek, "against Bea Lindqvist", "Marek", "Pia")
    ada.unroute("**/matches/*/")
    expect(ada.get_by_role("group", name="Who does Bea Lindqvist play?")).to_be_visible()
    people.look(ada, "captain-choice", only_on_a_phone=True)
    expect(bea.get_by_text("Choosing opponents")).to_be_visible()
    seal(ada, "Who does Bea", "Pia")
    seal(marek, "Who does Nia", "Cy")

    expect(ada.get_by_role("link", name="Go to table 4")).to_be_visible()
    expect(ada.locator("#new-game")).to_be_hidden()
    follow(ada, "Go to table 4")
    expect(ada.locator("li", has_text="Your opponent")).to_contain_text("Oskar Wendt")
    follow(ada, "Send a result for Cy Morgan")
    for name, vp in (("Cy Morgan", "80"), ("Nia Brooks", "54")):
        ada.get_by_role("group", name=name).get_by_role("textbox").first.fill(vp)
    press(ada, "Send result: 80–54")
    follow(marek, "Check the result for Nia Brooks")
    people.look(marek, "captain-confirms", only_on_a_phone=True)
    press(marek, "Confirm 54–80")
    expect(bea.get_by_text("Northern Wardens need 28 points from 3 games to win.")).to_be_visible()
    people.look(ada, "captain-playing", only_on_a_phone=True)
    bea.goto(f"/e/open/matches/{match['id']}/")
    people.look(bea, "match-public", only_on_a_phone=True)


def test_teams_of_five_pair_in_two_passes_with_tables_a_deputy_and_a_step_back(people):
    match, olive, links = two_teams(people, size=5, table_choice="defender")
    ada, marek = (people.phone(links[name]) for name in ("Ada", "Marek"))
    follow(marek, "Pair your team")
    marek.get_by_text("Hand the job to a team-mate").click()
    marek.get_by_label("Who can also pair").select_option(label="Oskar Wendt")
    press(marek, "Save")
    follow(marek, "We paired with cards")
    people.look(marek, "captain-boards", only_on_a_phone=True)
    marek.close()
    oskar = people.phone(links["Oskar"])
    for phone in (ada, oskar):
        phone.goto(f"/e/open/me/matches/{match['id']}/")

    seal(ada, "Pick your defender", "Eli")
    seal(oskar, "Pick your defender", "Nia")
    expect(ada.get_by_role("group", name="against Nia")).to_be_visible()
    olive.goto(f"/e/open/staff/matches/{match['id']}/")
    people.look(olive, "match-staff", only_on_a_phone=True)
    press(olive, "Take a step back")
    for question, ours, theirs in (
        ("Pick your defender", ["Ada"], ["Marek"]),
        ("Pick two attackers", ["Bea", "Cy"], ["Nia", "Quentin"]),
        ("Who does", ["Quentin"], ["Bea"]),
        ("Choose the table", ["Table 5"], ["Table 3"]),
        ("Pick your defender", ["Cy"], ["Nia"]),
        ("Pick two attackers", ["Dev", "Eli"], ["Oskar", "Pia"]),
        ("Who does", ["Pia"], ["Eli"]),
        ("Choose the table", ["Table 1"], ["Table 4"]),
    ):
        if ours == ["Pia"]:
            expect(ada.get_by_role("group", name="Who does Cy Morgan play?")).to_be_visible()
            people.look(ada, "captain-second-pass", only_on_a_phone=True)
        seal(ada, question, *ours)
        seal(oskar, question, *theirs)
    expect(ada.get_by_role("link", name="Go to table 5")).to_be_visible()
    expect(oskar.get_by_role("link", name="Go to table 2")).to_be_visible()
    people.look(ada, "captain-done", only_on_a_phone=True)
