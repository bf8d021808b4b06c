import re

import pytest

from hall.printing import views
from tests.support.cast import Tournament

pytestmark = pytest.mark.django_db


def test_cards_come_a_page_at_a_time_and_the_log_counts_those_shown(monkeypatch):
    hall = Tournament(["Ed", "Ann", "Di", "Bo", "Cy"])
    browser, url = hall.browser(hall.organiser), hall.url("staff/print/cards/")
    monkeypatch.setattr(views, "CARDS_AT_ONCE", 3)
    pages = [browser.get(url, {"page": number}).text for number in (1, 2)]
    names = [re.findall(r"<h2><bdi>(\w+)</bdi></h2>", page) for page in pages]
    assert names == [["Ann", "Bo", "Cy"], ["Di", "Ed"]]
    assert "cards 4 to 5 of 5" in pages[1]
    assert [line.details["players"] for line in hall.logged("entry.links_shown")] == [3, 2]
