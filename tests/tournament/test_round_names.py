import pytest

from hall.rounds.next_step import next_step
from hall.rounds.presenters import clocks
from tests.support.cast import Tournament
from tournament.round_names import round_name

KNOCKOUT = {"first_stage.rounds": 1, "final_stage.cut": 8, "final_stage.style": "knockout"}


def test_a_knockouts_rounds_are_named_from_its_end():
    assert [round_name(number, is_final=True, knockout_rounds=5) for number in range(1, 6)] == [
        "Round of 32",
        "Round of 16",
        "Quarter-finals",
        "Semi-finals",
        "Final",
    ]
    assert (round_name(2), round_name(2, is_final=True)) == ("Round 2", "Final, round 2")


@pytest.mark.django_db
def test_a_knockouts_round_has_one_name_everywhere():
    hall = Tournament(8, rules=KNOCKOUT).play_rounds(2)
    step = next_step(hall.state, None)
    assert (step.title, step.button) == ("Next for Top 8: Semi-finals", "Pair “Semi-finals”")
    game = hall.pair()[0]
    assert [clock.name for clock in clocks(hall.state)] == ["Semi-finals"]
    rounds = hall.api().get(hall.api_url("rounds/")).json()["results"]
    assert [round_["name"] for round_ in rounds] == ["Round 1", "Quarter-finals", "Semi-finals"]
    staff, phone = hall.browser(hall.organiser), hall.browser(game.a)
    pages = ["pairings/", "projector/", "log/", "staff/", "staff/repairs/", f"staff/games/{game.id}/"]
    pages += [f"staff/print/{what}/" for what in ("by-name", "by-table", "slips")]
    shown = {page: staff.get(hall.url(page)).text for page in pages} | {
        "me/": phone.get(hall.url("me/")).text
    }
    for page, text in shown.items():
        assert "Semi-finals" in text, page
        assert [name for name in ("Final 2", "Round 2", "round 2") if name in text] == [], page


@pytest.mark.django_db
def test_a_stored_log_line_takes_the_name_too():
    hall = Tournament(8, rules=KNOCKOUT).play_rounds(2)
    hall.event.log.create(action="round.discarded", details={"round": "Top 8, round 2"}, is_public=True)
    assert "Semi-finals: a draft was discarded." in hall.browser().get(hall.url("log/")).text
