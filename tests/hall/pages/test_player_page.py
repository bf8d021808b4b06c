import pytest

from tests.tableside.table import Table

pytestmark = pytest.mark.django_db


def test_a_player_sees_their_games_so_far_and_the_missions_secondaries():
    table = Table(players=4)
    first = table.game
    table.cast.send(first, 15, 9)
    table.cast.settle()
    table.sit("Hidden Vault")
    page = table.now(table.cast.browser(first.b))
    assert f"Lost 9–15 against {first.a}" in page
    assert "Attrition, Bounty Hunters" in page


def test_a_player_drops_after_a_warning_and_can_still_send_their_result():
    table = Table()
    assert "Drop from the event" in table.now(table.ann)
    assert table.ann.post(table.cast.url("me/drop/")).status_code == 409
    assert not table.cast[table.game.a.name].has_dropped
    table.ann.post(table.cast.url("me/drop/"), {"force": 1})
    assert table.cast[table.game.a.name].has_dropped
    assert table.post(table.ann, "", **{"a-vp": 3}).status_code == 204


@pytest.mark.parametrize("page", ["", "muster/", "score/", "call/", "roll/"])
def test_a_draft_game_has_no_pages(page):
    table = Table()
    table.cast.settle()
    table.game = table.cast.pair(publish=False)[0]
    assert table.post(table.ann, page, action="ready", value=1).status_code == 404
