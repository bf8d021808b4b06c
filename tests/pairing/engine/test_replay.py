"""Published draws must replay for ever. If a test here fails, the change needs a new algorithm number."""

import json
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from pairing.engine import Field, draw, seat
from tests.pairing.engine.fields import level, made_up, play


def fingerprint(made):
    listed = [[[[pair.a, pair.b, pair.reason] for pair in each.pairs], each.bye] for each in made]
    return sha256(json.dumps(listed).encode()).hexdigest()[:16]


def test_a_first_round():
    made = draw(Field("musterhall", level(7), algorithm=1))
    assert ([(pair.a, pair.b) for pair in made.pairs], made.bye) == (
        [("P3", "P1"), ("P5", "P2"), ("P6", "P0")],
        "P4",
    )


@pytest.mark.parametrize(
    ("size", "rounds", "expected"),
    [
        (6, 5, "2ffad48d8732190d"),
        (9, 9, "ca3cce4efc5b2572"),
        (16, 15, "635d0c2c2d7f5cac"),
        (17, 8, "9bd48d16569b3678"),
        (64, 6, "199496d2847ec258"),
        (1001, 7, "652c3fcae122c282"),
    ],
)
def test_whole_events(size, rounds, expected):
    assert fingerprint(made for _, made in play(Random(size), level(size), rounds, algorithm=1)) == expected


@pytest.mark.parametrize(
    ("size", "met", "scores", "expected"),
    [
        (15, 0.4, 4, "3ab2ca63bfc7cbc3"),
        (21, 0.85, 3, "fbfb5600cb19115a"),
        (80, 0.2, 30, "fcd6a1513932433a"),
        (401, 0.1, 150, "79583b334526c324"),
    ],
)
def test_tangled_fields_with_preferences_and_bars(size, met, scores, expected):
    rng = Random(size)
    fields = [
        replace(made_up(rng, size, met=met, scores=scores), rounds_left=6, algorithm=1) for _ in range(4)
    ]
    assert fingerprint(map(draw, fields)) == expected


def test_tables():
    games = [(f"a{n}", f"b{n}") for n in range(6)]
    had = {f"a{n}": [1, 2, 3] for n in range(3)}
    assert seat(games, range(1, 7), had=had, fixed={}, seed="musterhall") == [4, 6, 5, 3, 1, 2]


@pytest.mark.parametrize("size", [9, 60])
def test_the_order_in_which_players_are_listed_does_not_matter(size):
    field = made_up(Random(size), size, met=0.2)
    assert draw(replace(field, players=field.players[::-1])) == draw(field)
