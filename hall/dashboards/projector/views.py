"""The page for the hall's projector."""

from typing import Any

from django.http import HttpResponse

from hall.ceremony.slides import ceremony_of
from hall.dashboards.player.news import next_start
from hall.dashboards.projector.presenters import wall
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.standings.presenters import standings_table
from hall.web.decorators import public_page
from hall.web.event_request import EventRequest
from hall.web.links import join_link
from tournament.queries.state_cache import cached_state
from tournament.services.ceremony import position


@public_page
def projector(request: EventRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        cached = cached_state(request.event)
        if ceremony := cached.derive(ceremony_of):
            return {"ceremony": ceremony, "position": position(cached.state.event)}
        return {
            "ceremony": None,
            "wall": wall(cached.state, cached.derive(standings_table)),
            "announcement": request.event.announcements.first(),
            "next_start": next_start(cached.state),
            "link": join_link(request.event),
        }

    return live_page(request, Watching.EVENT, "dashboards/projector.html", context, is_for_the_room=True)
