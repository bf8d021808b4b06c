"""Calling a judge: the player's button, the spectator's report and the judges' queue."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from hall.calls.forms import NoteForm, ReportForm
from hall.live.outbox import takes_outbox
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.web.decorators import player_page, public_page, staff_page
from hall.web.event_request import EventRequest
from rulepacks.language import gettext as _
from tableside.queries.calls import calls_of, open_calls
from tableside.services.calls import call_judge, claim_call, close_call, report_table, withdraw_call
from tournament.access import Duty
from tournament.queries.lookups import get_or_not_found

CLOSED_SHOWN = 20


@staff_page(Duty.DESK)
def queue(request: EventRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        closed = calls_of(request.event, request.by).exclude(closed_at=None).order_by("-closed_at")
        return {"calls": list(open_calls(request.event, request.by)), "closed": list(closed[:CLOSED_SHOWN])}

    return live_page(request, Watching.EVENT, "calls/calls.html", context)


@staff_page(Duty.JUDGE)
def answer(request: EventRequest, call_id: int) -> HttpResponse:
    event, call = request.event, get_or_not_found(calls_of(request.event, request.by), pk=call_id)
    if request.action == "claim":
        claim_call(event, call.pk, by=request.by)
        return request.redirect("answer_call", call.pk)
    form = NoteForm(request.data)
    if form.attempt(lambda: close_call(event, call.pk, form.cleaned_data["note"], by=request.by)):
        return request.redirect(
            "calls", message=_("The call from table {table} is closed.").format(table=call.game.table)
        )
    earlier = calls_of(event, request.by).filter(game=call.game).exclude(pk=call.pk)
    return request.render(
        "calls/call.html", call=call, form=form, closed=list(earlier.exclude(closed_at=None))
    )


@public_page
def report(request: EventRequest) -> HttpResponse:
    form = ReportForm(request.data)
    if form.attempt(lambda: report_table(request.event, **form.cleaned_data, by=request.by)):
        return request.redirect("pairings", message=_("Thank you. The judges have your report."))
    return request.render("calls/report.html", form=form)


@player_page(only_post=True)
@takes_outbox
def call(request: EventRequest, game_id: UUID) -> HttpResponse:
    service = withdraw_call if request.action == "withdraw" else call_judge
    service(request.event, game_id, by=request.by)
    return request.redirect("now")
