"""A player's muster, and a judge's ruling on it."""

from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.outbox import takes_outbox
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.live.withdrawn_games import leaves_withdrawn_game
from hall.musters.presenters import muster_page
from hall.web.decorators import player_page, staff_page
from hall.web.event_request import EventRequest
from tableside.queries.calls import call_from
from tableside.queries.tables import side_of, table_of
from tableside.services import musters, reveals
from tableside.services.musters import start_muster, use_cards
from tournament.access import Duty
from tournament.errors import Invalid


@staff_page(Duty.JUDGE, only_post=True)
def rule_on_muster(request: EventRequest, game_id: UUID) -> HttpResponse:
    was = request.http.POST.get("was")
    match request.action:
        case "start":
            start_muster(request.event, game_id, by=request.by, was=was)
        case "cards":
            use_cards(request.event, game_id, by=request.by, was=was)
        case _:
            raise Invalid(_("A muster can be started, or sent back to cards."))
    return request.redirect("game", game_id)


@player_page()
@takes_outbox
@leaves_withdrawn_game
def muster(request: EventRequest, game_id: UUID) -> HttpResponse:
    if request.is_post:
        _act(request, game_id)
        return request.redirect("muster", game_id)
    event, game = request.event, table_of(request.event, game_id, request.by)
    side_of(request.by, game)
    if game.is_confirmed or not event.pack.table.muster_by_phone:
        return request.redirect("now")

    def context() -> dict[str, Any]:
        shown = {"game": game, "muster": muster_page(event, game, request.by), "call": call_from(game)}
        return shown | {"pack": event.pack.in_round(game.round.number)}

    return live_page(request, Watching.ENTRY, "musters/muster.html", context)


def _act(request: EventRequest, game_id: UUID) -> None:
    event, by, posted = request.event, request.by, request.http.POST
    match request.action:
        case "ready":
            musters.get_ready(event, game_id, by=by)
        case "cards":
            musters.use_cards(event, game_id, by=by)
        case "save" | "declare":
            cards = request.numbers("card") if "card" in posted else []
            secondaries = posted.getlist("secondary")
            seen = [_picks(written) for written in posted.getlist("was")]
            declare = request.action == "declare"
            musters.pick(event, game_id, cards, secondaries, declare=declare, by=by, seen=seen)
        case "mend":
            was = request.numbers("was") if "was" in posted else None
            reveals.correct_team(event, game_id, request.numbers("card")[0], by=by, was=was)
        case _:
            raise Invalid(_("That is not something that can be done in a muster."))


def _picks(written: str) -> musters.Picks:
    """Reads one ``was`` of the picks form, which is written as a query string."""
    fields = parse_qs(written)
    try:
        [roster_number], cards = map(int, fields["roster"]), frozenset(map(int, fields.get("card", ())))
    except (KeyError, ValueError):
        raise Invalid(_("That form was not complete. Reload the page and try again.")) from None
    return musters.Picks(roster_number, cards, frozenset(fields.get("secondary", ())))
