import pytest

from hall.setup.day_plan import day_plan
from pairing.services.jobs import request_pairing
from pairing.services.repairs.pods import withdraw_round
from tests.support.cast import Tournament, names
from tournament.access import Actor
from tournament.errors import Conflict, Invalid, Warned
from tournament.models import Event
from tournament.services import timetable
from tournament.services.attendance import check_in
from tournament.services.entries import EntryDetails, sign_up
from tournament.services.rules import change_rules

pytestmark = pytest.mark.django_db


@pytest.fixture
def hall():
    """Sixteen in the morning and twenty-one in the afternoon, on twelve tables with one spare."""
    hall = Tournament(spares=1)
    Event.objects.update(table_count=12)
    hall.flights = [timetable.add_flight(hall.event, name, None, by=hall.organiser) for name in ("AM", "PM")]
    for flight, players in zip(hall.flights, (16, 21), strict=True):
        for n in range(players):
            sign_up(
                hall.event, EntryDetails(f"{flight}{n:02}", flight=flight), by=hall.organiser, checked_in=True
            )
    return hall


def test_two_flights_share_the_tables_and_make_one_cut(hall):
    assert {entry.name[:2] for game in hall.pair() for entry in game.players} == {"AM"}
    hall.settle()
    hall.play_rounds(2).pair(publish=False)
    assert len(hall.standings) == 16
    for round_id in hall.draft_ids:
        hall.api(hall.organiser).post(hall.api_url(f"rounds/{round_id}/publish/"))
    hall.settle()
    first = hall.play_rounds(2).state.stages[0]
    assert [(pod.pod.name, len(pod.members)) for pod in first.pods] == [
        (f"Pod {letter}", size) for letter, size in zip("ABCDE", (8, 8, 8, 7, 6), strict=True)
    ]
    assert max(game.table for game in first.published_games()) == 11
    assert sum(game.kind == "spare" for game in first.published_games()) == 3
    best = [row.entry for row in hall.standings[:16]]
    hall.pair()
    assert hall.state.stages[1].members == best
    assert {entry.name[:2] for entry in best} == {"AM", "PM"}


def test_opening_a_flight_early_warns_when_the_tables_are_still_held(hall):
    hall.pair()
    with pytest.raises(Conflict, match="no confirmed result yet"):
        hall.pair()
    timetable.open_flight(hall.flights[1], by=hall.organiser)
    with pytest.raises(Warned, match="Too few tables: this draw needs 11, with 4 free"):
        request_pairing(hall.event, by=hall.organiser)
    assert sorted(game.table for game in hall.pair()) == list(range(1, 20))


def test_sign_up_stays_open_for_a_flight_that_has_not_begun(hall):
    hall.pair()
    with pytest.raises(Invalid, match="“AM” has begun"):
        sign_up(hall.event, EntryDetails("Late", flight=hall.flights[0]), by=Actor())
    hall.browser().post(
        hall.url(), {"name": "Late", "faction": "Orks", "flight": hall.flights[1].pk, "request_id": "r" * 22}
    )
    check_in(hall["Late"], by=hall.organiser)
    assert not hall["Late"].memberships.exists()


def test_on_day_two_the_absent_are_listed_and_nobody_meets_an_empty_chair():
    hall = Tournament(10, pack="swiss").play_rounds(2)
    timetable.call_roll(hall.event, by=hall.organiser)
    with pytest.raises(Conflict, match="Nobody who is due to play has checked in"):
        hall.pair()
    for n in range(4, 11):
        check_in(hall[f"P{n:02}"], by=hall.scorekeeper)
    with pytest.raises(Warned) as warned:
        request_pairing(hall.event, by=hall.organiser)
    assert [name for name in names(hall.state.players) if name in str(warned.value)] == ["P01", "P02", "P03"]
    assert sorted(name for game in hall.pair() for name in names(game.players)) == [
        f"P{n:02}" for n in range(4, 11)
    ]


def test_a_withdrawn_flight_can_be_drawn_again_after_the_next_has_begun(hall):
    morning = {game.round.pk for game in hall.pair()}
    timetable.open_flight(hall.flights[1], by=hall.organiser)
    hall.pair()
    for round_id in morning:
        withdraw_round(hall.event, round_id, by=hall.organiser)
    timetable.open_flight(hall.flights[0], by=hall.organiser)
    assert len(hall.pair()) == 19


def test_the_plan_and_the_rounds_are_those_of_the_whole_event_while_one_flight_plays(hall):
    hall.drop(*hall.flights[0].entries.all()[:6])
    hall.pair()
    change_rules(hall.event, {"round_minutes": 60}, by=hall.organiser)
    assert hall.state.stages[0].stage.round_count == 3
    assert (
        day_plan(hall.event).outline.headline
        == "31 players: 4 pods in 2 flights on 11 tables, 3 rounds, then the top 16"
    )
