"""What a page that keeps itself current does to the person who is using it."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import only_game
from tests.support.people import follow, press

pytestmark = pytest.mark.browser

# Runs in the page, so that no delay of the test's own comes between the update and the look.
WHAT_A_TAP_WOULD_HIT = """(name) => document.addEventListener("live:shown", () => queueMicrotask(() => {
  const button = [...document.querySelectorAll("button")].find((each) => each.textContent.includes(name));
  if (!button || "takesTaps" in window) return;
  const { x, y, width, height } = button.getBoundingClientRect();
  window.takesTaps = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}))"""


def test_from_sign_up_to_the_result_nothing_is_lost_or_moves_under_a_finger(people):
    event, _ = people.organiser_of("swiss")
    ada, marek = map(event.add, ("Ada Okafor", "Marek Novak"))

    scanner = people.phone(ada["link"])
    expect(scanner.get_by_text("Your return code")).to_be_visible()
    people.look(scanner, "now-signed-up", only_on_a_phone=True)
    follow(scanner, "Your private link")
    expect(scanner).to_have_url(ada["link"])
    people.look(scanner, "link", only_on_a_phone=True)
    phone = people.phone(scanner.url)  # as "Open in Safari" does, with no cookies
    scanner.close()

    follow(phone, "List", exact=True)
    event.post(f"entries/{ada['id']}/roster/", 201, files={"file": ("list.txt", b"Warden 16")})
    phone.get_by_text("Edit or replace it").click()
    phone.get_by_label("Or paste it").fill("Tomb Lord 50")
    phone.get_by_label("Or paste it").blur()
    event.post(f"entries/{ada['id']}/roster/return/", json={"note": "Too short."})
    expect(phone.get_by_text("Edit or replace it")).to_be_hidden()
    expect(phone.get_by_label("Or paste it")).to_have_value("Tomb Lord 50")

    # A context menu takes the release, so the page hears only the press.
    follow(phone, "Now")
    phone.wait_for_url("**/me/")
    phone.locator("h1").dispatch_event("pointerdown", {"button": 2})
    event.pair()
    place = phone.get_by_role("link", name="Enter the result").bounding_box()

    sheets = f"games/{only_game(event)['id']}/sheets/"
    event.post(sheets, 201, token=marek["key"], json={"sides": [{"vp": 7}, {"vp": 7}]})
    assert phone.get_by_role("link", name="That is not right").bounding_box() == place
    people.look(phone, "now-their-sheet", only_on_a_phone=True)

    phone.evaluate(WHAT_A_TAP_WOULD_HIT, "Confirm 9–9")
    event.post(sheets, 201, token=marek["key"], json={"sides": [{"vp": 9}, {"vp": 9}]})
    expect(phone.get_by_role("button", name="Confirm 9–9")).to_be_visible()
    assert phone.evaluate("takesTaps") is False
    press(phone, "Confirm 9–9")
    expect(phone.get_by_text("Drew 9–9")).to_be_visible()
