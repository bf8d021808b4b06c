from itertools import permutations
from random import Random

import pytest

from pairing.engine import TooFewTables, seat


def pairs(count):
    return [(f"a{n}", f"b{n}") for n in range(count)]


def repeats(games, tables, had):
    return sum(
        any(table in had.get(name, ()) for name in game) for game, table in zip(games, tables, strict=True)
    )


def test_repeats_are_as_few_as_brute_force_finds():
    rng = Random(1)
    for case in range(300):
        games = pairs(rng.randint(1, 5))
        tables = list(range(1, len(games) + rng.randint(1, 2)))
        had = {name: rng.choices(tables, k=rng.randint(0, 3)) for game in games for name in game}

        seated = seat(games, tables, had=had, fixed={}, seed=str(case))

        assert len(set(seated) & set(tables)) == len(games)
        fewest = min(repeats(games, other, had) for other in permutations(tables, len(games)))
        assert repeats(games, seated, had) == fewest


def test_five_thousand_tables_are_filled_without_a_repeat():
    games, tables, had = pairs(5000), range(1, 5001), {}
    for number in range(4):
        seated = seat(games, tables, had=had, fixed={}, seed="the same each round")
        assert sorted(seated) == list(tables)
        assert repeats(games, seated, had) == 0, number
        for (name, _), table in zip(games, seated, strict=True):
            had.setdefault(name, []).append(table)


def test_the_leader_does_not_sit_at_one_table_all_day():
    had = {"a0": []}
    for number in range(4):
        had["a0"].append(seat(pairs(4), [1, 2, 3, 4], had=had, fixed={}, seed=str(number))[0])
    assert sorted(had["a0"]) == [1, 2, 3, 4]


def test_a_player_who_cannot_move_about_keeps_one_table():
    assert seat(pairs(2), [1], had={"b1": [7]}, fixed={"b1": 7}, seed="s") == [1, 7]


def test_when_two_players_with_fixed_tables_meet_the_other_table_stays_empty():
    assert seat(pairs(2), [3], had={}, fixed={"a0": 2, "b0": 1}, seed="s") == [2, 3]


def test_a_table_fixed_for_two_players_is_given_only_once():
    assert seat(pairs(2), [1], had={}, fixed={"a0": 7, "a1": 7}, seed="s") == [7, 1]


def test_a_higher_table_is_used_only_to_save_a_repeat():
    for seed in "abcdef":
        assert seat(pairs(2), [9, 1, 2], had={"a0": [1]}, fixed={}, seed=seed) == [2, 1]
        assert seat(pairs(2), [9, 1, 2], had={"a0": [1, 2]}, fixed={}, seed=seed)[0] == 9


def test_top_games_can_go_on_the_lowest_tables():
    seated = seat(pairs(3), [8, 3, 5], had={"a0": [3]}, fixed={"a1": 1}, seed="s", top_first=True)
    assert seated == [3, 1, 5]


def test_too_few_tables_are_refused():
    with pytest.raises(TooFewTables, match="3 needed, 2 free"):
        seat(pairs(3), [1, 2], had={}, fixed={}, seed="s")
