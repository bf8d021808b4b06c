"""What a correct draw is, said plainly and searched for slowly. Nothing here uses the engine's code."""

from itertools import combinations

import rustworkx


def every_draw(entrants):
    """Each way to pair them, as (pairs, whoever sits out)."""
    if len(entrants) % 2:
        for out in entrants:
            for pairs, _ in every_draw([player for player in entrants if player is not out]):
                yield pairs, out
    elif not entrants:
        yield [], None
    else:
        first, *rest = entrants
        for second in rest:
            for pairs, _ in every_draw([player for player in rest if player is not second]):
                yield [(first, second), *pairs], None


def as_players(field, made):
    """The engine's draw in the same form, having checked that it holds everyone once."""
    by_id = {player.id: player for player in field.players}
    pairs = [(by_id.pop(pair.a), by_id.pop(pair.b)) for pair in made.pairs]
    out = by_id.pop(made.bye) if made.bye else None
    assert not by_id
    return pairs, out


def is_barred(field, a, b):
    return (a.id, b.id) in field.barred or (b.id, a.id) in field.barred


def have_met(a, b):
    return a.id in b.opponents or b.id in a.opponents


def forbidden(field, pairs):
    return sum(is_barred(field, a, b) for a, b in pairs), sum(have_met(a, b) for a, b in pairs)


def turn(out):
    return (out.byes, out.points, out.tiebreaks) if out else ()


def drops(field, pairs):
    """For each score from the top: how many of its players are paired down, and how far, longest first."""
    scores = sorted({player.points for player in field.players}, reverse=True)
    falls = {score: [] for score in scores}
    for a, b in pairs:
        if a.points != b.points:
            falls[max(a.points, b.points)].append(abs(a.points - b.points))
    return [(len(falls[score]), sorted(falls[score], reverse=True)) for score in scores]


def preferences(field, pairs):
    return (
        sum(a.id in b.met_earlier for a, b in pairs),
        sum("club" in field.avoid and a.club is not None and a.club == b.club for a, b in pairs),
        sum("faction" in field.avoid and a.faction is not None and a.faction == b.faction for a, b in pairs),
    )


def faults(field, pairs, out):
    """The lower, the better the draw."""
    return forbidden(field, pairs), turn(out), drops(field, pairs), preferences(field, pairs)


def can_finish(entrants, played, rounds):
    """Whether so many more rounds can be played without a rematch or a second bye.

    ``played`` holds sets of ids: two for a game, one for a bye.
    """
    if not rounds:
        return True
    for pairs, out in every_draw(entrants):
        new = meetings(pairs, out)
        if not new & played and can_finish(entrants, played | new, rounds - 1):
            return True
    return False


def meetings(pairs, out):
    return {frozenset((a.id, b.id)) for a, b in pairs} | ({frozenset([out.id])} if out else set())


def cheapest_matching(entrants, cost):
    """The pairs of a minimum-cost matching of the whole graph; one player is left over in an odd field."""
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(entrants)
    graph.add_edges_from([(i, j, cost(a, b)) for (i, a), (j, b) in combinations(enumerate(entrants), 2)])
    ceiling = max(graph.edges()) + 1
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda own: ceiling - own)
    return [(entrants[i], entrants[j]) for i, j in matched]
