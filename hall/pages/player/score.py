from typing import Any
from uuid import UUID

from django.http import HttpResponse

from hall.pages.doors import player_page
from hall.pages.player.outbox import request_id, takes_outbox
from hall.pages.visit import Visit
from hall.workflows.score_page import score_page
from tableside.queries.cards import card_version
from tableside.queries.tables import side_of, table_of
from tableside.services import scoring


@player_page()
@takes_outbox
def score(visit: Visit, game_id: UUID) -> HttpResponse:
    event, by = visit.event, visit.by
    if visit.is_post:
        if visit.action == "undo":
            scoring.undo(event, game_id, visit.numbers("mark")[0], by=by)
        else:
            place, value = visit.request.POST.get("place", ""), visit.numbers("value")[0]
            was = visit.numbers("was")[0] if "was" in visit.request.POST else None
            scoring.mark(event, game_id, place, value, by=by, request_id=request_id(visit), was=was)
        return visit.go("score", game_id)

    def context() -> dict[str, Any]:
        game = table_of(event, game_id, by)
        side_of(by, game)
        is_open = event.pack.scores_live and not game.is_confirmed
        card = score_page(event, game, by) if is_open else None
        return {"game": game, "score": card, "their_sheet": game.claim_against(visit.entry)}

    return visit.live(f"{visit.entry.version}.{card_version(game_id)}", "player/score.html", context)


@player_page(only_post=True)
@takes_outbox
def roll(visit: Visit, game_id: UUID) -> HttpResponse:
    scoring.roll_secondaries(visit.event, game_id, by=visit.by)
    return visit.go("now")
