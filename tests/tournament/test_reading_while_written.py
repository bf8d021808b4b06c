"""An event is read in several queries, and a result can arrive between them."""

from dataclasses import replace

import pytest

from tests.support.cast import Tournament
from tournament.queries import game_parts
from tournament.services.sheets import clear_result

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("meanwhile", "seen"), [("confirmed", ("reported", 1)), ("cleared", ("playing", 0))])
def test_a_game_that_is_read_as_reported_has_its_sheet(monkeypatch, meanwhile, seen):
    hall = Tournament(2)
    [game] = hall.pair()
    hall.send(game, 9, 3, by=game.a)
    read_rows = game_parts.rows

    def rows_then_a_write(games):
        rows = list(read_rows(games))
        monkeypatch.undo()
        hall.send(game, 9, 3)
        if meanwhile == "cleared":
            clear_result(hall.event, game.id, by=replace(hall.judge, reason="Wrong table."))
        return rows

    monkeypatch.setattr(game_parts, "rows", rows_then_a_write)
    [read] = hall.state.games_out
    assert (read.state, len(read.claims)) == seen
