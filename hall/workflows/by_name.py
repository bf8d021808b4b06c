"""The latest pairings as a list of players, which is how people look for their table."""

from dataclasses import dataclass

from rulepacks.words import unaccented
from tournament.models import Entry
from tournament.queries.games import GameView, by_table
from tournament.queries.play import Play


@dataclass(frozen=True)
class Place:
    entry: Entry
    game: GameView

    @property
    def opponent(self) -> Entry | None:
        return self.game.opponent_of(self.entry)


def latest_games(play: Play) -> list[GameView]:
    """By table. While any pod is playing, those that have finished their stage are left out."""
    pods = play.announced_stages[-1].shown_pods if play.announced_stages else []
    current = [pod for pod in pods if not pod.is_finished] or pods
    games = (game for pod in current if pod.latest for game in pod.latest.games if not game.is_missed)
    return by_table(games)


def by_name(games: list[GameView]) -> list[Place]:
    places = (Place(entry, game) for game in games for entry in game.players)
    return sorted(places, key=lambda place: (unaccented(place.entry.folded_name), place.entry.namesake))
