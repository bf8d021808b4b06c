"""Buttons for drafts, missions and clocks, pressed on a page that no longer shows how things are."""

import re

import pytest

from pairing.services import draft_changes
from pairing.services.repairs.pods import withdraw_round
from tests.support.cast import Tournament, pairs
from tournament.services.clocks import start_clocks

pytestmark = pytest.mark.django_db


class Page:
    """A page that stays as it was loaded. Each press is a new one, as if from another person's copy."""

    def __init__(self, hall, path):
        self.hall, self.client = hall, hall.browser(hall.organiser)
        self.text, self.presses = self.client.get(hall.url(path)).text, 0

    def press(self, button, *, to=None, **fields):
        form = next(form for form in re.findall(r"<form.*?</form>", self.text, re.S) if button in form)
        sent = {}
        for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form):
            sent.setdefault(name, []).append(value)
        self.presses += 1
        url = self.hall.url(to) if to else re.search(r'action="(.*?)"', form)[1]
        sent |= fields | {"csrfmiddlewaretoken": f"press {self.presses}"}
        return self.client.post(url, sent, follow=True).text


def test_the_same_swap_from_two_people_is_made_once():
    hall = Tournament(8)
    one, two, *_others = hall.pair(publish=False)
    page = Page(hall, f"staff/draft/?swap={one.a.pk}")
    page.press('id="swap"', b=two.a.pk)
    assert "“Round 1” has changed since your page showed it" in page.press('id="swap"', b=two.a.pk)
    assert (hall.game_of(one.a.name).opponent_of(one.a), len(hall.logged("round.swapped"))) == (two.b, 1)


@pytest.mark.parametrize(
    ("button", "action"),
    [("Publish", ""), ("Discard", "discard"), ("Draw again", "again"), ("Give a bye instead", "bye")],
)
def test_a_draft_that_was_swapped_since_the_page_showed_it_is_left_alone(button, action):
    hall = Tournament(7, spares=1)
    one, two, *_others = hall.pair(publish=False)
    page = Page(hall, "staff/draft/")
    draft_changes.swap_players(hall.event, one.a, two.a, by=hall.organiser)
    swapped, version = pairs(hall.games), hall.state.event.version
    assert "has changed since your page showed it" in page.press(button, action=action)
    assert (pairs(hall.games), hall.state.event.version) == (swapped, version)
    Page(hall, "staff/draft/").press(button, action=action, force=1)
    assert hall.state.event.version > version


def test_a_second_publishing_with_another_mission_is_not_said_to_have_worked():
    hall = Tournament(4)
    hall.pair(publish=False)
    page = Page(hall, "staff/draft/")
    page.press("Publish", **{"mission-1": "Hidden Vault"})
    assert "with another mission: Hidden Vault" in page.press("Publish", **{"mission-1": ""})


def test_two_peoples_five_minutes_are_five_minutes():
    hall = Tournament(2)
    game = hall.pair()[0]
    start_clocks(hall.event, [game.round.pk], by=hall.judge)
    ends, room = hall.games[0].round.clock_ends_at, Page(hall, "staff/")
    table = Page(hall, f"staff/games/{game.id}/")
    room.press("+5 min", action="add")
    assert "The clock has changed" in room.press("+5 min", action="add")
    assert "The clock has changed" in table.press("pod-minutes", action="pod", minutes=5)
    assert (hall.games[0].round.clock_ends_at - ends).seconds == 5 * 60


def test_a_tables_extra_time_is_not_overwritten_unseen():
    hall = Tournament(2)
    game = hall.pair()[0]
    page = Page(hall, f"staff/games/{game.id}/")
    page.press("table-minutes", minutes=10)
    assert "just given table 1 10 extra minutes" in page.press("table-minutes", minutes=3)
    assert hall.fresh(game).extra_minutes == 10


def test_a_mission_is_not_overwritten_unseen():
    hall = Tournament(2)
    hall.pair()
    first, second = (mission.name for mission in hall.event.pack.missions[:2])
    page = Page(hall, "staff/")
    page.press("Another mission", to="staff/mission/", mission=first)
    assert "so yours was not saved" in page.press("Another mission", to="staff/mission/", mission=second)
    assert hall.games[0].round.mission == first


def test_the_final_ranking_is_not_published_unasked_once_there_is_more_to_play():
    hall = Tournament(2, rules={"first_stage.rounds": 2}).play_rounds(1)
    hall.drop(hall["P02"])
    (bye,) = hall.pair()
    page = Page(hall, "staff/")
    withdraw_round(hall.event, bye.round.pk, by=hall.organiser)
    assert "Any rounds that are left will not be played" in page.press("Publish the final ranking")
    assert not hall.state.event.is_finished
