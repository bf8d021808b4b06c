"""What the organiser or the stage decides: seeds, knockouts, grudge matches, awarded byes and swaps."""

import pytest

from pairing.engine import BadField, Draw, Field, Pair, bracket_order, draw
from tests.pairing.engine.fields import draws, games, level, players

FIVE = players(ann=12, bo=9, cy=6, di=3, ed=0, met=["ann-cy"])  # drawn as ann-bo, cy-di, with a bye for ed


def test_a_seeded_round_pairs_first_against_last_whoever_has_met():
    entrants = players(a=0, b=0, c=0, d=0, met=["a-d"])
    assert draw(Field("s", entrants, seeding=("d", "b", "c", "a"))) == Draw(
        (Pair("d", "a", "seeded", rematch=True), Pair("b", "c", "seeded"))
    )


def test_the_top_seed_of_an_odd_field_has_the_bye():
    made = draw(Field("s", FIVE, seeding=("ann", "bo", "cy", "di", "ed")))
    assert made == Draw((Pair("bo", "ed", "seeded"), Pair("cy", "di", "seeded")), "ann", "top_seed")


def test_knockout_slots_keep_the_best_seeds_apart_for_longest():
    assert bracket_order(1) == (1,)
    assert bracket_order(8) == (1, 8, 4, 5, 2, 7, 3, 6)
    seeds = bracket_order(64)
    while len(seeds) > 1:
        assert {a + b for a, b in zip(seeds[::2], seeds[1::2], strict=True)} == {len(seeds) + 1}
        seeds = tuple(map(min, seeds[::2], seeds[1::2]))


@pytest.mark.parametrize("size", [0, 6, -4])
def test_a_knockout_needs_a_power_of_two_of_slots(size):
    with pytest.raises(BadField, match=f"power of two of slots, not {size}"):
        bracket_order(size)


def test_knockout_neighbours_meet_and_a_player_beside_an_empty_slot_goes_through():
    made = draw(Field("s", FIVE, knockout=("ann", None, "ed", "di", None, None, None, "cy")))
    assert made == Draw((Pair("di", "ed", "knockout"),), awarded_byes=("ann", "cy"))


def test_grudge_matches_and_awarded_byes_are_taken_out_before_the_draw():
    for made in draws(level(8), fixed=(("P0", "P1"),), awarded_byes=("P2",), rounds_left=2):
        assert made.pairs[0] == Pair("P0", "P1", "grudge")
        assert made.awarded_byes == ("P2",)
        drawn = [made.bye, *(name for pair in made.pairs[1:] for name in (pair.a, pair.b))]
        assert sorted(drawn) == ["P3", "P4", "P5", "P6", "P7"]


def test_a_round_may_be_all_grudge_matches():
    assert games(draw(Field("s", level(2), fixed=(("P1", "P0"),)))) == {"P0-P1"}


def test_a_swap_marks_both_games_and_shows_a_rematch():
    assert draw(Field("s", FIVE, swaps=(("bo", "cy"),))) == Draw(
        (Pair("ann", "cy", "by_hand", rematch=True), Pair("bo", "di", "by_hand")), "ed", "lowest_ranked"
    )


def test_a_swap_can_hand_the_bye_to_someone_else():
    assert draw(Field("s", FIVE, swaps=(("ed", "ann"),))) == Draw(
        (Pair("bo", "ed", "by_hand"), Pair("cy", "di", "pulled_up")), "ann", "by_hand"
    )


def test_swaps_apply_in_order():
    made = draw(Field("s", FIVE, swaps=(("ed", "ann"), ("ann", "di"))))
    assert (games(made), made.bye) == ({"bo-ed", "ann-cy"}, "di")


@pytest.mark.parametrize("swaps", [(("ann", "bo"),), (("ann", "ed"), ("ed", "ann"))])
def test_swaps_that_change_nothing_leave_the_reasons_alone(swaps):
    assert draw(Field("s", FIVE, swaps=swaps)) == draw(Field("s", FIVE))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"swaps": (("ann", "zed"),)}, "swaps: 'zed' is not in this draw."),
        ({"swaps": (("ann", "ann"),)}, "swaps: 'ann' is named twice in one pair."),
        ({"fixed": (("ann", "zed"),)}, "fixed: 'zed' is not one of the players."),
        ({"fixed": (("ann", "bo"), ("cy", "ann"))}, "fixed: 'ann' is listed more than once."),
        ({"fixed": (("ann", "bo"),), "awarded_byes": ("bo",)}, "'bo' is listed more than once."),
        ({"seeding": ("ann", "bo", "cy", "di")}, "seeding: 'ed' has no seed."),
        ({"knockout": ("ann", "bo", "cy")}, "the slots must come in twos"),
        ({"knockout": ("ann", "bo"), "seeding": ("ann",)}, "either a seeding or knockout slots"),
    ],
)
def test_arrangements_that_make_no_sense_are_refused(options, message):
    with pytest.raises(BadField, match=message):
        draw(Field("s", FIVE, **options))
