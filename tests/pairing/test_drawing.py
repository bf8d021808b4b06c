"""The engine's rules, as they come out in a real event."""

import pytest

from hall.rounds.reasons import why_paired
from pairing.models import Arrangement
from pairing.queries.draw_files import draw_file
from pairing.queries.readiness import small_pod_notes
from pairing.services.arrangements import arrange
from tests.support.cast import Tournament, pairs
from tournament.access import Actor
from tournament.errors import Conflict, Forbidden
from tournament.services.entries import EntryDetails, edit_entry
from tournament.services.events import finish_event, set_table

pytestmark = pytest.mark.django_db


def swiss(players, rounds, **rules):
    return Tournament(players, pack="swiss", rules={"first_stage.rounds": rounds, **rules})


def every_game(hall):
    return list(hall.state.stages[0].published_games())


@pytest.mark.parametrize(("players", "rounds", "meetings"), [(4, 3, 6), (6, 5, 15), (6, 6, 15)])
def test_everyone_meets_everyone_before_anyone_twice(players, rounds, meetings):
    hall = swiss(players, rounds).play_rounds(rounds)
    assert len(pairs(every_game(hall))) == meetings
    repeats = [why_paired(game, hall.event.pack) for game in every_game(hall) if game.reason.get("rematch")]
    assert len(repeats) == rounds * players // 2 - meetings
    assert all("it is a rematch" in sentence for sentence in repeats)


def test_club_avoidance_holds_only_in_the_rounds_it_is_set_for():
    hall = swiss(0, 3, **{"pairing.avoid_club_in": [1]})
    for name in ("A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4"):
        hall.add(name, club=f"Club {name[0]}")
    assert all(game.a.club != game.b.club for game in hall.pair())
    hall.settle()
    second = hall.pair()
    assert draw_file(hall.event, second[0].round.pk, by=Actor()).get("avoid", []) == []


def test_siblings_never_meet_and_nobody_else_is_told():
    hall = swiss(6, 4)
    arrange(hall.event, Arrangement.Kind.BARRED, hall["P01"], hall["P02"], by=hall.organiser)
    games = every_game(hall.play_rounds(4))
    assert len(pairs(games)) == 12
    assert {"P01", "P02"} not in pairs(games)
    assert not hall.logged("arranged.barred")[0].is_public
    assert draw_file(hall.event, games[0].round.pk, by=hall.judge)["barred"]
    with pytest.raises(Forbidden):
        draw_file(hall.event, games[0].round.pk, by=Actor(entry=hall["P03"]))


def test_a_grudge_match_shares_a_pod_and_an_awarded_bye_is_kept():
    hall = Tournament(33)
    arrange(hall.event, Arrangement.Kind.GRUDGE, hall["P01"], hall["P33"], by=hall.organiser)
    arrange(hall.event, Arrangement.Kind.BYE, hall["P07"], None, by=hall.organiser)
    with pytest.raises(Conflict, match="arranged already for P01 and P33"):
        arrange(hall.event, Arrangement.Kind.BYE, hall["P33"], None, by=hall.organiser)
    assert {frozenset({"P01", "P33"}), frozenset({"P07"})} <= pairs(hall.pair())
    assert "grudge match" in why_paired(hall.game_of("P01"), hall.event.pack)


def test_the_bye_goes_to_the_lowest_without_one_and_then_round_again():
    hall, had = swiss(5, 7), []
    for number in range(1, 8):
        before = [row.entry.name for row in hall.standings]
        had += [game.a.name for game in hall.pair() if game.kind == "bye"]
        hall.settle()
        if number == 2:
            assert had[-1] == [name for name in before if name != had[0]][-1]
    assert len(set(had[:5])) == 5
    assert had[5] != had[6]


def test_two_odd_pods_take_turns_with_one_spare():
    hall = Tournament(16, spares=1).play_rounds(1)
    hall.drop(*(pod.members[0] for pod in hall.state.pods))
    turns = []
    for _ in range(2):
        turns.append([game.kind for game in hall.pair() if game.kind != "game"])
        hall.settle()
    assert turns == [["spare", "bye"], ["bye", "spare"]]
    assert "Spare 1" not in [row.entry.name for row in hall.standings]


@pytest.mark.parametrize(("left", "note"), [(1, "is alone in the field"), (2, "meet in every round to come")])
def test_a_pod_of_one_or_two_can_finish_and_the_organiser_is_told(left, note):
    hall = Tournament(6).play_rounds(1)
    hall.drop(*hall.state.pods[0].members[left:])
    assert note in small_pod_notes(hall.state)[0]
    finish_event(hall.play_rounds(2).event, by=hall.organiser)
    assert sorted(len(row.games) for row in hall.standings) == [1] * (6 - left) + [3] * left


def test_a_fixed_table_is_kept_and_nobody_else_sits_anywhere_twice():
    hall = swiss(24, 3)
    edit_entry(hall["P20"], EntryDetails("P20"), fixed_table=2, user=None, by=hall.organiser)
    set_table(hall.event, 3, name="", out_of_use=True, by=hall.organiser)
    set_table(hall.event, 1, name="Stream", out_of_use=False, by=hall.organiser)
    games = every_game(hall.play_rounds(3))
    tables = {e.name: [game.table for game in games if e in game.players] for e in hall.state.players}
    assert tables.pop("P20") == [2, 2, 2]
    assert all(len(set(own)) == 3 for own in tables.values())
    assert {game.table for game in games} == set(range(1, 14)) - {3}
    assert {game.table_name for game in games if game.table == 1} == {"Stream"}


def test_top_games_can_go_on_the_lowest_tables():
    hall = swiss(8, 3, **{"pairing.top_games_first": True}).play_rounds(2)
    assert [(game.table, max(game.reason["points"])) for game in hall.pair()] == [
        (1, 6),
        (2, 3),
        (3, 3),
        (4, 0),
    ]


def test_a_pod_keeps_its_block_of_tables():
    hall = Tournament(16).play_rounds(3)
    blocks = [{game.table for view in pod.rounds for game in view.games} for pod in hall.state.pods]
    assert blocks == [{1, 2, 3, 4}, {5, 6, 7, 8}]
