from dataclasses import replace

import pytest

from hall.rounds.draft_review import draft_review
from hall.rounds.next_step import next_step
from pairing import engine
from pairing.queries.draw_files import draw_file
from pairing.queries.readiness import stale_drafts
from pairing.services import draft_changes, drafts
from pairing.services.jobs import request_pairing, run_queued
from tests.support.cast import Tournament, pairs
from tournament.access import Actor
from tournament.errors import Conflict, Invalid, Warned
from tournament.services.events import set_table
from tournament.services.sheets import clear_result, forfeit_game

pytestmark = pytest.mark.django_db


def publish(hall, mission=None):
    drafts.publish_rounds(hall.event, dict.fromkeys(hall.draft_ids, mission), by=hall.organiser)


CHANGES = {
    "a drop": lambda hall: hall.drop(hall["P05"]),
    "a correction": lambda hall: hall.send(hall.state.pods[0].latest.games[0], 19, 5),
    "a latecomer": lambda hall: hall.add("Late"),
    "a table closed": lambda hall: set_table(hall.event, 1, name="", out_of_use=True, by=hall.organiser),
    "the spare leaving": lambda hall: hall.drop(hall["Spare 1"]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_draft_goes_stale_and_the_next_press_draws_it_afresh(change):
    hall = Tournament(7, spares=1).play_rounds(1)
    hall.pair(publish=False)
    assert stale_drafts(hall.state) == []
    CHANGES[change](hall)
    with pytest.raises(Conflict, match="The draft of “Round 2” is stale"):
        publish(hall)
    hall.pair(publish=False)
    publish(hall)
    assert [line.is_public for line in hall.logged("round.outdated")] == [True]


def test_a_result_in_another_pod_leaves_a_draft_standing():
    hall = Tournament(16)
    hall.settle(hall.pair()[:4])
    hall.pair(publish=False)
    hall.settle()
    assert stale_drafts(hall.state) == []


def test_pods_are_formed_again_for_someone_who_checks_in_before_round_one_is_published():
    hall = Tournament(15)
    hall.pair(publish=False)
    hall.add("Just in time")
    hall.pair()
    assert [len(pod.members) for pod in hall.state.pods] == [8, 8]
    assert (hall.state.cut, hall.state.stages[0].stage.round_count) == (16, 3)


def test_a_swap_is_logged_and_still_replays():
    hall = Tournament(8)
    first, second, *others = hall.pair(publish=False)
    draft_changes.swap_players(hall.event, first.a, second.a, by=hall.organiser)
    swapped = {frozenset({second.a.name, first.b.name}), frozenset({first.a.name, second.b.name})}
    assert pairs(hall.games) == swapped | pairs(others)
    publish(hall)
    replay = engine.draw(engine.from_file(draw_file(hall.event, first.round.pk, by=Actor())))
    assert [(pair.a, pair.b) for pair in replay.pairs] == [(str(g.a.pk), str(g.b.pk)) for g in hall.games]
    assert hall.logged("round.swapped")[0].is_public


def test_a_swap_warns_of_a_rematch():
    hall = Tournament(8)
    met = hall.pair()[0]
    hall.settle()
    before = pairs(hall.pair(publish=False))
    in_the_way = hall.game_of(met.a.name).opponent_of(met.a)
    with pytest.raises(Warned, match="this makes a rematch"):
        draft_changes.swap_players(hall.event, in_the_way, met.b, by=hall.organiser)
    assert pairs(hall.games) == before
    draft_changes.swap_players(hall.event, in_the_way, met.b, by=hall.organiser, force=True)
    assert hall.game_of(met.a.name).reason["rematch"]


def test_every_draft_that_is_thrown_away_is_in_the_public_log_and_its_seed_never_shown():
    hall = Tournament(8)
    hall.pair(publish=False)
    with pytest.raises(Conflict, match="once it is published"):
        draw_file(hall.event, hall.draft_ids[0], by=hall.organiser)
    drafts.draw_again(hall.event, hall.draft_ids, by=hall.organiser)
    run_queued()
    drafts.discard_drafts(hall.event, hall.draft_ids, by=hall.organiser)
    assert [line.is_public for line in hall.logged("round.discarded")] == [True, True]
    assert hall.state.stages == []


def test_a_player_can_be_moved_before_round_one():
    hall = Tournament(16)
    hall.pair(publish=False)
    source, target = hall.state.pods
    draft_changes.move_to_pod(hall.event, source.members[0], target.pod.pk, by=hall.organiser)
    run_queued()
    publish(hall)
    assert [len(pod.members) for pod in hall.state.pods] == [7, 9]
    assert [pod.pod.tables for pod in hall.state.pods] == [[1, 2, 3, 4], [5, 6, 7, 8, 9]]


def test_the_odd_one_out_can_have_a_bye_instead_of_the_spare_and_back():
    hall = Tournament(5, spares=1)
    odd = hall.pair(publish=False)[-1]
    for spare, kind in ((False, "bye"), (True, "spare")):
        draft_changes.choose_spare_or_bye(hall.event, odd.a, spare=spare, by=hall.organiser)
        assert hall.game_of(odd.a.name).kind == kind


def test_a_pod_takes_the_mission_that_the_others_had_for_that_round():
    hall = Tournament(16)
    hall.pair(publish=False)
    with pytest.raises(Invalid, match="'Picnic' is not one of this event's missions"):
        publish(hall, "Picnic")
    drafts.publish_rounds(hall.event, {hall.draft_ids[0]: "Hidden Vault"}, by=hall.organiser)
    publish(hall)
    assert {game.round.mission for game in hall.games} == {"Hidden Vault"}


@pytest.mark.parametrize("swaps_the_odd_one", [False, True])
def test_a_swap_keeps_a_bye_that_was_given_instead_of_the_spare(swaps_the_odd_one):
    hall = Tournament(5, spares=1)
    one, two, odd = hall.pair(publish=False)
    draft_changes.choose_spare_or_bye(hall.event, odd.a, spare=False, by=hall.organiser)
    assert (False, "Changed by hand") in draft_review(hall.state).checks
    draft_changes.swap_players(hall.event, one.a, odd.a if swaps_the_odd_one else two.a, by=hall.organiser)
    assert hall.games[-1].players == (one.a if swaps_the_odd_one else odd.a,)


def test_a_swap_that_takes_the_spare_away_asks_first_and_is_logged():
    hall = Tournament(5, spares=1)
    sat_out = hall.pair()[-1].a
    hall.settle()
    odd = hall.pair(publish=False)[-1].a
    with pytest.raises(Warned, match=f"{sat_out} has sat out before, so they get a bye instead of the spare"):
        draft_changes.swap_players(hall.event, odd, sat_out, by=hall.organiser)
    draft_changes.swap_players(hall.event, odd, sat_out, by=hall.organiser, force=True)
    assert hall.games[-1].players == (sat_out,)
    assert [line.entry_ids for line in hall.logged("round.bye_given")] == [[str(sat_out.pk)]]


def test_whatever_would_undo_a_change_by_hand_names_it_first():
    hall = Tournament(16, spares=1)
    by = hall.organiser
    moved = hall.pair(publish=False)[0].a
    source, target = (pod.pod.pk for pod in hall.state.pods)
    draft_changes.move_to_pod(hall.event, moved, target, by=by)
    run_queued()
    one, two, _three, odd = hall.state.pods[0].draft.games
    draft_changes.swap_players(hall.event, one.a, two.a, by=by)
    draft_changes.choose_spare_or_bye(hall.event, odd.a, spare=False, by=by)
    swap, bye = f"the swap of {one.a} and {two.a}", f"the bye for {odd.a}"
    with pytest.raises(Warned, match=rf"by hand: {swap} and {bye}\.$"):
        draft_changes.move_to_pod(hall.event, moved, source, by=by)
    everything = f"by hand: {swap}, {bye} and the move of {moved} to another pod"
    with pytest.raises(Warned, match=everything):
        drafts.draw_again(hall.event, hall.draft_ids, by=by)
    hall.add("Late")
    with pytest.raises(Warned, match=everything):
        request_pairing(hall.event, by=by)


def test_a_draft_is_stale_while_a_game_before_it_is_back_in_play():
    hall = Tournament(4, rules={"ranking": ["points"]})
    absent, played = hall.pair()
    forfeit_game(hall.event, absent.id, [absent.a.pk, absent.b.pk], by=hall.judge)
    hall.send(played, 9, 3)
    hall.pair(publish=False)
    clear_result(hall.event, absent.id, by=replace(hall.organiser, reason="They have turned up."))
    assert next_step(hall.state, None).title == "Waiting for 1 result"
    with pytest.raises(Conflict, match="is stale"):
        publish(hall)
