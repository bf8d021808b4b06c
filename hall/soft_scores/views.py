"""The staff's page of soft scores, and the rankings."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.soft_scores.words import criterion_in_words, rankings_in_words
from hall.web.decorators import public_page, staff_page
from hall.web.event_request import EventRequest
from tournament.access import Duty
from tournament.queries.event_state import load_event_state
from tournament.queries.soft_marks import Marks, can_see_marks
from tournament.queries.soft_rankings import can_see_rankings, rankings_shown, require_sight_of_rankings
from tournament.services.soft_marks import leave_out


@staff_page(Duty.DESK)
def soft_scores(request: EventRequest) -> HttpResponse:
    event, by = request.event, request.by
    if request.action in ("leave_out", "count"):
        is_left_out = request.action == "leave_out"
        leave_out(event, request.numbers("id")[0], is_left_out=is_left_out, by=by)
        done = _("It no longer counts.") if is_left_out else _("It counts again.")
        return request.redirect("soft_scores", message=done)

    def context() -> dict[str, Any]:
        marks = Marks(load_event_state(event))
        missing = {each.criterion: each.players for each in marks.missing(by)}
        return {
            "criteria": [(each, criterion_in_words(each), missing.get(each, [])) for each in marks.given],
            "has_judging": any(criterion.is_from_staff for criterion in marks.given),
            "takes_paper": can_see_marks(by, event)
            and event.has_started
            and not (event.is_finished or event.is_in_ceremony)
            and not all(criterion.is_from_staff for criterion in marks.given),
            "far": marks.far() if can_see_marks(by, event) else None,
            "shows_rankings": can_see_rankings(by, event) and event.rankings.exists(),
        }

    return live_page(request, Watching.EVENT, "soft_scores/soft_scores.html", context)


@public_page
def rankings(request: EventRequest) -> HttpResponse:
    require_sight_of_rankings(request.by, request.event)

    def context() -> dict[str, Any]:
        tables = rankings_shown(load_event_state(request.event), request.by)
        chosen = [table for table in tables if str(table.ranking.pk) == request.http.GET.get("show")]
        table = next(iter(chosen or tables), None)
        return {
            "tables": tables,
            "table": table,
            "page": request.page_of(table.rows if table else []),
            "words": rankings_in_words(request.event),
        }

    return live_page(request, Watching.EVENT, "soft_scores/rankings.html", context)
