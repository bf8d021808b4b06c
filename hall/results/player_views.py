"""A player's result sheet: sending their own, and confirming their opponent's."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from hall.live.outbox import request_id, takes_outbox
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.live.withdrawn_games import leaves_withdrawn_game
from hall.results.forms import SheetForm
from hall.scorecards.presenters import score_page
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from rulepacks.language import gettext as _
from tableside.queries.cards import card_version, sheet_from_card
from tableside.queries.tables import table_of
from tournament.errors import Forbidden, Invalid
from tournament.queries.games import GameState
from tournament.services.sheets import confirm_sheet, send_sheet

COPY_KEPT_SECONDS = 12 * 3600


@player_page()
@takes_outbox
@leaves_withdrawn_game
def sheet(request: EventRequest, game_id: UUID) -> HttpResponse:
    event, by, entry = request.event, request.by, request.entry
    game = table_of(event, game_id, by)
    if entry not in game.players:
        sentence = _("This is the sheet of table {table}, and only its two players can fill it in.")
        raise Forbidden(sentence.format(table=game.table))
    if game.is_confirmed and not (request.is_post or request.is_from_script):
        return request.redirect("now")
    if request.is_post:
        form = SheetForm(event.pack, game, request.data, start_from=None)
        if form.attempt(
            lambda: send_sheet(event, game.id, form.sides(), by=by, request_id=request_id(request))
        ):
            return request.redirect("now")
        return request.render("results/sheet.html", **sheet_context(request, game, form))
    if "copy" in request.http.GET and "If-None-Match" not in request.http.headers:
        return _offline_copy(request, game)

    def context() -> dict[str, Any]:
        earlier = game.claim_by(entry) or game.claim_against(entry)
        kept = sheet_from_card(event, game, by)
        is_from_card = kept is not None and (earlier is None or "from_card" in request.http.GET)
        start_from = earlier.sides if earlier and not is_from_card else kept
        return sheet_context(request, game, SheetForm(event.pack, game, None, start_from=start_from)) | {
            "card_version": card_version(game.id),
            "is_from_card": is_from_card,
            "strays": _strays(request, game) if is_from_card else [],
        }

    return live_page(request, Watching.ENTRY, "results/sheet.html", context)


def sheet_context(request: EventRequest, game: GameState, form: SheetForm) -> dict[str, Any]:
    """The context of a sheet that owes nothing to a score card."""
    return {
        "game": game,
        "form": form,
        "columns": form.columns(first=request.entry),
        "is_copy": False,
        "is_from_card": False,
        "card_version": "",
        "strays": [],
    }


def _offline_copy(request: EventRequest, game: GameState) -> HttpResponse:
    """The sheet that sheet-copy.js keeps in the browser's cache.

    It is blank, since any figures would be old by the time it was opened. Its ETag matches no page, so it
    catches up with the game as soon as it can.
    """
    shown = sheet_context(request, game, SheetForm(request.event.pack, game, None, start_from=None))
    stream = request.url("stream", Watching.ENTRY)
    response = request.render("results/sheet.html", etag='""', stream=stream, **shown | {"is_copy": True})
    response["Cache-Control"] = f"private, max-age={COPY_KEPT_SECONDS}"
    return response


def _strays(request: EventRequest, game: GameState) -> list[str]:
    """Secondaries that were scored for this player on the other phone, though they never picked them."""
    return [
        name for column in score_page(request.event, game, request.by).secondaries for name in column.strays
    ]


@player_page(only_post=True)
@takes_outbox
def confirm(request: EventRequest, game_id: UUID) -> HttpResponse:
    try:
        seen = UUID(request.http.POST.get("sheet", ""))
    except ValueError:
        raise Invalid(_("That form was not complete. Reload the page and try again.")) from None
    confirm_sheet(request.event, game_id, seen, by=request.by)
    return request.redirect("now")
