"""The score cards of today's games, on two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import column, open_card, sit_down, step_up, totals
from tests.support.people import follow, press
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.browser


def test_todays_cards(people, laptop):
    token = laptop.organiser_token()
    for pack, play in (
        ("warhammer-40k", play_40k),
        ("old-world", type_vp),
        ("kill-team-2024", play_kill_team),
    ):
        phones = begin(people, RemoteEvent(laptop.url, token, slug=pack).create(pack))
        play(people, *phones)
        for phone in phones:
            phone.close()


def begin(people, event):
    phones = sit_down(people, event)
    event.pair()
    open_card(*phones)
    return phones


def own(phone, fold):
    """Opens a part of the card, and gives this player's half of it."""
    part = phone.locator(f"#{fold}")
    if part.get_attribute("open") is None:
        part.locator("summary").click()
    return column(part, "You")


def add(where, label, *steps):
    for step in steps:
        where.get_by_role("group", name=label, exact=True).get_by_role("button", name=f"+{step}").click()


def play_40k(people, ada, marek):
    own(ada, "before").get_by_label("Force Disposition").select_option(label="Take and Hold")
    own(marek, "before").get_by_label("Force Disposition").select_option(label="Disruption")
    expect(marek.get_by_role("button", name="Undo")).to_contain_text("Force Disposition")
    expect(ada.locator(".mh-headline b")).to_have_text("Determined Acquisition")
    expect(marek.locator(".mh-headline b")).to_have_text("Death Trap")

    ada.context.set_offline(True)
    own(ada, "before").get_by_label("Secondary missions").select_option(label="Fixed")
    own(ada, "before").get_by_label("Fixed secondary 1").select_option(label="Assassination")
    own(ada, "before").get_by_label("Fixed secondary 2").select_option(label="Bring It Down")
    add(own(ada, "round-1"), "Fixed secondary 1", 4, 4, 4)
    add(own(ada, "round-1"), "Primary VP", 5, 5, 4, 3)
    add(own(marek, "round-1"), "Secondary VP", 5)
    ada.context.set_offline(False)
    expect(totals(ada)).to_have_text(["27", "5"])
    people.look(ada, "score-40k", only_on_a_phone=True)

    add(own(ada, "round-2"), "Assassination", 5, 4)
    column(ada, "You").get_by_label("Painted army").check()
    expect(ada.get_by_text("passed the cap of 20 in a game for “Assassination”")).to_be_visible()
    expect(totals(ada)).to_have_text(["45", "5"])
    press(ada, "Finish")
    press(ada, "Send result: 45–5")
    follow(marek, "They sent a result")
    expect(marek.get_by_role("button", name="Confirm 5–45")).to_be_visible()
    expect(marek.get_by_text("Your opponent plays Determined Acquisition.")).to_be_visible()


def play_kill_team(people, ada, marek):
    for phone, op in ((ada, "Crit op"), (marek, "Kill op")):
        own(phone, "before").get_by_label("Primary op").select_option(label=op)
    own(ada, "before").get_by_role("combobox", name="Tac op card").select_option(label="Envoy")
    expect(column(marek.locator("#before"), "Ada Okafor").get_by_text("Chosen, and secret")).to_have_count(2)
    people.look(marek, "score-kill-team-before", only_on_a_phone=True)

    step_up(own(ada, "round-2"), "Crit op", 3)
    step_up(own(marek, "round-2"), "Kill op", 4)
    expect(totals(ada)).to_have_text(["3", "4"])
    for phone in (ada, marek):
        phone.get_by_label("Reveal “Primary op”").check()
    expect(totals(ada)).to_have_text(["5", "6"])
    people.look(ada, "score-kill-team", only_on_a_phone=True)
    press(ada, "Finish")
    expect(ada.get_by_role("button", name="Send result: 5–6")).to_be_visible()


def type_vp(people, ada, _marek):
    box = column(ada, "You").get_by_label("VP for units")
    for typed, total in (("640", "640"), ("6 4", "640"), ("", "0")):
        box.fill(typed)
        box.press("Enter")
        expect(totals(ada).first).to_have_text(total)
    people.look(ada, "score-old-world", only_on_a_phone=True)
