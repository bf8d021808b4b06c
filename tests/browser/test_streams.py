"""How news reaches an open page."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import only_game, sit_down
from tests.support.people import follow

pytestmark = pytest.mark.browser

# A headless tab is never hidden, so the page is told that it is.
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_stream(request):
    return "/stream/" in request.url


def test_the_table_comes_before_the_page_and_a_page_with_no_stream_still_catches_up(people):
    event, _ = people.organiser_of("swiss")
    ada, marek = sit_down(people, event)
    follow(marek, "Standings")
    marek.wait_for_url("**/standings/")
    ada.route("**/me/", lambda route: route.abort())
    event.pair()
    for phone, opponent in ((ada, "Marek Novak"), (marek, "Ada Okafor")):
        expect(phone.locator("#new-game")).to_contain_text(f"Table1 You play {opponent}")
        people.look(phone, f"new-game-against-{opponent.split()[0].lower()}", only_on_a_phone=True)
    expect(ada.locator("#head")).to_be_hidden()
    ada.unroute_all()
    expect(ada.get_by_role("link", name="Enter the result")).to_be_visible()
    expect(ada.locator("#new-game")).to_be_hidden()
    follow(marek, "Open your game")
    expect(marek.get_by_role("link", name="Enter the result")).to_be_visible()

    with ada.expect_event("requestfailed", is_stream):
        ada.evaluate(SET_HIDDEN, True)
    marek.route("**/stream/**", lambda route: route.fulfill(status=502))
    marek.reload()
    event.post(f"games/{only_game(event)['id']}/sheets/", 201, json={"sides": [{"vp": 7}, {"vp": 7}]})
    expect(marek.get_by_text("Drew 7–7")).to_be_visible()
    expect(marek.get_by_text("No connection.")).to_be_hidden()
    expect(ada.get_by_text("Drew 7–7")).to_be_hidden()
    with ada.expect_request(is_stream):
        ada.evaluate(SET_HIDDEN, False)
    expect(ada.get_by_text("Drew 7–7")).to_be_visible()


def test_after_a_restart_a_page_fetches_itself_again_only_if_it_has_missed_something(people):
    event, _ = people.organiser_of("swiss")
    ada, marek = sit_down(people, event)
    event.pair()
    expect(ada.get_by_role("link", name="Enter the result")).to_be_visible()

    def lose_the_server(phone):
        for address in ("**/stream/**", "**/me/"):
            phone.route(address, lambda route: route.abort())
        phone.evaluate("dispatchEvent(new Event('offline'))")
        expect(phone.get_by_text("No connection.")).to_be_visible()

    lose_the_server(ada)
    ada.unroute("**/stream/**")  # and its refreshes still fail
    expect(ada.get_by_text("No connection.")).to_be_hidden()

    lose_the_server(marek)
    event.post(f"games/{only_game(event)['id']}/sheets/", 201, json={"sides": [{"vp": 7}, {"vp": 7}]})
    marek.unroute_all()
    expect(marek.get_by_text("Drew 7–7")).to_be_visible()
    expect(marek.get_by_text("No connection.")).to_be_hidden()
    expect(ada.get_by_text("No connection.")).to_be_visible()  # now she has missed something
    ada.unroute_all()
    expect(ada.get_by_text("Drew 7–7")).to_be_visible()
