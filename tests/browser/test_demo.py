"""The demo that a newcomer sees first."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import browsers, follow

pytestmark = pytest.mark.browser


def test_the_demo_opens_on_a_game_of_forty_k(laptop, request):
    with browsers(laptop, "demo", request.config.getoption("--screenshots")) as people:
        assert "a made-up Warhammer 40,000 event, in the middle of round 2" in laptop.output("demo")
        organiser, judge, player, _opponent, _projector = re.findall(r"http\S+", laptop.output("demo"))
        olive, jude, phone = people.laptop(organiser), people.laptop(judge), people.phone(player)
        expect(olive.get_by_text("sent different sheets")).to_be_visible()
        people.look(olive, "demo-control-room", only_on_a_phone=True)

        follow(jude, "Lists", exact=True)
        expect(jude.get_by_text("15 over the limit of 2000")).to_be_visible()
        expect(jude.get_by_role("button", name="Approve 2 clean lists")).to_be_visible()
        people.look(jude, "demo-judge", only_on_a_phone=True)

        expect(phone.get_by_text("Your opponent plays")).to_be_visible()  # from both lists' dispositions
        people.look(phone, "demo-now", only_on_a_phone=True)
