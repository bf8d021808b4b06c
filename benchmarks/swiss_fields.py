"""Made-up events to time the pairing engine on."""

from dataclasses import replace
from random import Random

from pairing.engine import Field, Player, draw

ROUNDS_PLAYED = 4
DRAWN_GAMES = 0.05
OTHER_CLUBS = 20


def fifth_round(size: int, seed: int, *, one_club: float = 0) -> Field:
    """The field after four rounds. ``one_club`` puts that share in one club, and keeps clubs apart."""
    rng = Random(seed)
    clubs = ["Big" if n < one_club * size else f"Club {rng.randrange(OTHER_CLUBS)}" for n in range(size)]
    players = {f"P{n}": Player(f"P{n}", club=club) for n, club in enumerate(clubs)}
    for number in range(ROUNDS_PLAYED):
        for pair in draw(Field(f"{seed}/{number}", tuple(players.values()))).pairs:
            points = (1, 1) if rng.random() < DRAWN_GAMES else rng.choice([(3, 0), (0, 3)])
            for name, opponent, earned in zip((pair.a, pair.b), (pair.b, pair.a), points, strict=True):
                player = players[name]
                players[name] = replace(
                    player,
                    points=player.points + earned,
                    tiebreaks=(sum(player.tiebreaks) + rng.randrange(21),),
                    opponents=(*player.opponents, opponent),
                )
    return Field(str(seed), tuple(players.values()), avoid=("club",) if one_club else ())
