"""Who is at a table."""

from uuid import UUID

from rulepacks.language import gettext as _
from tournament.access import Actor, can_see_round
from tournament.errors import Forbidden, NotFound
from tournament.models import Event, Game, Seat
from tournament.queries.games import GameState, load_game


def table_of(event: Event, game_id: UUID, by: Actor) -> GameState:
    """A game between two players, whose round this person may know of."""
    game = load_game(event, game_id)
    if game.b is None or not can_see_round(by, game.round):
        raise NotFound(Game)
    return game


def side_of(by: Actor, game: GameState) -> int:
    if by.entry is None or by.entry not in game.players:
        raise Forbidden(_("Only the two players at table {table} can do that.").format(table=game.table))
    return game.players.index(by.entry)


def seat_at(game: GameState, side: int) -> Seat:
    return Seat.objects.get(game_id=game.id, side=side)


def is_neutral_judge(by: Actor, game: GameState) -> bool:
    return by.is_judge and not by.among(game.players)
