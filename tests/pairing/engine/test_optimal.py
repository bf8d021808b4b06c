"""The engine against slow searches, on fields made up from fixed seeds."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from pairing.engine import Field, Player, draw
from tests.pairing.engine import reference
from tests.pairing.engine.fields import level, made_up, pick, play


@pytest.mark.parametrize("size", range(2, 13))
def test_small_draws_equal_brute_force(size):
    rng = Random(size)
    for _ in range(100 if size <= 8 else 25 if size <= 10 else 6):
        field = made_up(rng, size, met=pick(rng, [0.1, 0.3, 0.5, 0.8]), scores=pick(rng, [1, 3, 5, 20]))
        pairs, out = reference.as_players(field, draw(field))

        judged = [(reference.faults(field, *each), each[1]) for each in reference.every_draw(field.players)]
        faults = reference.faults(field, pairs, out)
        assert faults[:2] == min(other[:2] for other, _ in judged)
        # Among full ties the bye goes by lot, so the rest is judged with the bye as it fell.
        assert faults == min(other for other, other_out in judged if other_out is out)


@pytest.mark.parametrize(("size", "fields"), [(17, 40), (18, 40), (25, 20), (40, 15), (101, 4), (300, 2)])
def test_large_draws_have_as_few_rematches_as_whole_graph_matching(size, fields):
    rng = Random(size)
    counts = []
    for number in range(fields):
        field = made_up(rng, size, met=1 - [2, 5, 10][number % 3] / size)
        pairs, _ = reference.as_players(field, draw(field))

        def cost(a, b, field=field):
            return size * reference.is_barred(field, a, b) + reference.have_met(a, b)

        counts.append(reference.forbidden(field, pairs))
        assert counts[-1] == reference.forbidden(field, reference.cheapest_matching(field.players, cost))
    assert any(rematches for _, rematches in counts)


def test_the_bye_in_a_large_field_is_the_first_in_line_who_leaves_the_fewest_rematches():
    rng = Random(1)
    passed_over = 0
    for _ in range(25):
        field = made_up(rng, 19, met=0.85, extras=False)
        pairs, out = reference.as_players(field, draw(field))

        def with_bye_for(player, field=field):
            others = [other for other in field.players if other is not player]
            best = reference.cheapest_matching(others, lambda a, b: int(reference.have_met(a, b)))
            return reference.forbidden(field, best), reference.turn(player)

        assert (reference.forbidden(field, pairs), reference.turn(out)) == min(
            map(with_bye_for, field.players)
        )
        passed_over += reference.turn(out) > min(map(reference.turn, field.players))
    assert passed_over


def stand_in_cost(field, pairs):
    """Prices any pair among those drawn: bars, rematches, gap squared, gap by height, then preferences."""
    height = {score: n for n, score in enumerate(sorted({p.points for pair in pairs for p in pair}))}

    def cost(a, b):
        lower, upper = sorted((height[a.points], height[b.points]))
        gap, pair = upper - lower, [(a, b)]
        total = 0
        for digit in (
            *reference.forbidden(field, pair),
            gap**2,
            gap * upper,
            *reference.preferences(field, pair),
        ):
            total = total * 100_000 + digit
        return total

    return cost


def assert_as_cheap_as_whole_graph_matching(field):
    pairs, _ = reference.as_players(field, draw(field))
    cost = stand_in_cost(field, pairs)
    best = reference.cheapest_matching([player for pair in pairs for player in pair], cost)
    assert sum(cost(*pair) for pair in pairs) == sum(cost(*pair) for pair in best)


@pytest.mark.parametrize(("size", "fields"), [(17, 60), (20, 60), (33, 30), (64, 10)])
def test_large_draws_cross_brackets_and_clash_as_little_as_whole_graph_matching(size, fields):
    rng = Random(size)
    for _ in range(fields):
        met, scores = pick(rng, [0, 0.1, 0.3, 0.6]), pick(rng, [1, 3, 8, 25])
        assert_as_cheap_as_whole_graph_matching(made_up(rng, size, met=met, scores=scores))


@pytest.mark.parametrize("scores", [30, 200])
def test_a_field_too_large_to_match_whole_is_drawn_as_well_as_if_it_were(scores):
    field = made_up(Random(scores), 330, met=0.1, scores=scores)
    leaders = (Player("X", 999, opponents=("Y",)), Player("Y", 999))
    assert_as_cheap_as_whole_graph_matching(replace(field, players=field.players + leaders))


def test_a_large_field_whose_neighbours_have_all_met_gets_no_rematch():
    ladder = tuple(
        Player(str(n), n, opponents=tuple(str(n - gap) for gap in range(1, 9))) for n in range(602)
    )
    field = Field("ladder", ladder)
    pairs, _ = reference.as_players(field, draw(field))
    assert reference.forbidden(field, pairs) == (0, 0)


@pytest.mark.parametrize(("share", "clashes"), [(0.4, 0), (0.5, 0), (0.6, 100), (0.9, 400)])
def test_one_club_meets_itself_only_as_often_as_its_numbers_force(share, clashes):
    entrants = tuple(Player(str(n), club="Ash" if n < share * 1000 else None) for n in range(1000))
    field = Field("clubs", entrants, avoid=("club",))
    pairs, _ = reference.as_players(field, draw(field))
    assert reference.preferences(field, pairs) == (0, clashes, 0)


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8])
def test_looking_ahead_gives_the_best_draw_from_which_the_event_can_finish(size):
    rng = Random(size)
    yielded = 0
    for _ in range(12):
        rounds = size - 1 + size % 2 - pick(rng, [0, 0, 1])
        for field, made in play(rng, level(size), rounds):
            if size > 6 and field.rounds_left > 3:
                continue  # too slow to search, and too early for a dead end
            played = {frozenset([p.id]) for p in field.players if p.byes}
            played |= {
                frozenset((a.id, b.id)) for a, b in combinations(field.players, 2) if a.id in b.opponents
            }
            pairs, out = reference.as_players(field, made)
            faults = reference.faults(field, pairs, out)

            def finishes(pairs, out, field=field, played=played):
                return reference.can_finish(
                    field.players, played | reference.meetings(pairs, out), field.rounds_left
                )

            assert finishes(pairs, out)
            for other in reference.every_draw(field.players):
                compared = 4 if other[1] is out else 2
                if reference.faults(field, *other)[:compared] < faults[:compared]:
                    assert not finishes(*other)
                    yielded += 1
    assert yielded or size == 4  # four players cannot run into a dead end


@pytest.mark.parametrize("size", range(4, 17))
def test_no_round_robin_runs_into_a_dead_end(size):
    rng = Random(size)
    for _ in range(40 if size <= 10 else 4):
        made = [made for _, made in play(rng, level(size), size - 1 + size % 2)]
        met = {frozenset((pair.a, pair.b)) for round_ in made for pair in round_.pairs}
        assert len(met) == size * (size - 1) // 2


def test_any_number_of_rounds_left_still_gives_a_draw_with_the_fewest_rematches():
    rng = Random(3)
    for size in (13, 15, 16):
        for met in (0, 0.3, 0.6, 0.8):
            field = made_up(rng, size, met=met)
            without, _ = reference.as_players(field, draw(field))
            looking, _ = reference.as_players(field, draw(replace(field, rounds_left=10**12)))
            assert reference.forbidden(field, looking) == reference.forbidden(field, without)


def test_a_search_that_runs_out_of_steps_settles_for_the_best_draw_of_this_round(monkeypatch):
    field = replace(made_up(Random(4), 16, met=0.4, scores=20, extras=False), rounds_left=4)
    for name in ("small.LOOKAHEAD_STEPS", "small.STEPS_FOR_ONE_QUESTION"):
        monkeypatch.setattr(f"pairing.engine.{name}", 1)
    hurried, plain = (reference.as_players(field, draw(replace(field, rounds_left=n))) for n in (4, 0))
    assert reference.faults(field, *hurried) == reference.faults(field, *plain)
