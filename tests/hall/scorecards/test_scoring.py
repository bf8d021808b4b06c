import re
from datetime import timedelta

import pytest

from tableside.models import Mark
from tests.tableside.table import MusterTable, Table
from tournament.services.announcements import announce

pytestmark = pytest.mark.django_db

FIRST_ROUND = "0.1.count:Mission VP"


def totals(table):
    return [vp for _, vp in table.ann.get(table.url("score/")).context["score"].totals]


def offered(table, phone):
    form = phone.get(table.url()).context["form"]
    rows = [form.columns(), *form.decider_rows(table.game.a)]
    boxes = [bound for row in rows for column in row for _, bound in column.cells]
    return {bound.name: bound.value() for bound in boxes if bound.value()}


def test_the_same_tap_on_both_phones_counts_once():
    table = Table()
    for phone in (table.ann, table.bo):
        table.mark(phone, FIRST_ROUND, 2)
    assert (totals(table), Mark.objects.count()) == ([2, 0], 1)


def test_a_retried_tap_does_not_overwrite_a_later_one():
    table = Table()
    table.mark(table.ann, FIRST_ROUND, 2, "first")
    table.mark(table.bo, FIRST_ROUND, 3, "second")
    assert table.mark(table.ann, FIRST_ROUND, 2, "first").status_code == 204
    assert totals(table) == [3, 0]


def test_undo_takes_back_one_mark_however_often_it_is_pressed():
    table = Table()
    for value in (1, 2, 3):
        table.mark(table.ann, FIRST_ROUND, value)
    assert table.post(table.bo, "score/", action="undo", mark=2).status_code == 409
    for phone in (table.ann, table.bo):
        assert table.post(phone, "score/", action="undo", mark=3).status_code == 204
    assert totals(table) == [2, 0]


def test_the_card_shows_an_announcement_for_the_length_of_a_round():
    table = Table()
    event = table.cast.event
    made = announce(event, "Dice down in ten.", by=table.cast.organiser)
    assert "Dice down in ten." in table.ann.get(table.url("score/")).text
    event.announcements.update(created_at=made.created_at - timedelta(minutes=event.pack.round_minutes))
    assert "Dice down in ten." not in table.ann.get(table.url("score/")).text


def test_a_tap_refreshes_the_opponents_card():
    table = Table()
    etag = table.bo.get(table.url("score/"))["ETag"]

    def refresh():
        return table.bo.get(table.url("score/"), headers={"X-Live": "1", "If-None-Match": etag}).status_code

    assert refresh() == 304
    table.mark(table.ann, FIRST_ROUND, 1)
    assert refresh() == 200


@pytest.mark.parametrize(
    ("place", "value"), [(FIRST_ROUND, -1), (FIRST_ROUND, "x"), (FIRST_ROUND, 16), ("", 1)]
)
def test_a_bad_tap_is_refused(place, value):
    table = Table()
    assert (table.mark(table.ann, place, value).status_code, Mark.objects.count()) == (400, 0)


def test_no_score_is_kept_when_it_is_turned_off_or_the_game_is_over():
    table = Table(rules={"table.live_scoring": False})
    assert "Keep score" not in table.now(table.ann)
    assert "keeps no live score" in table.mark(table.ann, FIRST_ROUND, 1).text
    table.cast.settle()
    assert "This game is over" in table.mark(table.ann, FIRST_ROUND, 1).text


def test_the_card_fills_in_the_same_sheet_on_both_phones():
    table = Table()
    table.mark(table.ann, FIRST_ROUND, 4)
    table.mark(table.bo, "1.0.secondary:Attrition", 3)
    assert offered(table, table.ann) == offered(table, table.bo) == {"a-vp": 4, "b-vp": 3, "b-maxed": 1}


def test_a_level_final_is_offered_its_deciders_from_the_card_and_the_muster():
    table = MusterTable(players=16)
    table.cast.settle()
    table.cast.play_rounds(2)
    table.sit()
    table.begin().declare(table.ann)
    table.declare(table.bo, "lord scout zealot")
    for side in (0, 1):
        table.mark(table.ann, f"{side}.0.secondary:Attrition", 2)
    assert offered(table, table.ann) == {
        "a-vp": 2, "a-secondary_vp": 2, "a-force": 44, "b-vp": 2, "b-secondary_vp": 2, "b-force": 100,
    }  # fmt: skip


def test_a_used_tactic_is_not_offered_again_to_that_player():
    table = Table("contest-of-generals", mission="Rising Power")
    table.mark(table.ann, "0.1.tactic", 3)
    parts = table.ann.get(table.url("score/")).context["score"].parts
    offers = [
        "Conquer" in dict(control.choices).values()
        for part in parts[:2]
        for _, controls in part.columns
        for control in controls
        if control.cell.once_a_game
    ]
    assert offers == [True, True, False, True]
    assert "At least 44 x 60 inches, with 8 terrain features." in table.now(table.ann)


def test_a_tap_that_comes_late_does_not_overwrite_a_newer_one():
    table = Table()
    place = re.search(r'<output[^>]* name="([^"]+)"', table.ann.get(table.url("score/")).text)[1]
    table.post(table.bo, "score/", place=place, value=3, was=0)
    late = table.post(table.ann, "score/", place=place, value=1, was=0)
    assert (late.status_code, "was changed to 3 on the other phone" in late.text) == (409, True)
    assert table.post(table.ann, "score/", place=place, value=4, was=3).status_code == 204
