"""The roster editor, which a player and the desk both use."""

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

from hall.forms.roster_editor import EditorForm
from hall.pages.visit import Visit
from rosters.queries import Checker
from rosters.readers import Roster
from rosters.services.handing_in import hand_in_roster
from tournament.models import Entry


def edit_roster(visit: Visit, entry: Entry, *, back: str) -> HttpResponse:
    checker, version = Checker(visit.event), entry.rosters.last()
    as_read = (
        checker.of(version).report.roster if version and version.roster else Roster((), faction=entry.faction)
    )
    form = EditorForm(visit.event.pack, visit.data, start_from=as_read)
    if visit.action == "check":
        return _findings_so_far(form, checker, entry)
    if form.attempt(lambda: hand_in_roster(entry, form.roster(), by=visit.by)):
        return HttpResponse(status=303, headers={"Location": back})
    return visit.show("roster_editor.html", form=form, entry=entry, version=version, back=back)


def _findings_so_far(form: EditorForm, checker: Checker, entry: Entry) -> HttpResponse:
    form.is_valid()
    roster, prefixes = form.roster(), form.unit_prefixes()
    report = checker.check(entry, roster)
    beside: dict[str, list[dict[str, str]]] = {}
    for finding in report.findings:
        for index in finding.units:
            beside.setdefault(prefixes[index], []).append({"level": finding.level, "title": finding.title})
    choices = checker.catalogue.choices(roster.faction or "") if checker.catalogue else ()
    context = {"report": report, "noun": form.offered.noun}
    return JsonResponse(
        {
            "findings": render_to_string("parts/editor_findings.html", context),
            "summary": render_to_string("parts/editor_summary.html", context),
            "beside": beside,
            "choices": [{"name": c.name, "points": c.points, "ticks": c.roles + c.marks} for c in choices],
        }
    )
