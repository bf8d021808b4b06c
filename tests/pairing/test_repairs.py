import pytest

from hall.workflows.rehearsal import rehearse
from pairing.queries.stages import cut_as_it_would_be
from pairing.services.repairs.pods import change_pod, undo_cut, withdraw_round
from pairing.services.repairs.seats import bring_in, record_as_played
from tests.support.cast import Tournament, pairs
from tournament.errors import Conflict
from tournament.models import Game, Sheet
from tournament.services.entries import reinstate_entry

pytestmark = pytest.mark.django_db


def seating(hall):
    return {game.table: game.players for game in hall.games if game.table}


@pytest.mark.parametrize("spares", [0, 1])
def test_someone_reinstated_in_mid_round_takes_the_odd_one_out_and_no_other_table_moves(spares):
    hall = Tournament(8, spares=spares).play_rounds(1)
    hall.drop(hall["P04"])
    odd, before = hall.pair()[-1], seating(hall)
    reinstate_entry(hall["P04"], by=hall.organiser)
    bring_in(hall["P04"], missed="loss", play_now=True, by=hall.organiser)
    (free,) = {odd.table} if spares else {1, 2, 3, 4} - set(before)
    assert seating(hall) == before | {free: (odd.a, hall["P04"])}
    assert len(hall.games) == 4


@pytest.mark.parametrize(("missed", "points", "vp"), [("loss", 0, 0), ("bye", 3, 13)])
def test_a_latecomer_takes_a_loss_or_a_bye_for_round_one(missed, points, vp):
    hall = Tournament(6).play_rounds(1)
    late = hall.add("Late")
    bring_in(late, missed=missed, play_now=False, by=hall.organiser)
    row = next(row for row in hall.standings if row.entry == late)
    assert (row.metrics["points"], row.metrics["vp"], len(row.games)) == (points, vp, 1)
    # A loss leaves them lowest, with no bye yet; a bye counts as theirs.
    assert (hall.pair()[-1].a == late) == (missed == "loss")
    with pytest.raises(Conflict, match="has missed no round"):
        bring_in(late, missed=missed, play_now=False, by=hall.organiser)


def test_a_correction_in_round_three_changes_standings_and_no_pairing():
    hall = Tournament(8).play_rounds(2)
    third, old = hall.pair(), hall.play.pods[0].rounds[0].games[0]
    loser = old.opponent_of(old.winner)
    points = {row.entry: row.metrics["points"] for row in hall.standings}
    hall.send(old, *reversed(old.outcome.vp))
    assert next(row for row in hall.standings if row.entry == loser).metrics["points"] == points[loser] + 3
    assert [game.id for game in hall.games] == [game.id for game in third]
    withdraw_round(hall.event, third[0].round.pk, by=hall.organiser)
    assert {game.round.number for game in hall.pair()} == {3}
    assert Game.with_void.filter(is_void=True).count() == 4


def test_a_round_that_has_been_played_is_not_withdrawn():
    hall = Tournament(4)
    game = hall.send(hall.pair()[0], 9, 3)
    with pytest.raises(Conflict, match=f"has been played at table {game.table}"):
        withdraw_round(hall.event, game.round.pk, by=hall.organiser)


def test_withdrawing_round_one_reopens_sign_up_and_keeps_a_sheet_that_was_sent():
    hall = Tournament(15)
    game = hall.pair()[0]
    hall.send(game, 9, 3, by=game.a)
    withdraw_round(hall.event, game.round.pk, by=hall.organiser)
    assert (hall.event.state, hall.standings, Sheet.objects.count()) == ("registration", [], 1)
    hall.add("One more")
    hall.pair()
    assert [pod.pod.name for pod in hall.play.pods] == ["Pod A", "Pod B"]


def test_games_against_the_wrong_opponents_are_recorded_as_played():
    hall = Tournament(8)
    one, two, *others = hall.pair()
    hall.settle()
    record_as_played(hall.event, one.b, two.b, stage=1, number=1, by=hall.judge)
    assert seating(hall) == {one.table: (one.a, two.b), two.table: (two.a, one.b)} | {
        g.table: g.players for g in others
    }
    assert Sheet.objects.count() == 4
    with pytest.raises(Conflict, match="no confirmed result yet"):
        hall.pair()
    hall.settle()
    as_played = pairs(hall.games)
    assert not as_played & pairs(hall.pair())


def test_a_player_changes_pod_with_their_results_but_never_plays_a_round_twice():
    hall = Tournament(16)
    games = hall.pair()
    (slow, quick), mover = hall.play.pods, games[4].a
    with pytest.raises(Conflict, match="is playing at table"):
        change_pod(mover, slow.pod.pk, by=hall.organiser)
    hall.settle(games[4:])
    hall.settle(hall.pair()[4:])
    with pytest.raises(Conflict, match="has played round 2, which Pod A has yet to begin"):
        change_pod(mover, slow.pod.pk, by=hall.organiser)
    hall.settle()
    change_pod(games[0].a, quick.pod.pk, by=hall.organiser)
    hall.pair()
    assert hall.game_of(games[0].a.name).round.pod == quick.pod
    assert next(row for row in hall.standings if row.entry == games[0].a).games[0].id == games[0].id


def test_a_correction_that_changes_the_cut_is_shown_first_and_the_cut_can_be_redone():
    hall = Tournament(8, rules={"first_stage.rounds": 1, "final_stage.cut": 4}).play_rounds(1)
    old = hall.games[0]
    winner, loser = old.winner, old.opponent_of(old.winner)
    hall.send(hall.pair()[0], 9, 3)
    version, sheets = hall.play.event.version, Sheet.objects.count()
    assert cut_as_it_would_be(hall.play) is None

    effects = rehearse(hall.event, lambda: hall.send(old, *reversed(old.outcome.vp)))
    assert effects.cut == [
        f"Into the top 4: {loser}.",
        f"Out of the top 4: {winner}.",
        "This changes who made the cut. The final stays as it is unless the organiser redoes the cut.",
    ]
    assert (hall.play.event.version, Sheet.objects.count()) == (version, sheets)

    hall.send(old, *reversed(old.outcome.vp))
    undo_cut(hall.event, by=hall.organiser)
    hall.pair()
    assert loser in hall.play.pods[0].members
    assert winner not in hall.play.pods[0].members
    assert (Sheet.objects.count(), cut_as_it_would_be(hall.play)) == (sheets + 1, None)
