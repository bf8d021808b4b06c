"""The judge's desk."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from hall.forms.rosters import RosterForm, RulingForm
from hall.pages.doors import staff_page
from hall.pages.visit import Visit
from hall.workflows.roster_table import roster_table
from rosters.queries import checked, judges_queue
from rosters.services import judging
from rosters.services.handing_in import hand_in_file
from rulepacks.words import count
from tournament.access import Duty


@staff_page(Duty.DESK)
def queue(visit: Visit) -> HttpResponse:
    waiting = judges_queue(visit.event)
    if waiting.waiting and "X-Live" not in visit.request.headers:
        return visit.go("judge", waiting.waiting[0].version.entry_id)
    return visit.live(visit.event.version, "staff/judge.html", lambda: {"queue": waiting})


@staff_page(Duty.DESK)
def judge(visit: Visit, entry_id: UUID) -> HttpResponse:
    event, entry = visit.event, visit.event.entries.get(pk=entry_id)
    latest, is_upload = entry.rosters.last(), visit.action == "upload"
    upload = RosterForm(*((visit.data, visit.request.FILES) if is_upload else ()))
    ruling = RulingForm(None if is_upload else visit.data, initial={"version": latest and latest.number})

    def rule() -> None:
        version, note = entry.rosters.get(number=ruling.cleaned_data["version"]), ruling.cleaned_data["note"]
        if visit.action == "return":
            judging.send_back(version, note, by=visit.by)
        else:
            judging.approve(version, by=visit.by, reason=note)

    if upload.attempt(lambda: hand_in_file(entry, *upload.content(), by=visit.by)):
        return visit.go("judge", entry.pk)
    if ruling.attempt(rule):
        return visit.go(
            "queue", saying=f"{'Returned to' if visit.action == 'return' else 'Approved:'} {entry}."
        )

    def context() -> dict[str, Any]:
        table = roster_table(checked(event, latest), with_findings=True) if latest else None
        return {
            "queue": judges_queue(event),
            "entry": entry,
            "table": table,
            "ruling": ruling,
            "upload": upload,
        }

    return visit.live(event.version, "staff/judge.html", context)


@staff_page(Duty.JUDGE, only_post=True)
def approve_clean(visit: Visit) -> HttpResponse:
    approved = judging.approve_clean(visit.event, set(visit.numbers("version")), by=visit.by)
    return visit.go("queue", saying=f"Approved {count(approved, 'roster')}.")
