"""Asking for a draw, and reviewing, changing and publishing its draft."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.pages import live_page
from hall.rounds import publishing
from hall.rounds.draft_review import draft_review
from hall.rounds.knockout_faults import what_is_wrong
from hall.rounds.next_step import job_step, progress_mark
from hall.rounds.presenters import steps
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from pairing.queries.knockout import wrong_ties
from pairing.queries.readiness import latest_job, small_pod_notes
from pairing.services import draft_changes, drafts
from pairing.services.jobs import request_pairing
from tournament.access import Duty
from tournament.competitors import Competitor
from tournament.errors import Invalid
from tournament.models import Entry
from tournament.queries.event_state import load_event_state
from tournament.queries.lookups import get_or_not_found


@staff_page(Duty.RUN, only_post=True)
def pair(request: EventRequest) -> HttpResponse:
    request_pairing(
        request.event,
        by=request.by,
        force=request.is_confirmed,
        accepted=request.http.POST.get("accepted", ""),
    )
    return request.redirect("draft")


@staff_page(Duty.DESK)
def draft(request: EventRequest) -> HttpResponse:
    job = latest_job(request.event)

    def context() -> dict[str, Any]:
        state = load_event_state(request.event)
        review = draft_review(state)
        chosen = request.http.GET.get("swap")
        return {
            "job": job_step(job),
            "review": review,
            "page": request.page_of(review.lines),
            "swapping": next((line for line in review.lines if chosen in line.ids), None),
            "chosen": state.competitors_by_id.get(chosen or ""),
            "pods": [pod for pod in state.forming if not pod.seeds],
            "steps": steps(state),
            "notes": [*map(what_is_wrong, wrong_ties(state)), *small_pod_notes(state)],
        }

    return live_page(request, f"{request.event.version}.{progress_mark(job)}", "rounds/draft.html", context)


@staff_page(Duty.RUN, only_post=True, is_slow=True)  # a laptop takes a snapshot first
def publish(request: EventRequest) -> HttpResponse:
    posted = request.http.POST
    missions = {
        round_id: posted.get(f"mission-{number}", "")
        for round_id, number in zip(request.numbers("round"), request.numbers("number"), strict=False)
    }
    seen = posted.get("draft_seen", "").split()
    publishing.publish(request.event, missions, by=request.by, with_clock="clock" in posted, seen=seen)
    if request.event.pack.league.is_on:
        return request.redirect(
            "control_room", message=_("Published. Players see their opponents on their pages.")
        )
    if request.event.pack.team_size:
        return request.redirect(
            "control_room", message=_("Published. Phones show their matches within a few seconds.")
        )
    return request.redirect(
        "control_room", message=_("Published. Phones show their tables within a few seconds.")
    )


@staff_page(Duty.RUN, only_post=True)
def change_draft(request: EventRequest) -> HttpResponse:
    event, by, seen = request.event, request.by, request.http.POST.get("draft_seen", "").split()

    def player(name: str) -> Entry:
        return get_or_not_found(event.entries, pk=request.http.POST.get(name, ""))

    def competitor(name: str) -> Competitor:
        is_team = bool(event.pack.team_size)
        return get_or_not_found(event.teams, pk=request.http.POST.get(name, "")) if is_team else player(name)

    match request.action:
        case "discard":
            drafts.discard_drafts(event, request.numbers("round"), by=by, seen=seen)
            return request.redirect("control_room", message=_("Discarded. The public log says so."))
        case "again":
            drafts.draw_again(event, request.numbers("round"), by=by, force=request.is_confirmed, seen=seen)
        case "swap":
            a, b = competitor("a"), competitor("b")
            draft_changes.swap_players(event, a, b, by=by, force=request.is_confirmed, seen=seen)
            return request.redirect(
                "draft", message=_("Swapped {a} and {b}. The public log says so.").format(a=a, b=b)
            )
        case "move":
            draft_changes.move_to_pod(
                event,
                competitor("a"),
                request.numbers("pod")[0],
                by=by,
                force=request.is_confirmed,
                seen=seen,
            )
        case "spare" | "bye":
            draft_changes.choose_spare_or_bye(
                event, player("a"), spare=request.action == "spare", by=by, seen=seen
            )
        case _:
            raise Invalid(_("That is not something that can be done to a draft."))
    return request.redirect("draft")
