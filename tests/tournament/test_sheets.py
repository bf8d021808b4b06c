import pytest

from tests.support.cast import Tournament
from tests.support.forms import form_on, notices
from tests.tableside.table import Table
from tournament.access import Actor
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Sheet
from tournament.services.sheets import confirm_sheet, confirm_undisputed, forfeit_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table(players=4)


def send(table, phone, a, b, letter=""):
    return table.post(phone, "", letter, **{"a-vp": a, "b-vp": b})


def result(table):
    game = table.cast.fresh(table.game)
    return game.state, game.outcome and game.outcome.vp


def test_two_phones_that_agree_confirm_a_game(table):
    send(table, table.ann, 15, 9)
    assert result(table) == ("reported", None)
    assert "<b>Received.</b>" in table.now(table.ann)
    send(table, table.bo, 15, 9)
    assert result(table) == ("confirmed", (15, 9))


def test_two_that_differ_wait_for_staff_who_see_both(table):
    send(table, table.ann, 15, 9)
    send(table, table.bo, 9, 15)
    assert (confirm_undisputed(table.event, by=table.cast.scorekeeper), result(table)) == (
        0,
        ("disputed", None),
    )
    page = table.cast.browser(table.cast.scorekeeper).get(table.staff_url("game", table.game.id))
    assert [claim.score for claim in page.context["claims"]] == ["15–9", "9–15"]


def test_staff_confirm_for_a_player_with_no_phone(table):
    send(table, table.ann, 15, 9)
    assert confirm_undisputed(table.event, by=table.cast.scorekeeper) == 1
    assert result(table) == ("confirmed", (15, 9))


def test_confirming_all_leaves_sheets_that_came_or_changed_after_the_page_was_shown():
    hall = Tournament(6, pack="swiss")
    hall.pair()
    desk, (seen, changed, late) = hall.browser(hall.scorekeeper), hall.games
    for game in (seen, changed):
        hall.send(game, 15, 9, by=Actor(entry=game.a))
    button = form_on(desk, hall.url("staff/"), "Confirm all undisputed")
    for game in (changed, late):
        hall.send(game, 20, 0, by=Actor(entry=game.a))
    assert "Confirmed 1 result. Passed over" in notices(desk, button.send(desk))
    assert [hall.fresh(game).state for game in (seen, changed, late)] == ["confirmed", "reported", "reported"]
    form_on(desk, hall.url("staff/"), "Confirm all undisputed").send(desk)
    assert hall.fresh(changed).outcome.vp == (20, 0)


def test_a_sheet_that_is_sent_again_is_counted_once_even_after_a_newer_one(table):
    for a, letter in ((15, "first"), (15, "first"), (16, "second"), (15, "first")):
        assert send(table, table.ann, a, 9, letter).status_code == 204
    assert [sheet.sides[0] for sheet in Sheet.objects.all()] == [{"vp": 15}, {"vp": 16}]


def test_a_late_arrival_never_overwrites_a_staff_correction(table):
    send(table, table.ann, 15, 9, "first")
    table.cast.send(table.game, 7, 9)
    assert send(table, table.ann, 15, 9, "first").status_code == 204
    assert "This result has been confirmed" in send(table, table.bo, 15, 9, "late").text
    assert result(table) == ("confirmed", (7, 9))


def test_confirming_agrees_only_with_the_sheet_that_was_seen(table):
    send(table, table.ann, 15, 9)
    seen = Sheet.objects.get()
    send(table, table.ann, 20, 0)
    with pytest.raises(Conflict, match="changed since you saw it"):
        confirm_sheet(table.event, table.game.id, seen.pk, by=Actor(entry=table.game.b))


def test_nobody_confirms_their_own_sheet_or_fills_in_another_tables(table):
    send(table, table.ann, 15, 9)
    table.post(table.ann, "confirm/", sheet=Sheet.objects.get().pk)
    assert result(table) == ("reported", None)
    with pytest.raises(Forbidden):
        table.cast.send(table.game, 1, 2, by=table.cast.games[1].a)


def test_a_correction_is_logged_in_public_with_both_scores(table):
    table.cast.send(table.game, 15, 9)
    table.cast.send(table.game, 9, 15)
    (line,) = table.cast.logged("sheet.corrected")
    assert (line.is_public, line.details["before"], line.details["after"]) == (True, [15, 9], [9, 15])


def test_a_judge_records_a_forfeit_for_a_player_of_that_game(table):
    event, game, judge = table.event, table.game, table.cast.judge
    with pytest.raises(Forbidden):
        forfeit_game(event, game.id, [game.a.pk], by=table.cast.scorekeeper)
    with pytest.raises(Invalid):
        forfeit_game(event, game.id, [table.cast.games[1].a.pk], by=judge)
    forfeit_game(event, game.id, [game.a.pk], by=judge)
    assert result(table) == ("confirmed", (0, 13))


@pytest.mark.parametrize(
    ("pack", "typed", "field"),
    [
        ("contest-of-generals", {"a-objective_vp": "11", "b-tactics": "6"}, "b-tactics"),
        ("twenty-nil", {"a-vp": "-4", "b-vp": "61"}, "a-vp"),
        ("swiss", {"a-vp": "12", "b-vp": "lots"}, "b-vp"),
        (
            "kill-team-2019",
            {"asked": ["force", "force_left"], "a-force": "90", "a-force_left": "95"},
            "a-force_left",
        ),
    ],
)
def test_an_impossible_sheet_is_refused_by_field_with_the_typed_values_kept(pack, typed, field):
    table = Table(pack)
    refused = table.post(table.ann, "", **typed)
    assert (refused.status_code, list(refused.context["form"].errors)) == (400, [field])
    assert all(f'name="{name}" value="{typed[name]}"' in refused.text for name in typed.keys() - {"asked"})


def test_pillage_is_off_the_sheet_of_another_battleplan_and_refused_if_sent():
    table = Table("contest-of-generals", mission="Rising Power")
    assert "Pillage VP" not in table.ann.get(table.url()).text
    refused = table.post(table.ann, "", **{"a-pillage_vp": "2"})
    assert list(refused.context["form"].errors) == ["a-pillage_vp"]
    assert 'name="a-pillage_vp" value="2"' in refused.text


def test_a_pack_that_an_organiser_wrote_gets_its_own_sheet():
    fields = [
        {"key": "ships", "label": "Ships sunk", "vp": 10},
        {"key": "flag", "label": "Took the flagship", "kind": "flag", "vp": 25},
    ]
    table = Table("twenty-nil", {"sheet": {"fields": fields}})
    assert "Took the flagship" in table.ann.get(table.url()).text
    for phone in (table.ann, table.bo):
        table.post(phone, "", **{"a-ships": 2, "a-flag": "on", "b-ships": 3})
    outcome = table.cast.fresh(table.game).outcome
    assert (outcome.vp, outcome.points) == ((45, 30), (12, 8))


def test_a_retry_of_a_sheet_that_changed_nothing_does_not_undo_a_later_correction():
    hall = Tournament(2)
    game = hall.send(hall.pair()[0], 15, 5, by=hall.judge)
    hall.send(game, 15, 5, request_id="first")
    hall.send(game, 5, 15, by=hall.judge)
    assert hall.send(game, 15, 5, request_id="first").outcome.vp == (5, 15)
