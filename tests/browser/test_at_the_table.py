"""The muster, the score card and the sheet, under a hasty thumb and with no wifi."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    column,
    muster,
    only_game,
    open_card,
    pick,
    publish,
    sit_down,
    step_up,
    totals,
)
from tests.rosters.builders import kill_team_ros
from tests.support.people import follow, press
from tests.tableside.rosters import MODELS
from tests.tableside.table import SECRETS

pytestmark = pytest.mark.browser


def test_a_team_is_mended_in_sight_and_a_second_tap_reveals_no_second_secret(people):
    event, olive = people.organiser_of()
    ada, marek = sit_down(people, event, roster=kill_team_ros(models=MODELS))
    olive.goto("/e/open/staff/settings/missions/")
    olive.get_by_label("Muster by phone").check()
    press(olive, "Save")
    publish(event, olive, "Hidden Vault")
    olive.close()

    follow(ada, "Muster your team")
    ada.wait_for_url("**/muster/")
    ada.evaluate("() => { window.confirm = (question) => !(window.asked = question) }")
    press(ada, "We will use cards")
    assert "Muster with cards" in ada.evaluate("asked")
    press(ada, "Ready")
    muster(marek)
    expect(marek.get_by_label("Tomb Lord")).to_be_visible()
    beside = marek.context.new_page()
    beside.goto(marek.url)
    with beside.expect_response(lambda answer: answer.status == 204):
        pick(beside, "Tomb Warden")
    beside.close()
    marek.get_by_label("Tomb Lord").click()
    expect(marek.get_by_label("Tomb Warden")).to_be_checked()
    expect(marek.get_by_text("Your picks had been changed elsewhere")).to_be_visible()
    pick(marek, "Tomb Stalker", "Tomb Reaper", *SECRETS)
    press(marek, "Declare it anyway")
    pick(ada, "Tomb Warden", "Tomb Sentry", "Tomb Stalker", *SECRETS)
    assert ada.evaluate("scrollY") > 0
    press(ada, "Declare my team")
    expect(ada.get_by_role("heading", name="You fix their team")).to_be_in_viewport()
    assert ada.evaluate("scrollY") == 0
    people.look(ada, "muster-mend", only_on_a_phone=True)
    press(ada, "Tomb Reaper")
    expect(ada.get_by_text("Their team cannot be fixed.")).to_be_visible()
    people.look(ada, "muster-play-on", only_on_a_phone=True)
    follow(ada, "Play on")

    ada.get_by_text("3 still secret").click()
    more = ada.get_by_role("group", name="Cut Apart").get_by_label("One more")
    more.evaluate("button => button.scrollIntoView({block: 'center', behavior: 'instant'})")
    place = more.bounding_box()
    for vp in (1, 2, 3):
        ada.touchscreen.tap(place["x"] + 10, place["y"] + 10)
        expect(ada.get_by_role("button", name=f"Cut Apart {vp}")).to_be_visible()
        assert more.bounding_box() == place
    people.look(ada, "score-secondaries", only_on_a_phone=True)
    ada.get_by_text("2 still secret").click()
    expect(ada.get_by_role("group", name="Domination")).to_be_hidden()
    expect(more).to_be_visible()


def test_offline_taps_and_sheets_arrive_whole_and_overwrite_nothing_newer(people):
    event, olive = people.organiser_of("contest-of-generals")
    ada, marek = sit_down(people, event)
    publish(event, olive, "Rising Power")
    with ada.expect_request_finished(lambda request: "sheet-card.js" in request.url):
        ada.reload()
    open_card(ada, marek)
    hers = column(ada.locator("#round-1"), "You")
    expect(hers).to_be_visible()
    ada.wait_for_load_state("networkidle")

    ada.context.set_offline(True)
    hers.get_by_label("Tactic completed").check()
    hers.get_by_label("Battle tactic").select_option(label="Conquer")
    column(ada.locator("#round-1"), "Marek Novak").get_by_label("Battle tactic").select_option(index=1)
    his = column(marek.locator("#round-1"), "You").get_by_label("Battle tactic")
    his.select_option(label="Conquer")
    expect(marek.get_by_role("button", name="Undo: Marek Novak, Battle tactic")).to_be_visible()
    ada.context.set_offline(False)
    expect(ada.get_by_text("was changed to Conquer on the other phone")).to_be_visible()
    expect(totals(ada)).to_have_text(["2", "0"])
    expect(his.locator("option:checked")).to_have_text("Conquer")
    people.look(ada, "score-late-tap", only_on_a_phone=True)
    press(ada, "OK", exact=True)

    press(marek, "Finish")
    expect(marek.get_by_text("Added up from your score card.")).to_be_visible()
    step_up(hers, "Objectives held")
    expect(totals(ada)).to_have_text(["4", "0"])
    expect(marek.get_by_text("These figures are from before the latest taps")).to_be_visible()
    expect(marek.get_by_text("Added up from your score card.")).to_be_hidden()
    people.look(marek, "sheet-behind", only_on_a_phone=True)

    ada.context.set_offline(True)
    press(ada, "Finish")
    expect(ada.get_by_text("so it starts blank")).to_be_visible()
    ada.locator("#sheet input[type=text]").first.fill("1")
    press(ada, "Send result: 1–0")
    [entry] = (entry for entry in event.list("entries/") if entry["name"] == "Ada Okafor")
    new_link = event.post(f"entries/{entry['id']}/link/")["link"]
    ada.context.set_offline(False)
    expect(ada.get_by_text("This phone no longer knows you.")).to_be_visible()
    people.look(ada, "sheet-link-replaced", only_on_a_phone=True)
    ada.goto(new_link)
    expect(ada.locator(".mh-track [aria-current]")).to_have_text("Received")

    olive.goto(f"/e/open/staff/games/{only_game(event)['id']}/")
    press(olive, "Accept")
    expect(marek.get_by_text("This game is over. Confirmed: Lost 0–1")).to_be_visible()
    people.look(marek, "sheet-over", only_on_a_phone=True)
