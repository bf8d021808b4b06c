"""A match on its players' phones: the captains' pairing, agreed boards, and a team-mate's sheet."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.outbox import request_id, takes_outbox
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.live.withdrawn_games import leaves_withdrawn_game
from hall.matches.forms import BoardsForm
from hall.matches.views import match_context
from hall.results.forms import SheetForm
from hall.results.player_views import sheet_context
from hall.results.presenters import summarise
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from tableside.queries.line_ups import visible_line_up
from tableside.queries.tables import table_of
from tableside.services.agreed_boards import enter_boards
from tableside.services.line_ups import captains_side, make_pick, unseal_pick
from tournament.errors import Forbidden, Invalid, NotFound
from tournament.models import Match
from tournament.queries.captains import player_acted_for
from tournament.services.deputies import name_deputy
from tournament.services.sheets import send_sheet


@player_page()
@takes_outbox
def my_match(request: EventRequest, match_id: UUID) -> HttpResponse:
    if request.is_post:
        _act(request, match_id)
        return request.redirect("my_match", match_id)
    try:
        line_up = visible_line_up(request.event, match_id, request.by)
    except NotFound:
        stored = Match.with_void.filter(pk=match_id)  # or else a backup from before it has been restored
        if stored.exclude(is_void=True, round__pod__stage__event=request.event).exists():
            raise
        return request.redirect("now")
    if line_up.side_of(request.by) is None:
        return request.redirect("match", match_id)
    return live_page(
        request, Watching.ENTRY, "matches/my_match.html", lambda: match_context(line_up, request.by)
    )


def _act(request: EventRequest, match_id: UUID) -> None:
    event, by, posted = request.event, request.by, request.http.POST
    match request.action:
        case "pick":
            make_pick(event, match_id, posted.getlist("pick"), by=by, turn=posted.get("turn", ""))
        case "unseal":
            unseal_pick(event, match_id, by=by, turn=posted.get("turn", ""))
        case "confirm":
            pairs = [pair.split() for pair in posted.getlist("pair")]
            enter_boards(event, match_id, pairs, by=by, shown=request.numbers("proposal")[0])
        case "deputy" if request.entry.team_id:
            name_deputy(event, request.entry.team_id, posted.get("deputy"), by=by)
        case _:
            raise Invalid(_("That form was not complete. Reload the page and try again."))


@player_page()
@takes_outbox
def my_boards(request: EventRequest, match_id: UUID) -> HttpResponse:
    event, by = request.event, request.by
    line_up = visible_line_up(event, match_id, by)
    captains_side(line_up, by)
    if not (request.is_post or (line_up.is_open and line_up.is_up_to_captains)):
        return request.redirect("my_match", match_id)
    form = BoardsForm(line_up, request.data)
    if form.attempt(
        lambda: enter_boards(event, match_id, form.pairs, by=by, shown=form.cleaned_data["proposal"])
    ):
        return request.redirect("my_match", match_id)
    return request.render("matches/boards.html", match=line_up.match, form=form)


@player_page()
@takes_outbox
@leaves_withdrawn_game
def team_sheet(request: EventRequest, game_id: UUID) -> HttpResponse:
    """A captain sends a team-mate's sheet, or confirms their opponent's."""
    event, by = request.event, request.by
    game = table_of(event, game_id, by)
    if (mate := player_acted_for(by, game)) is None:
        raise Forbidden(
            _("Only the two players at this table, their captains or staff can fill in its sheet.")
        )
    if game.is_confirmed and not (request.is_post or request.is_from_script):
        return request.redirect("now")
    theirs = game.claim_against(mate)
    earlier = None if request.is_post else game.claim_by(mate) or theirs
    form = SheetForm(event.pack, game, request.data, start_from=earlier.sides if earlier else None)
    if form.attempt(lambda: send_sheet(event, game.id, form.sides(), by=by, request_id=request_id(request))):
        return request.redirect("now")
    context: dict[str, Any] = sheet_context(request, game, form) | {
        "columns": form.columns(first=mate),
        "theirs": theirs and summarise(event.pack, game, theirs, first=mate),
    }
    if request.is_post:
        return request.render("matches/team_sheet.html", **context)
    return live_page(request, Watching.ENTRY, "matches/team_sheet.html", lambda: context)
