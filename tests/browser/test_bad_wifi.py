"""What a phone does when the network, or its own clock, lets it down."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import column, only_game, open_card, sit_down, step_up, totals
from tests.support.people import follow, press

pytestmark = pytest.mark.browser


def write_sheet(phone, mine, theirs):
    follow(phone, "Enter the result")
    phone.wait_for_url("**/games/**")
    for box, vp in zip(phone.get_by_label("Total VP").all(), (mine, theirs), strict=True):
        box.fill(str(vp))


def stage(phone):
    return phone.locator(".mh-track [aria-current]")


# A route would not do: a request that is in flight as the page reloads slips past it.
STUCK_POSTS = """
const send = fetch;
fetch = (url, how) => (localStorage.stuck && how?.method === "POST" ? Promise.reject() : send(url, how));
"""


def lose_the_answer(route):
    """The server gets the request, and the phone never hears so."""
    if route.request.method == "POST":
        url = route.request.url.replace("hall.test", "127.0.0.1")
        headers = route.request.all_headers() | {"origin": re.match(r"http://[^/]+", url)[0]}
        assert route.fetch(url=url, headers=headers).status == 204
    route.abort()


def test_a_result_survives_the_wifi_and_is_counted_once(people):
    event, olive = people.organiser_of()
    ada, marek = sit_down(people, event)
    event.pair()
    assert ada.evaluate("isSecureContext") is False

    open_card(ada)
    expect(totals(ada)).to_have_text(["0", "0"])
    ada.wait_for_load_state()
    ada.context.set_offline(True)
    step_up(column(ada.locator("#round-1"), "You"), "Mission VP", 3)
    expect(ada.get_by_text("Your taps are saved on this phone.")).to_be_visible()
    ada.context.set_offline(False)
    expect(totals(ada)).to_have_text(["3", "0"])
    follow(ada, "Back to Now")

    ada.add_init_script(STUCK_POSTS)
    write_sheet(ada, 15, 9)
    ada.evaluate("localStorage.stuck = 'yes'")
    ada.context.set_offline(True)
    press(ada, "Send result")
    expect(stage(ada)).to_have_text("Saved here")
    ada.context.set_offline(False)
    ada.reload()
    expect(ada.get_by_role("button", name="Send result: 15–9")).to_be_visible()
    people.look(ada, "sheet-saved")
    assert only_game(event)["state"] == "playing"

    ada.route("**/games/**", lose_the_answer)
    ada.evaluate("delete localStorage.stuck")
    expect(marek.get_by_role("button", name="Confirm 9–15")).to_be_visible()
    expect(stage(ada)).to_have_text("Saved here")
    ada.unroute_all(behavior="ignoreErrors")
    ada.reload()
    expect(stage(ada)).to_have_text("Received")
    olive.goto(f"/e/open/staff/games/{only_game(event)['id']}/")
    expect(olive.locator("section", has_text="Every sheet").get_by_role("listitem")).to_have_count(1)

    follow(marek, "That is not right")
    marek.get_by_label("Total VP").first.fill("20")
    marek.context.set_offline(True)
    press(marek, "Send result")
    expect(stage(marek)).to_have_text("Saved here")
    press(olive, "Accept")
    expect(stage(ada)).to_have_text("Confirmed")
    marek.context.set_offline(False)
    expect(marek.get_by_text("This result has been confirmed.")).to_be_visible()
    marek.reload()
    expect(marek.get_by_text("Lost 9–15")).to_be_visible()
    press(marek, "OK")
    expect(marek.get_by_text("Not accepted.")).to_be_hidden()


def test_a_light_page_a_quick_sheet_and_the_right_time_on_a_phone_whose_clock_is_wrong(people):
    event, olive = people.organiser_of()
    link = event.add("Ada Okafor")["link"]
    event.add("Marek Novak")
    event.pair()
    press(olive, "Start the clock")
    olive.locator("a.mh-tile").click()
    olive.get_by_label("Extra minutes for this table").fill("20")
    press(olive, "Set")
    expect(olive.get_by_text("Table 1 has 20 extra minutes.")).to_be_visible()

    ada = people.phone()
    ada.clock.install(time=time.time() + 3 * 3600)
    loaded = []
    ada.on("requestfinished", lambda request: loaded.append(request))
    ada.goto(link)
    expect(ada.get_by_role("timer")).to_have_text(re.compile(r"9[345]:\d\d"))
    weight = sum(
        sizes["responseBodySize"] + sizes["responseHeadersSize"] for sizes in (r.sizes() for r in loaded)
    )
    assert 20_000 < weight < 120_000

    follow(ada, "Enter the result")
    ada.wait_for_url("**/games/**")
    for box, digits in zip(ada.get_by_label("Total VP").all(), ("15", "9"), strict=True):
        expect(box).to_be_in_viewport()
        box.tap()
        ada.keyboard.type(digits)
    ada.get_by_label("One more").nth(1).tap()
    press(ada, "Send result: 15–9")
    expect(stage(ada)).to_have_text("Received")

    ada.context.set_offline(True)
    ada.clock.fast_forward("01:22:00")
    expect(ada.get_by_text("Last 15 minutes")).to_be_visible()
    ada.clock.fast_forward("09:00")
    expect(ada.get_by_text("Last 5 minutes")).to_be_visible()
    ada.clock.fast_forward("05:00")
    expect(ada.get_by_text("Time. Finish this battle round.")).to_be_visible()


def test_the_sheet_opens_when_the_wifi_is_already_down(people):
    event, _ = people.organiser_of()
    ada, _ = sit_down(people, event)
    with ada.expect_request_finished(lambda request: "sheet.js" in request.url):
        event.pair()
    ada.wait_for_load_state("networkidle")
    ada.context.set_offline(True)
    follow(ada, "Standings")
    expect(ada.get_by_text("No connection.")).to_be_visible()
    follow(ada, "Enter the result")
    ada.wait_for_url("**/?copy")
    ada.get_by_label("Total VP").first.fill("15")
    press(ada, "Send result: 15–0")
    expect(stage(ada)).to_have_text("Saved here")
    ada.context.set_offline(False)
    expect(stage(ada)).to_have_text("Received")


def test_an_open_sheet_is_not_sent_as_the_player_whose_link_was_opened_beside_it(people):
    event, _ = people.organiser_of()
    own, theirs = (event.add(name)["link"] for name in ("Ada Okafor", "Marek Novak"))
    event.pair()
    ada = people.phone(own)
    write_sheet(ada, 15, 9)
    beside = ada.context.new_page()
    beside.goto(theirs)
    people.look(beside, "change-player")
    press(beside, "Change to Marek Novak")
    press(ada, "Send result")
    expect(ada.get_by_text("This phone has changed to Marek Novak.")).to_be_visible()
    people.look(ada, "sheet-of-another-player", only_on_a_phone=True)
    assert only_game(event)["state"] == "playing"

    ada.goto(own)
    press(ada, "Change to Ada Okafor")
    expect(stage(ada)).to_have_text("Received")
    expect(ada.get_by_text("Not sent yet.")).to_be_hidden()

    expect(stage(beside)).to_have_text("Received")
    beside.goto(theirs)
    press(beside, "Change to Marek Novak")  # the tab that was hers becomes his, outbox and all
    ada.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # a headless tab is never hidden
    press(ada, "Confirm")
    expect(ada.get_by_text("Lost 9–15").first).to_be_visible()
