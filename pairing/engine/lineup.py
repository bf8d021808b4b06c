"""The players of a Swiss draw in order of place. The rest of the engine knows them by that number."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from pairing.engine.chance import Chance
from pairing.engine.clashes import Clashes
from pairing.engine.field import Field, Player


class Lineup:
    def __init__(self, players: Iterable[Player], field: Field, chance: Chance) -> None:
        # Sorting by id makes the order of the input irrelevant; the shuffle is the lot for full ties.
        self.players = chance.shuffled(sorted(players, key=attrgetter("id")))
        self.players.sort(key=attrgetter("tiebreaks"), reverse=True)
        self.players.sort(key=attrgetter("points"), reverse=True)
        self.clashes = Clashes(self.players, field)

    def brackets(self, *, without: int | None = None) -> list[list[int]]:
        """The players on each score, from the top."""
        points = [player.points for player in self.players]
        places = [place for place in range(len(points)) if place != without]
        return [list(bracket) for _, bracket in groupby(places, key=points.__getitem__)]

    def bye_queue(self) -> list[int]:
        """Everyone in their turn to sit out: fewest byes first, then from the bottom up."""
        return sorted(range(len(self.players)), key=lambda place: (self.players[place].byes, -place))

    def fewest_byes(self) -> list[int]:
        fewest = min(player.byes for player in self.players)
        return [place for place, player in enumerate(self.players) if player.byes == fewest]
