"""A match's public page, and its page for staff."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.matches.forms import BoardsForm
from hall.matches.presenters import pairing_view
from hall.matches.scoreboard import scoreboard
from hall.web.decorators import public_page, staff_page
from hall.web.event_request import EventRequest
from tableside.queries.line_ups import LineUpState, visible_line_up
from tableside.services.agreed_boards import enter_boards
from tableside.services.line_ups import step_back, why_no_step_back
from tournament.access import Actor, Duty
from tournament.errors import Invalid
from tournament.services.deputies import name_deputy


def match_context(line_up: LineUpState, by: Actor) -> dict[str, Any]:
    """What every page of a match shows. ``by`` is whose team comes first, and whose secret is shown."""
    return {
        "match": line_up.match,
        "score": scoreboard(line_up.match, by),
        "pairing": pairing_view(line_up, by) if line_up.is_open else None,
    }


@public_page
def match_page(request: EventRequest, match_id: UUID) -> HttpResponse:
    def context() -> dict[str, Any]:
        return match_context(visible_line_up(request.event, match_id, request.by), Actor())

    return live_page(request, Watching.EVENT, "matches/match.html", context)


@staff_page(Duty.DESK)
def staff_match(request: EventRequest, match_id: UUID) -> HttpResponse:
    event, by, posted = request.event, request.by, request.http.POST
    line_up = visible_line_up(event, match_id, by)
    if request.action == "back":
        step_back(event, match_id, by=by, shown=posted.get("progress", ""))
        return request.redirect("staff_match", match_id, message=_("The pairing is one step back."))
    if request.action == "deputy":
        teams = {str(team.pk): team for team in line_up.match.teams}
        if posted.get("team") not in teams:
            raise Invalid(_("That form was not complete. Reload the page and try again."))
        name_deputy(event, teams[posted["team"]].pk, posted.get("deputy"), by=by)
        return request.redirect("staff_match", match_id, message=_("Saved."))
    form = BoardsForm(line_up, request.data)
    if form.attempt(lambda: enter_boards(event, match_id, form.pairs, by=by)):
        return request.redirect("staff_match", match_id, message=_("The boards are set."))
    context: dict[str, Any] = match_context(line_up, by) | {
        "form": form,
        "progress": line_up.progress,
        "can_step_back": not (why_no_step_back(line_up) or event.is_finished),
    }
    if request.is_post:
        return request.render("matches/staff_match.html", **context)
    return live_page(request, Watching.EVENT, "matches/staff_match.html", lambda: context)
