"""A player's live score card, and rolling their secondaries."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.outbox import request_id, takes_outbox, tidy_id
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.live.withdrawn_games import leaves_withdrawn_game
from hall.scorecards.presenters import score_page
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from tableside.queries.tables import side_of, table_of
from tableside.services import scoring
from tableside.taps import Tap
from tournament.errors import Invalid
from tournament.queries.notices import announced_lately


@player_page()
@takes_outbox
@leaves_withdrawn_game
def score(request: EventRequest, game_id: UUID) -> HttpResponse:
    event, by = request.event, request.by
    if request.is_post:
        if request.action == "undo":
            scoring.undo(event, game_id, request.numbers("mark")[0], by=by)
        else:
            scoring.mark(event, game_id, _taps(request), by=by)
        return request.redirect("score", game_id)

    def context() -> dict[str, Any]:
        game = table_of(event, game_id, by)
        side_of(by, game)
        is_open = event.pack.scores_live and not game.is_confirmed
        card = score_page(event, game, by) if is_open else None
        return {
            "game": game,
            "score": card,
            "their_sheet": game.claim_against(request.entry),
            "announcement": announced_lately(event) if is_open else None,
        }

    return live_page(request, Watching.ENTRY, "scorecards/score.html", context)


def _taps(request: EventRequest) -> list[Tap]:
    """The outbox repeats a tap's fields for each one that it sends."""
    posted, values = request.http.POST, request.numbers("value")
    places = posted.getlist("place", [""])
    shown = request.numbers("was") if "was" in posted else [None] * len(values)
    ids = [tidy_id(sent) for sent in posted.getlist("id")] or [request_id(request)] * len(values)
    if not len(places) == len(values) == len(shown) == len(ids):
        raise Invalid(_("That form was not complete. Reload the page and try again."))
    return [Tap(*fields) for fields in zip(places, values, shown, ids, strict=True)]


@player_page(only_post=True)
@takes_outbox
def roll(request: EventRequest, game_id: UUID) -> HttpResponse:
    scoring.roll_secondaries(request.event, game_id, by=request.by)
    return request.redirect("now")
