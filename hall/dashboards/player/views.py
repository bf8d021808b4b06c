"""A player's home page."""

from django.http import HttpResponse

from hall.dashboards.player.presenters import player_now
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest


@player_page()
def now(request: EventRequest) -> HttpResponse:
    return live_page(
        request,
        Watching.ENTRY,
        "dashboards/now.html",
        lambda: {"now": player_now(request.event, request.person)},
    )
