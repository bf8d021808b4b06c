"""The judges' pages: the queue of rosters, and ruling on one."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from hall.live.pages import live_page
from hall.rosters.editor import edit_roster
from hall.rosters.forms import BarForm, RosterForm, RulingForm
from hall.rosters.presenters import roster_table
from hall.rosters.queue import queue_beside, sought
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from rosters.checks import compare
from rosters.models import RosterVersion
from rosters.queries.queue import progress_of, shown_queue
from rosters.queries.reports import Checker
from rosters.services import judging
from rosters.services.handing_in import hand_in_file
from rulepacks.language import gettext as _
from rulepacks.words import count
from tournament.access import Duty
from tournament.errors import Invalid
from tournament.models import Entry
from tournament.queries.lookups import get_or_not_found

_ANSWERS = {"in_order": True, "breach": False, "reopen_question": None}


@staff_page(Duty.DESK)
def queue(request: EventRequest) -> HttpResponse:
    """Opens the first roster that waits, or the first player that a search finds."""
    progress = progress_of(request.event)
    if not (request.is_from_script or "page" in request.http.GET):
        shown = shown_queue(request.event, progress)
        if request.search_term and (found := sought(request, shown)):
            query = urlencode({"q": request.http.GET["q"]})
            return redirect(f"{request.url('judge', found[0].entry_id)}?{query}")
        if not request.search_term and shown.waiting:
            return request.redirect("judge", shown.places[0].entry_id)
    return live_page(request, progress, "rosters/judge.html", lambda: queue_beside(request, progress, None))


@staff_page(Duty.DESK)
def judge(request: EventRequest, entry_id: UUID) -> HttpResponse:
    entry = get_or_not_found(request.event.people, pk=entry_id)
    is_upload = request.action == "upload"
    upload = RosterForm(*((request.data, request.http.FILES) if is_upload else ()))
    ruling = RulingForm(None if is_upload else request.data)

    def rule() -> None:
        version, note = (
            get_or_not_found(entry.rosters, number=ruling.cleaned_data["version"]),
            ruling.cleaned_data["note"],
        )
        if request.action == "return":
            judging.send_back(version, note, by=request.by, seen=ruling.cleaned_data["seen"])
        else:
            judging.approve(version, by=request.by, reason=note, seen=ruling.cleaned_data["seen"])

    if upload.attempt(
        lambda: hand_in_file(entry, *upload.content(), by=request.by, replaces=upload.replaces)
    ):
        return request.redirect("judge", entry.pk)
    if ruling.attempt(rule):
        news = (
            _("Returned to {player}.").format(player=entry)
            if request.action == "return"
            else _("Approved: {player}.").format(player=entry)
        )
        return request.redirect("queue", message=news)
    forms = {"ruling": ruling, "upload": upload, "is_approving": request.action == "approve"}
    progress = progress_of(request.event)
    return live_page(request, progress, "rosters/judge.html", lambda: _desk(request, progress, entry) | forms)


def _desk(request: EventRequest, progress: str, entry: Entry) -> dict[str, Any]:
    context = queue_beside(request, progress, entry) | {"table": None, "changes": None}
    checker, versions = Checker(request.event), list(entry.rosters.select_related("judged_by"))
    if not versions:
        return context
    latest, older = checker.of(versions[-1]), [version for version in versions[:-1] if version.roster]
    context["table"] = roster_table(latest, with_findings=True)
    could_be_priced = (
        request.by.is_organiser and versions[-1].roster and request.event.pack.roster.catalogues_at
    )
    context["lacks_catalogue"] = could_be_priced and not checker.pins
    if older and versions[-1].roster:
        earlier = next((v for v in older if str(v.number) == request.http.GET.get("since")), older[-1])
        changes = compare(checker.of(earlier).report.roster, latest.report.roster)
        context |= {"older": older, "earlier": earlier, "changes": changes}
    return context


@staff_page(Duty.JUDGE, only_post=True)
def approve_clean(request: EventRequest) -> HttpResponse:
    shown, coverages = set(request.numbers("version")), request.http.POST.getlist("coverage")
    approved = judging.approve_clean(request.event, shown, by=request.by, coverages=coverages)
    if approved == len(shown):
        news = _("Approved {rosters}.")
    else:
        news = _("Approved {rosters} of {shown}. The rest had been judged or changed meanwhile.")
    return request.redirect("queue", message=news.format(rosters=count(approved, "roster"), shown=len(shown)))


def _version(request: EventRequest, entry_id: UUID, number: int) -> RosterVersion:
    return get_or_not_found(get_or_not_found(request.event.people, pk=entry_id).rosters, number=number)


@staff_page(Duty.JUDGE, only_post=True)
def answer(request: EventRequest, entry_id: UUID, number: int) -> HttpResponse:
    version = _version(request, entry_id, number)
    if request.action not in _ANSWERS:
        raise Invalid(_("That form was not complete. Reload the page and try again."))
    judging.answer(version, request.http.POST.get("key", ""), _ANSWERS[request.action], by=request.by)
    return request.redirect("judge", entry_id)


@staff_page(Duty.JUDGE, only_post=True)
def bar(request: EventRequest, entry_id: UUID, number: int) -> HttpResponse:
    version, form = _version(request, entry_id, number), BarForm(request.data)
    if not form.is_valid():
        raise Invalid(_("Choose what to bar, and say why in 300 characters or fewer."))
    if request.action == "lift":
        judging.lift_bar(
            version, form.cleaned_data["unit"], by=request.by, reason_seen=form.cleaned_data["reason"]
        )
    else:
        judging.bar_unit(version, form.cleaned_data["unit"], form.cleaned_data["reason"], by=request.by)
    return request.redirect("judge", entry_id)


@staff_page(Duty.DESK, read_only_action="check")
def edit(request: EventRequest, entry_id: UUID) -> HttpResponse:
    return edit_roster(
        request, get_or_not_found(request.event.people, pk=entry_id), back=request.url("judge", entry_id)
    )
