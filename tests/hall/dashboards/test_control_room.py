import re

import pytest

from hall.dashboards.control_room.readiness import readiness
from hall.rounds.next_step import next_step
from hall.standings.honours import honours
from tests.support.cast import Tournament
from tournament.models import Event, Sheet
from tournament.services.announcements import announce
from tournament.services.attendance import check_in
from tournament.services.timetable import call_roll

pytestmark = pytest.mark.django_db


def test_before_round_one_it_lists_what_is_not_ready():
    hall = Tournament(["Ann", "Bo", "Cy"], pack="swiss")
    hall.add("Di", checked_in=False)
    Event.objects.update(table_count=1)
    assert {item.title: item.detail for item in readiness(hall.state) if not item.is_ready} == {
        "Check-in": "3 of 4 here. Absent: Di.",
        "Rosters": "0 of 4 approved. Not yet: Ann, Bo, Cy and Di.",
        "Tables": "Too few tables: this draw needs 2, with 1 free.",
        "Mission": "There is no mission. Add some, or announce it in the hall.",
    }
    last = readiness(hall.state)[-1]
    assert (last.title, last.is_ready) == ("Odd one out", True)
    assert last.detail == "No spare is here, so one player has a bye. A table is kept free in case one comes."


def test_it_names_who_is_holding_the_round_up():
    hall = Tournament(4)
    slow, done = hall.pair()
    hall.send(done, 9, 3)
    page = hall.browser(hall.scorekeeper).get(hall.url("staff/")).text
    assert f"Table {slow.table}: {slow.a} v {slow.b}." in page


def seen_in(preview):
    return re.search(r'name="seen" value="(\w+)"', preview.text)[1]


def test_a_second_press_of_the_same_button_counts_once_and_a_fresh_one_counts():
    hall = Tournament(2)
    round_, desk = hall.pair()[0].round, hall.browser(hall.scorekeeper)
    desk.post(hall.url("staff/clock/"), {"round": round_.pk, "action": "start"})
    started = hall.games[0].round.clock_ends_at
    for token in ("one page", "one page", "the next page"):
        desk.post(
            hall.url("staff/clock/"), {"round": round_.pk, "action": "add", "csrfmiddlewaretoken": token}
        )
    assert (hall.games[0].round.clock_ends_at - started).seconds == 10 * 60


def test_on_day_two_the_next_step_is_check_in_until_most_are_here():
    hall = Tournament(8).play_rounds(1)
    call_roll(hall.event, by=hall.organiser)
    steps = []
    for n in range(1, 5):
        check_in(hall[f"P0{n}"], by=hall.judge)
        steps.append(next_step(hall.state, None).button)
    assert steps == ["Open the desk"] * 3 + ["Pair round 2"]


def test_a_search_ignores_accents():
    hall = Tournament(["Zoë Dvořák", "Ann"])
    page = hall.browser(hall.judge).get(hall.url("staff/players/?q=DVORAK")).text
    assert ("Zoë Dvořák" in page, ">Ann<" in page) == (True, False)


def test_a_no_show_is_previewed_needs_a_reason_and_can_drop_the_player_too():
    hall = Tournament(4)
    game, judge = hall.pair()[0], hall.browser(hall.judge)
    url, sent = hall.url(f"staff/games/{game.id}/forfeit/"), {"entry": game.b.pk, "drop": "on"}
    for incomplete in ({}, {"force": 1, "why": " "}):
        assert f"no result becomes a win for {game.a} (13–0)" in judge.post(url, sent | incomplete).text
    assert not Sheet.objects.exists()
    stale = sent | {"force": 1, "why": "Not here after 20 minutes.", "seen": seen_in(judge.post(url, sent))}
    hall.send(game, 3, 9)
    again = judge.post(url, stale)
    assert ("has moved on since you looked" in again.text, hall.fresh(game).outcome.ending) == (
        True,
        "played",
    )
    judge.post(url, stale | {"seen": seen_in(again)})
    assert (hall.fresh(game).outcome.ending, hall[game.b.name].has_dropped) == ("forfeit", True)
    assert "Reason: Not here after 20 minutes." in hall.browser().get(hall.url("log/")).text


def test_one_tables_result_refreshes_no_other_phone_and_an_announcement_all_of_them():
    hall = Tournament(4)
    own, other = hall.pair()
    phone = hall.browser(own.a)
    refresh = {"X-Live": "1", "If-None-Match": phone.get(hall.url("me/"))["ETag"]}
    hall.send(other, 9, 3)
    assert phone.get(hall.url("me/"), headers=refresh).status_code == 304
    announce(hall.event, "Lunch is ready.", by=hall.scorekeeper)
    assert "Lunch is ready." in phone.get(hall.url("me/"), headers=refresh).text


def test_faction_figures_leave_out_mirror_games_and_count_a_draw_as_half():
    hall = Tournament(6)
    games = hall.pair()
    for game, factions, vp in zip(games, ("OO", "ON", "ON"), ((20, 0), (9, 3), (5, 5)), strict=True):
        for entry, faction in zip(game.players, factions, strict=True):
            hall.event.entries.filter(pk=entry.pk).update(faction=faction)
        hall.send(game, *vp)
    fared = [(f.name, f.share, f.games, f.win_rate, f.best.entry) for f in honours(hall.state).factions]
    assert fared == [("O", 67, 2, 75, games[0].a), ("N", 33, 2, 25, games[2].b)]


def test_a_round_that_was_published_without_a_mission_can_be_given_one():
    hall = Tournament(2)
    game = hall.pair()[0]
    hall.browser(hall.organiser).post(
        hall.url("staff/mission/"), {"round": game.round.pk, "mission": "Hidden Vault"}
    )
    assert "Hidden Vault" in hall.browser(game.a).get(hall.url("me/")).text
    assert "changed the mission from none to Hidden Vault" in hall.browser().get(hall.url("log/")).text
