"""What becomes of a table's open pages when staff withdraw its game, or restore a backup from before it."""

from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.web.decorators import View
from hall.web.event_request import EventRequest
from tournament.errors import NotFound
from tournament.models import Game


def leaves_withdrawn_game(view: View) -> View:
    """Decorates a game's view: if the game has gone, its players get their Now page and not a 404."""

    @wraps(view)
    def page(request: EventRequest, game_id: UUID) -> HttpResponse:
        try:
            return view(request, game_id=game_id)
        except NotFound:
            stored = Game.with_void.filter(pk=game_id)
            is_stored, was_theirs = stored.exists(), stored.filter(is_void=True, seats__entry=request.entry)
            if request.is_post or (is_stored and not was_theirs.exists()):
                raise
        if not request.is_from_script:
            withdrawn = _("Staff have withdrawn that game, so it is no longer played.")
            gone = _("That game is no longer in this event.")
            messages.error(request.http, withdrawn if is_stored else gone)
        return request.redirect("now")

    return page
