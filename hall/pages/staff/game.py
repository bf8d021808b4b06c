"""One game: its sheets, and entering or correcting its result."""

from uuid import UUID

from django.http import HttpResponse

from hall.forms.sheets import SheetForm
from hall.pages.doors import staff_page
from hall.pages.visit import Visit
from hall.workflows.sheet_summary import summarise
from tournament.access import Duty
from tournament.models import Sheet
from tournament.queries.games import load_game
from tournament.services.entries import drop_entry
from tournament.services.sheets import confirm_sheet, forfeit_game, send_sheet


@staff_page(Duty.DESK)
def game(visit: Visit, game_id: UUID) -> HttpResponse:
    event, view = visit.event, load_game(visit.event, game_id)
    form = SheetForm(
        event.pack, view, visit.data, start_from=view.claims[-1].sides if view.claims else view.sides
    )
    if form.attempt(lambda: send_sheet(event, view.id, form.sides(), by=visit.by)):
        return visit.go("control_room", saying=f"The result of table {view.table} is saved.")
    sheets = Sheet.objects.filter(game_id=view.id).select_related("entry", "user").reverse()
    return visit.show(
        "staff/game.html",
        game=view,
        form=form,
        columns=form.columns(),
        claims=[summarise(event.pack, view, sheet) for sheet in view.claims],
        history=[summarise(event.pack, view, sheet) for sheet in sheets],
    )


@staff_page(Duty.DESK, only_post=True)
def accept(visit: Visit, game_id: UUID) -> HttpResponse:
    seen = Sheet.objects.get(pk=visit.request.POST.get("sheet", ""))
    confirm_sheet(visit.event, game_id, seen.pk, by=visit.by)
    return visit.go("control_room", saying=f"The result of table {seen.game.table} is confirmed.")


@staff_page(Duty.JUDGE, only_post=True)
def forfeit(visit: Visit, game_id: UUID) -> HttpResponse:
    absent = list(visit.event.entries.filter(pk__in=visit.request.POST.getlist("entry")))
    forfeit_game(visit.event, game_id, [entry.pk for entry in absent], by=visit.by)
    for entry in absent if "drop" in visit.request.POST else ():
        drop_entry(entry, by=visit.by)
    return visit.go("control_room", saying="The forfeit is recorded.")
