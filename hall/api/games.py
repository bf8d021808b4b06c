from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.answers import GameAnswer
from hall.api.authentication import event_and_caller
from hall.api.bodies import Forfeit, NewSheet
from tournament.queries.games import load_game
from tournament.services.sheets import forfeit_game, send_sheet


@extend_schema(request=NewSheet, responses={200: GameAnswer, 201: GameAnswer})
@api_view(["POST"])
def sheets(request: Request, slug: str, game_id: UUID) -> Response:
    """A sheet from staff counts at once; a player's counts when the opponent sends the same."""
    event, by = event_and_caller(request, slug)
    body = NewSheet.read(request)
    added = send_sheet(event, game_id, body["sides"], by=by, request_id=body["request_id"] or "")
    return Response(GameAnswer(load_game(event, game_id)).data, 201 if added else 200)


@extend_schema(request=Forfeit, responses=GameAnswer)
@api_view(["POST"])
def forfeit(request: Request, slug: str, game_id: UUID) -> Response:
    event, by = event_and_caller(request, slug)
    forfeit_game(event, game_id, Forfeit.read(request)["entries"], by=by)
    return Response(GameAnswer(load_game(event, game_id)).data)
