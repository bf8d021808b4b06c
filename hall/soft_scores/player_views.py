"""A player's page for marking their opponents and voting."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.outbox import takes_outbox
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.soft_scores.asked import asked_of
from hall.soft_scores.typed_marks import criterion_shown, received, typed_mark
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from tournament.errors import Conflict, Invalid
from tournament.models import Criterion
from tournament.queries.games import games_of
from tournament.queries.lookups import get_or_not_found
from tournament.services.soft_marks import candidates, mark_opponent, vote


@player_page()
@takes_outbox
def my_marks(request: EventRequest) -> HttpResponse:
    event, entry = request.event, request.entry
    if request.is_post:
        criterion = criterion_shown(request, request.numbers("criterion")[0])
        (_vote if criterion.is_vote else _mark)(request, criterion)
        return received(request)

    def context() -> dict[str, Any]:
        asked = asked_of(event, entry, games_of(event, entry))
        votes = [(each, list(candidates(each.criterion, entry))) for each in asked.votes] if asked else []
        return {"marks": asked.marks if asked else [], "votes": votes}

    return live_page(request, Watching.ENTRY, "soft_scores/my_marks.html", context)


def _mark(request: EventRequest, criterion: Criterion) -> None:
    games = {str(game.id): game for game in games_of(request.event, request.entry)}
    game = games.get(request.http.POST.get("game", ""))
    if not (game and (opponent := game.opponent_of(request.entry))):
        raise Conflict(_("That game no longer counts, so it needs no mark."))
    if (value := typed_mark(request, "value", label=criterion.name, most=criterion.most)) is None:
        raise Invalid(_("Choose a mark."))
    mark_opponent(opponent, criterion.pk, game.id, value, by=request.by)


def _vote(request: EventRequest, criterion: Criterion) -> None:
    sent = {worth: request.http.POST.get(f"pick-{worth}") for worth in range(1, criterion.most + 1)}
    picks = {worth: get_or_not_found(request.event.entries, pk=pk).pk for worth, pk in sent.items() if pk}
    vote(request.event, criterion.pk, picks, by=request.by)
