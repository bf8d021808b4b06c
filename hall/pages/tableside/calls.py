"""The judges' queue, and a spectator's way into it."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.forms.calls import NoteForm, ReportForm
from hall.pages.doors import public_page, staff_page
from hall.pages.visit import Visit
from tableside.queries.calls import calls_of, open_calls
from tableside.services.calls import claim_call, close_call, report_table
from tournament.access import Duty

CLOSED_SHOWN = 20


@staff_page(Duty.DESK)
def queue(visit: Visit) -> HttpResponse:
    def context() -> dict[str, Any]:
        closed = calls_of(visit.event, visit.by).exclude(closed_at=None).order_by("-closed_at")
        return {"calls": open_calls(visit.event, visit.by), "closed": closed[:CLOSED_SHOWN]}

    return visit.live(visit.event.version, "staff/tableside/calls.html", context)


@staff_page(Duty.JUDGE)
def answer(visit: Visit, call_id: int) -> HttpResponse:
    event, call = visit.event, calls_of(visit.event, visit.by).get(pk=call_id)
    if visit.action == "claim":
        claim_call(event, call.pk, by=visit.by)
        return visit.go("answer_call", call.pk)
    form = NoteForm(visit.data)
    if form.attempt(lambda: close_call(event, call.pk, form.cleaned_data["note"], by=visit.by)):
        return visit.go(
            "calls", saying=_("The call from table {table} is closed.").format(table=call.game.table)
        )
    earlier = calls_of(event, visit.by).filter(game=call.game).exclude(pk=call.pk)
    return visit.show(
        "staff/tableside/call.html", call=call, form=form, closed=earlier.exclude(closed_at=None)
    )


@public_page
def report(visit: Visit) -> HttpResponse:
    form = ReportForm(visit.data)
    if form.attempt(lambda: report_table(visit.event, **form.cleaned_data, by=visit.by)):
        return visit.go("pairings", saying=_("Thank you. The judges have your report."))
    return visit.show("public/report.html", form=form)
