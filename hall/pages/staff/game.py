"""One game: its sheets, and entering or correcting its result."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.forms.sheets import SheetForm
from hall.pages.doors import staff_page
from hall.pages.previews import after_preview
from hall.pages.visit import Visit
from hall.workflows.sheet_summary import summarise
from rulepacks.sheet_rules import CONCEDED
from rulepacks.words import listed
from tournament.access import Actor, Duty
from tournament.models import Sheet
from tournament.queries.games import load_game
from tournament.services.no_shows import record_no_show
from tournament.services.sheets import confirm_sheet, send_sheet


@staff_page(Duty.DESK)
def game(visit: Visit, game_id: UUID) -> HttpResponse:
    event, view = visit.event, load_game(visit.event, game_id)
    # A slip is typed into an empty sheet, so that a figure which is skipped is 0 and not someone's claim.
    is_slip = visit.request.GET.get("then") == "slips"
    earlier = view.claims[-1].sides if view.claims else view.sides
    form = SheetForm(event.pack, view, visit.data, start_from=None if is_slip else earlier)

    def save() -> None:
        sides = form.sides()
        if view.is_confirmed or any(side.get(CONCEDED) for side in sides):
            question = (
                _("Correct table {table}?").format(table=view.table)
                if view.is_confirmed
                else _("Record a concession at table {table}?").format(table=view.table)
            )
            after_preview(
                visit,
                question,
                lambda by: send_sheet(event, view.id, sides, by=by),
                asks_why=view.is_confirmed,
            )
        else:
            send_sheet(event, view.id, sides, by=visit.by)

    if form.attempt(save):
        back = "slips" if is_slip else "control_room"
        return visit.go(back, saying=_("The result of table {table} is saved.").format(table=view.table))
    sheets = Sheet.objects.filter(game_id=view.id).select_related("entry", "user").reverse()
    return visit.show(
        "staff/game.html",
        game=view,
        is_slip=is_slip,
        penalties=event.sanctions.filter(game=view.id, taken_back_at=None).select_related("entry"),
        form=form,
        columns=form.columns(),
        claims=[summarise(event.pack, view, sheet) for sheet in view.claims],
        history=[summarise(event.pack, view, sheet) for sheet in sheets],
    )


@staff_page(Duty.DESK, only_post=True)
def accept(visit: Visit, game_id: UUID) -> HttpResponse:
    seen = Sheet.objects.get(pk=visit.request.POST.get("sheet", ""))
    confirm_sheet(visit.event, game_id, seen.pk, by=visit.by)
    return visit.go(
        "control_room", saying=_("The result of table {table} is confirmed.").format(table=seen.game.table)
    )


@staff_page(Duty.JUDGE, only_post=True)
def forfeit(visit: Visit, game_id: UUID) -> HttpResponse:
    absent = list(visit.event.entries.filter(pk__in=visit.request.POST.getlist("entry")))

    def record(by: Actor) -> None:
        record_no_show(visit.event, game_id, absent, drop="drop" in visit.request.POST, by=by)

    after_preview(visit, _("Record a forfeit by {players}?").format(players=listed(absent)), record)
    return visit.go("control_room", saying=_("The forfeit is recorded."))
