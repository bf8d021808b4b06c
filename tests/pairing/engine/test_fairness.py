"""Seeded chi-square tests: draws that are equally good are equally likely."""

from collections import Counter
from math import sqrt

from pairing.engine import Field, Player
from tests.pairing.engine import reference
from tests.pairing.engine.fields import draws, games, level, players


def assert_in_proportion(seen, shares):
    assert set(seen) == set(shares)
    scale = seen.total() / sum(shares.values())
    statistic = sum((seen[key] - share * scale) ** 2 / (share * scale) for key, share in shares.items())
    # The 99.9th percentile of chi-square, by Wilson and Hilferty's approximation.
    freedom = len(shares) - 1
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * sqrt(2 / (9 * freedom))) ** 3


def best_draws(entrants):
    field = Field("", entrants)
    judged = {
        frozenset("-".join(sorted((a.id, b.id))) for a, b in pairs): reference.faults(field, pairs, out)
        for pairs, out in reference.every_draw(entrants)
    }
    return [key for key, faults in judged.items() if faults == min(judged.values())]


def pulled_up(made):
    return next(pair.b for pair in made.pairs if pair.reason == "pulled_up")


# Nobody here is like anybody else, so a shortcut that is fair only by symmetry shows.
LOPSIDED = players(a=3, b=3, c=3, d=0, e=0, f=0, g=0, h=0, met=["a-d", "d-e", "d-f", "e-g", "b-c"])


def test_every_best_draw_of_a_small_field_is_equally_likely():
    seen = Counter(games(made) for made in draws(LOPSIDED, 2000))
    assert_in_proportion(seen, dict.fromkeys(best_draws(LOPSIDED), 1))


def test_draws_that_look_ahead_are_equally_likely():
    """After these two rounds a-d, b-e, c-f is a dead end, and the other three draws are not."""
    entrants = players(**dict.fromkeys("abcdef", 0), met=["a-b", "c-d", "e-f", "b-c", "d-e", "a-f"])
    finishing = set(best_draws(entrants)) - {frozenset({"a-d", "b-e", "c-f"})}
    seen = Counter(games(made) for made in draws(entrants, 1500, rounds_left=2))
    assert_in_proportion(seen, dict.fromkeys(finishing, 1))


def lopsided_games(made):
    return frozenset(game for game in games(made) if game[0].islower())


def test_every_best_draw_of_a_large_field_is_equally_likely():
    above = tuple(Player(f"P{n}", 9) for n in range(12))
    seen = Counter(lopsided_games(made) for made in draws(LOPSIDED + above, 1500))
    assert_in_proportion(seen, dict.fromkeys(best_draws(LOPSIDED), 1))


def test_draws_that_need_matching_are_equally_likely():
    """The two leaders have met, so no shuffle will do: the draw is repaired, matched and mixed."""
    leaders = (Player("X", 12, opponents=("Y",)), Player("Y", 12, opponents=("X",)))
    above = tuple(Player(f"P{n}", 9) for n in range(40))
    seen = Counter(lopsided_games(made) for made in draws(LOPSIDED + above + leaders, 300))
    assert_in_proportion(seen, dict.fromkeys(best_draws(LOPSIDED), 1))


def test_anyone_in_the_bracket_below_is_as_likely_to_be_pulled_up_whatever_their_tiebreaks():
    for size in (7, 21):
        below = tuple(Player(f"P{n}", 0, (n,)) for n in range(size))
        seen = Counter(pulled_up(made) for made in draws((Player("top", 3), *below), 1500))
        assert_in_proportion(seen, {player.id: 1 for player in below})


def test_who_is_pulled_up_is_fair_when_clubs_are_kept_apart():
    """With 11 of one club among 21, only one of them can go up; any of the 11 is as likely."""
    below = tuple(Player(f"P{n}", 0, (n,), club="Ash" if n < 11 else None) for n in range(21))
    seen = Counter(pulled_up(made) for made in draws((Player("top", 3), *below), 400, avoid=("club",)))
    assert_in_proportion(seen, {f"P{n}": 1 for n in range(11)})


def test_the_first_round_bye_is_as_likely_to_fall_on_anyone():
    for size in (7, 19):
        seen = Counter(made.bye for made in draws(level(size), 1000))
        assert_in_proportion(seen, {player.id: 1 for player in level(size)})


def test_a_club_preference_does_not_steer_the_lot_for_the_bye():
    entrants = players(a=0, b=0, c=0, d=0, e=0, clubs=dict.fromkeys("abc", "Ash"))
    seen = Counter(made.bye for made in draws(entrants, 500, avoid=("club",)))
    assert_in_proportion(seen, dict.fromkeys("abcde", 1))
