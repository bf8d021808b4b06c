from uuid import UUID

from django.http import HttpResponse

from hall.forms.sheets import SheetForm
from hall.pages.doors import player_page
from hall.pages.visit import Visit
from tournament.access import can_see_round
from tournament.errors import Forbidden
from tournament.models import Game, Sheet
from tournament.queries.games import load_game
from tournament.services.sheets import confirm_sheet, send_sheet


@player_page()
def sheet(visit: Visit, game_id: UUID) -> HttpResponse:
    game, entry = load_game(visit.event, game_id), visit.entry
    if not can_see_round(visit.by, game.round) or game.b is None:
        raise Game.DoesNotExist
    if entry not in game.players:
        raise Forbidden(f"This is the sheet of table {game.table}, and only its two players can fill it in.")
    if game.is_confirmed and not visit.is_post:
        return visit.go("now")
    earlier = game.claim_by(entry) or game.claim_against(entry)
    form = SheetForm(visit.event.pack, game, visit.data, start_from=earlier.sides if earlier else None)
    if form.attempt(lambda: send_sheet(visit.event, game.id, form.sides(), by=visit.by)):
        return visit.go("now")
    return visit.show("player/sheet.html", game=game, form=form, columns=form.columns(first=entry))


@player_page(only_post=True)
def confirm(visit: Visit, game_id: UUID) -> HttpResponse:
    seen = Sheet.objects.get(pk=visit.request.POST.get("sheet", ""))
    confirm_sheet(visit.event, game_id, seen.pk, by=visit.by)
    return visit.go("now")
