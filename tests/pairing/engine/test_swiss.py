from random import Random

import pytest

from pairing.engine import BadField, Draw, Field, Pair, Player, draw
from tests.pairing.engine.fields import draws, games, level, outcomes, play, players


def reasons(made):
    return [(pair.a, pair.b, pair.reason) for pair in made.pairs]


def byes(entrants, **options):
    return {(made.bye, made.bye_reason) for made in draws(entrants, **options)}


@pytest.mark.parametrize("scores", [(6, 3, 3, 0), (6, 6, 0, 0), (2, 2, 2, 2), (4, 0, 4, 1)])
def test_the_third_round_of_four_players_is_the_only_one_left_whatever_the_scores(scores):
    entrants = players(**dict(zip("abcd", scores, strict=True)), met=["a-b", "c-d", "a-c", "b-d"])
    assert outcomes(entrants) == {frozenset({"a-d", "b-c"})}


def test_six_players_asked_for_six_rounds_meet_everyone_before_anyone_twice():
    for seed in range(20):
        rounds = play(Random(seed), level(6), 6)
        assert [sum(pair.rematch for pair in made.pairs) for _, made in rounds] == [0, 0, 0, 0, 0, 3]


def test_preferences_never_cause_a_rematch():
    sides = {"a": "Ash", "c": "Ash", "b": "Elm", "d": "Elm"}
    entrants = players(a=0, b=0, c=0, d=0, met=["a-b", "a-d"], clubs=sides, factions=sides)
    assert outcomes(entrants, avoid=("club", "faction")) == {frozenset({"a-c", "b-d"})}


def test_clubs_are_kept_apart_only_in_a_round_that_asks_for_it():
    entrants = players(a=0, b=0, c=0, d=0, clubs={"a": "Ash Legion", "b": " ash  legion"})
    assert not any("a-b" in outcome for outcome in outcomes(entrants, avoid=("club",)))
    assert any("a-b" in outcome for outcome in outcomes(entrants))


def test_players_without_a_club_are_not_club_mates():
    entrants = players(a=0, b=0, c=0, d=0, clubs={"a": "", "b": " "})
    assert len(outcomes(entrants, avoid=("club",))) == 3


def test_siblings_who_are_barred_never_meet_even_if_others_must_meet_again():
    entrants = players(a=6, b=6, c=0, d=0, met=["a-c", "b-d", "a-d", "b-c"])
    assert not any("a-b" in outcome for outcome in outcomes(entrants, barred=(("b", "a"),)))


def test_two_players_always_meet_and_the_draw_says_what_is_wrong_with_that():
    made = draw(Field("s", players(ann=0, bo=3, met=["ann-bo"]), rounds_left=2, barred=(("ann", "bo"),)))
    assert made == Draw((Pair("bo", "ann", "pulled_up", rematch=True, barred=True),))


def test_one_player_has_a_bye():
    assert draw(Field("s", players(ann=3), rounds_left=2)) == Draw((), "ann", "alone")


def test_a_meeting_that_only_one_of_the_two_lists_is_still_avoided():
    entrants = (Player("a", 3), Player("b", 3, opponents=("a",)), Player("c"), Player("d"))
    assert not any("a-b" in outcome for outcome in outcomes(entrants))


def test_a_meeting_in_an_earlier_stage_is_avoided_only_within_the_bracket():
    together = players(a=3, b=3, c=3, d=3, earlier=["a-b", "a-c"], clubs={"a": "Ash", "d": "Ash"})
    assert outcomes(together, avoid=("club",)) == {frozenset({"a-d", "b-c"})}

    made = draw(Field("s", players(a=3, b=3, c=0, d=0, earlier=["a-b"])))
    assert games(made) == {"a-b", "c-d"}
    assert not made.pairs[0].rematch


def test_the_one_alone_at_the_bottom_of_seventeen_has_the_bye():
    entrants = (*(Player(f"P{n}", 3) for n in range(16)), Player("last", 0))
    assert byes(entrants) == {("last", "lowest_ranked")}


def test_bye_passes_over_a_player_who_has_had_one():
    entrants = players(ann=6, bo=3, cy=3, di=3, ed=0, had_bye=["ed"], vp={"bo": 20, "cy": 18, "di": 9})
    assert byes(entrants) == {("di", "lowest_without_bye")}


@pytest.mark.parametrize("size", [3, 5, 17])
def test_byes_go_round_again_once_everyone_has_had_one(size):
    entrants = tuple(Player(f"P{n}", n, byes=2 if n == 0 else 1) for n in range(size))
    assert byes(entrants) == {("P1", "lowest_without_bye")}


def test_the_next_in_line_sits_out_to_avoid_a_rematch():
    assert byes(players(ann=6, bo=3, cy=0, met=["ann-bo"])) == {("bo", "avoids_rematch")}


def test_a_round_robin_finishes_without_a_rematch_even_if_that_takes_second_byes():
    entrants = players(a=3, b=3, c=3, d=3, e=0, had_bye=["a", "b", "c", "d"])
    for seed in range(20):
        rounds = [made for _, made in play(Random(seed), entrants, 5)]
        assert not any(pair.rematch for made in rounds for pair in made.pairs)


def test_a_level_field_is_paired_at_random():
    made = draw(Field("s", level(5)))
    assert [pair.reason for pair in made.pairs] == ["random", "random"]
    assert made.bye_reason == "random"


def test_an_odd_bracket_pulls_one_player_up():
    entrants = players(ann=6, bo=3, cy=3, di=3, ed=0, flo=0, met=["ann-bo", "ann-di"], vp={"bo": 1, "flo": 1})
    assert reasons(draw(Field("s", entrants))) == [
        ("ann", "cy", "pulled_up"),
        ("bo", "di", "same_points"),
        ("flo", "ed", "same_points"),
    ]


def test_leaders_who_have_met_are_both_paired_down():
    entrants = players(ann=4, bo=4, cy=1, di=1, met=["ann-bo", "ann-cy"], vp={"ann": 1})
    assert reasons(draw(Field("s", entrants))) == [
        ("ann", "di", "avoids_rematch"),
        ("bo", "cy", "avoids_rematch"),
    ]


def test_a_drop_past_the_next_bracket_is_not_called_pulling_up():
    entrants = players(ann=6, bo=3, cy=3, di=0, met=["ann-bo", "ann-cy"], vp={"bo": 1})
    assert reasons(draw(Field("s", entrants))) == [
        ("ann", "di", "avoids_rematch"),
        ("bo", "cy", "same_points"),
    ]


def test_a_field_too_tangled_for_its_size_is_refused():
    barred = tuple(("P0", f"P{n}") for n in range(1, 102))
    with pytest.raises(BadField, match="at most 100 others; here one has 101"):
        draw(Field("s", level(301), barred=barred))


def test_a_field_past_the_limit_is_refused():
    with pytest.raises(BadField, match="at most 50,000 players; this has 50,001"):
        draw(Field("s", level(50_001)))
