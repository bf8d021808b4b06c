"""A knockout's tree. Each player's path through it is fixed by their seed."""

from dataclasses import dataclass

from pairing.engine import bracket_order
from tournament.models import Entry
from tournament.queries.games import GameView
from tournament.queries.play import PodView


@dataclass(frozen=True)
class Slot:
    entry: Entry | None
    seed: int | None
    vp: int | None
    has_won: bool


@dataclass(frozen=True)
class Tie:
    slots: tuple[Slot, Slot]
    game: GameView | None


def slots_for_next_round(pod: PodView) -> list[Entry | None]:
    return _slots(pod, pod.next_number, pod.to_draw)


def knockout_tree(pod: PodView) -> list[list[Tie]]:
    """Every round's ties, with winners moved on as soon as their result is confirmed."""
    tree, standing = [], pod.members
    for number in range(1, pod.pod.stage.round_count + 1):
        games = pod.published[number - 1].games if number <= len(pod.published) else []
        game_of = {entry: game for game in games for entry in game.players}
        slots = _slots(pod, number, list(game_of) or standing)
        ties = []
        for a, b in zip(slots[::2], slots[1::2], strict=True):
            game = next((game_of[entry] for entry in (a, b) if entry in game_of), None)
            ties.append(Tie((_slot(a, game, pod.seeds), _slot(b, game, pod.seeds)), game))
        tree.append(ties)
        standing = [game.winner for game in games if game.winner]
    return tree


def _slots(pod: PodView, number: int, entries: list[Entry]) -> list[Entry | None]:
    order = bracket_order(2**pod.pod.stage.round_count)
    start = {pod.members[seed - 1]: place for place, seed in enumerate(order) if seed <= len(pod.members)}
    slots: list[Entry | None] = [None] * (len(order) >> (number - 1))
    for entry in entries:
        slots[start[entry] >> (number - 1)] = entry
    return slots


def _slot(entry: Entry | None, game: GameView | None, seeds: dict[Entry, int]) -> Slot:
    if entry is None:
        return Slot(None, None, None, has_won=False)
    vp = game.outcome.vp[game.players.index(entry)] if game and game.b and game.outcome else None
    return Slot(entry, seeds[entry], vp, has_won=bool(game and game.winner == entry))
