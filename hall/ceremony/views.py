"""The organiser's page for driving the ceremony."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.ceremony.roll import roll_of_honour
from hall.ceremony.slides import Ceremony, ceremony_of
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.standings.finishing import warn_of_what_is_left
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from tournament.access import Duty
from tournament.errors import Conflict
from tournament.queries.event_state import load_event_state
from tournament.services import ceremony as service
from tournament.services.events import finish_event


@staff_page(Duty.RUN)
def ceremony(request: EventRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        state = load_event_state(request.event)
        return {
            "ceremony": ceremony_of(state) or Ceremony(roll_of_honour(state, request.by), []),
            "position": service.position(state.event),
            "tables_out": state.tables_out_sentence(),
        }

    return live_page(request, Watching.EVENT, "ceremony/ceremony.html", context)


@staff_page(Duty.RUN, only_post=True)
def begin(request: EventRequest) -> HttpResponse:
    warn_of_what_is_left(request)
    service.begin_ceremony(request.event, by=request.by)
    return request.redirect("ceremony")


@staff_page(Duty.RUN, only_post=True)
def turn(request: EventRequest) -> HttpResponse:
    """Goes forward or back, or calls an honour out of turn. The projector's own buttons post here too."""
    event, seen, to = request.event, request.http.POST.get("seen", ""), request.http.POST.get("to", "")
    service.require_position(event, seen)
    now = ceremony_of(load_event_state(event))
    assert now
    # Next names the slide that it promised, which an award given or taken back meanwhile can change.
    is_forward = now.forward and now.forward.slides[-1] == to
    wanted = now.back if to == "back" else now.forward if is_forward else now.calling(to)
    if wanted is None:
        raise Conflict(_("The awards have changed, so nothing was done. This is how they stand now."))
    service.turn_ceremony(event, wanted.slides, seen=seen, revealing=wanted.revealing, by=request.by)
    return request.redirect_back()


@staff_page(Duty.RUN, only_post=True)
def end(request: EventRequest) -> HttpResponse:
    event, seen = request.event, request.http.POST.get("seen", "")
    if request.action != "finish":
        service.stop_ceremony(event, seen=seen, by=request.by)
        return request.redirect("control_room", message=_("The ceremony is over."))
    service.require_position(event, seen)
    finish_event(event, by=request.by)
    return request.redirect("podium", message=_("The final ranking is published."))
