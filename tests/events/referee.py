"""The Kill Team rules once more, by brute force and from the API's JSON alone.

It imports nothing from Musterhall, so that a mistake there cannot be repeated here.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby


def matchings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in matchings([player for player in players[1:] if player != other]):
            yield [(players[0], other), *rest]


class Ledger:
    """One stage's results."""

    def __init__(self, lots):
        self.lots = lots
        self.points, self.vp, self.maxed, self.rounds, self.sat_out = (defaultdict(int) for _ in range(5))
        self.met, self.beat = defaultdict(list), defaultdict(set)

    def record(self, player, opponent, points, vp, maxed):
        """``opponent`` is None for a bye or a spare."""
        self.points[player] += points
        self.vp[player] += vp
        self.maxed[player] += maxed
        self.rounds[player] += 1
        if opponent is None:
            self.sat_out[player] += 1
        else:
            self.met[player].append(opponent)
            self.beat[player] |= {opponent} if points == 3 else set()

    def schedule(self, player):
        strengths = [Fraction(self.points[other], self.rounds[other]) for other in self.met[player]]
        return sum(strengths) / len(strengths) if strengths else 0

    def totals(self, player):
        return self.points[player], self.vp[player], self.maxed[player]

    def order(self, players):
        ranked = []
        for _, tied in groupby(sorted(players, key=self.totals, reverse=True), self.totals):
            tie = sorted(tied, key=lambda player: (self.schedule(player), self.lots[player]), reverse=True)
            while tie:
                beat_all = [player for player in tie if self.beat[player] >= set(tie) - {player}]
                if not beat_all:
                    break
                ranked.append(beat_all[0])
                tie.remove(beat_all[0])
            ranked += tie
        return ranked

    def rematches(self, pairs):
        return sum(b in self.met[a] for a, b in pairs)

    def crossings(self, pairs):
        """From the top bracket down: how many are paired below it, and how far below."""
        cost = []
        for bracket in sorted({self.points[player] for pair in pairs for player in pair}, reverse=True):
            scores = [sorted((self.points[a], self.points[b])) for a, b in pairs]
            drops = sorted((high - low for low, high in scores if low < high == bracket), reverse=True)
            cost.append((len(drops), drops))
        return cost

    def check_round(self, games, present, earlier=None):
        """Holds one pod's games to the best draw there is. ``earlier`` is the stage before, if any."""
        pairs = [(game["a"], game["b"]) for game in games if game["kind"] == "game"]
        out = [game["a"] for game in games if game["kind"] != "game"]
        assert sorted([player for pair in pairs for player in pair] + out) == sorted(present)
        assert len(out) == len(present) % 2
        assert self.rematches(pairs) == 0
        if out and any(self.rounds[player] for player in present):
            lowest_first = self.order(present)[::-1]
            in_line = sorted(lowest_first, key=lambda player: self.sat_out[player])
            others = ([other for other in present if other != player] for player in in_line)
            can_sit_out = (any(not self.rematches(m) for m in matchings(rest)) for rest in others)
            assert out == [next(player for player, can in zip(in_line, can_sit_out, strict=True) if can)]

        def cost(matching):
            return self.crossings(matching), earlier.rematches(matching) if earlier else 0

        fresh = [
            m for m in matchings([player for player in present if player not in out]) if not self.rematches(m)
        ]
        assert cost(pairs) == min(cost(matching) for matching in fresh)
