"""The stream that an open page listens to."""

from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.views.decorators.http import require_GET

from hall.live.streams import Audience, StreamResponse
from hall.live.versions import Watching
from hall.web.cookies import event_and_entry
from hall.web.decorators import signed_in_user
from tournament.access import Actor, actor_in


@require_GET
def stream(request: HttpRequest, slug: str, watching: str) -> HttpResponseBase:
    """Anyone may hear an event's versions. A player also hears of their own page and their own game."""
    event, entry = event_and_entry(request, slug)
    if event is None or watching not in list(Watching):
        raise Http404
    person = Actor(entry=entry).person
    if watching == Watching.ENTRY and person is None:
        return HttpResponseForbidden()
    is_one_of_few = "room" in request.GET or actor_in(event, user=signed_in_user(request)).is_staff
    audience = Audience.PAGE if watching == Watching.ENTRY or is_one_of_few else Audience.CROWD
    return StreamResponse(event, Watching(watching), audience, person)
