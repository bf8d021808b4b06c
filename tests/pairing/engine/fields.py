"""Fields for the engine's tests: named by hand, made up at random, or played round by round."""

from dataclasses import replace

from pairing.engine import Field, Player, draw


def players(*, met=(), had_bye=(), vp=None, clubs=None, factions=None, earlier=(), **points):
    """``players(ann=3, bo=0, met=["ann-bo"])``"""

    def rivals(name, games):
        sides = [game.split("-") for game in games]
        return tuple(b if a == name else a for a, b in sides if name in (a, b))

    return tuple(
        Player(
            name,
            score,
            tiebreaks=((vp or {}).get(name, 0),),
            opponents=rivals(name, met),
            byes=list(had_bye).count(name),
            club=(clubs or {}).get(name),
            faction=(factions or {}).get(name),
            met_earlier=rivals(name, earlier),
        )
        for name, score in points.items()
    )


def level(size):
    return tuple(Player(f"P{number}") for number in range(size))


def games(made):
    """The draw as ``{"ann-bo", ...}``, each game in alphabetical order."""
    return frozenset("-".join(sorted((pair.a, pair.b))) for pair in made.pairs)


def draws(field_players, times=25, **options):
    return [draw(Field(f"seed {number}", field_players, **options)) for number in range(times)]


def outcomes(field_players, times=25, **options):
    return {games(made) for made in draws(field_players, times, **options)}


def pick(rng, options):
    """By ``random()`` alone, so that a made-up field is the same in every version of Python."""
    return options[int(rng.random() * len(options))]


def made_up(rng, size, *, met, scores=4, extras=True):
    """A field in which any two have met with chance ``met``, however unlikely that is in a real event."""
    ids = [f"P{number}" for number in range(size)]
    everyone = [(a, b) for index, a in enumerate(ids) for b in ids[:index]]

    def rivals(chance):
        found = {name: [] for name in ids}
        for a, b in everyone:
            if rng.random() < chance:
                found[a].append(b)
                found[b].append(a)
        return found

    opponents, earlier = rivals(met), rivals(pick(rng, [0, min(0.2, 10 / size)]) if extras else 0)
    entrants = tuple(
        Player(
            name,
            pick(rng, range(scores)) * 1.5,
            (pick(rng, range(3)),),
            tuple(opponents[name]),
            pick(rng, [0, 0, 1, 2]),
            pick(rng, ["Ash", "Ash", "Elm", None]),
            pick(rng, ["Orks", "Necrons", None]),
            tuple(earlier[name]),
        )
        for name in ids
    )
    if not extras:
        return Field(str(rng.random()), entrants)
    avoid = pick(rng, [(), ("club",), ("faction",), ("faction", "club")])
    barred = tuple(pick(rng, everyone) for _ in range(pick(rng, [0, 0, 3])))
    return Field(str(rng.random()), entrants, avoid=avoid, barred=barred)


def after(field, made, rng):
    """The field for the next round, once this draw has been played."""
    changed = {player.id: player for player in field.players}
    for pair in made.pairs:
        scores = pick(rng, [(3, 0)] * 5 + [(0, 3)] * 4 + [(1, 1)])
        for name, other, score in ((pair.a, pair.b, scores[0]), (pair.b, pair.a, scores[1])):
            player = changed[name]
            changed[name] = replace(
                player, points=player.points + score, opponents=(*player.opponents, other)
            )
    if made.bye:
        player = changed[made.bye]
        changed[made.bye] = replace(player, points=player.points + 3, byes=player.byes + 1)
    left = max(0, field.rounds_left - 1)
    return replace(field, seed=f"{field.seed}+", players=tuple(changed.values()), rounds_left=left)


def play(rng, entrants, rounds, **options):
    """Each round's field and draw."""
    field = Field(str(rng.random()), entrants, rounds_left=rounds - 1, **options)
    for _ in range(rounds):
        made = draw(field)
        yield field, made
        field = after(field, made, rng)
