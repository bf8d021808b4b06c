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
        points = [player.points for player in self.players]
        self._brackets = [list(places) for _, places in groupby(range(len(points)), key=points.__getitem__)]

    def brackets(self, *, without: int | None = None) -> list[list[int]]:
        """The players on each score, from the top."""
        if without is None:
            return self._brackets
        left = ([place for place in bracket if place != without] for bracket in self._brackets)
        return [bracket for bracket in left if bracket]

    def bye_queue(self) -> list[int]:
        """Everyone in their turn to sit out: fewest byes first, then from the bottom up."""
        return sorted(range(len(self.players)), key=lambda place: (self.players[place].byes, -place))

    def fewest_byes(self) -> list[int]:
        fewest = min(player.byes for player in self.players)
        return [place for place, player in enumerate(self.players) if player.byes == fewest]
