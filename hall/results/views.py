"""Staff's pages for results: entering, confirming, correcting and forfeiting."""

from uuid import UUID

from django.http import HttpResponse

from hall.previews.confirming import after_preview
from hall.results.forms import SheetForm
from hall.results.presenters import summarise
from hall.results.table_state import table_state
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from rulepacks.language import gettext as _
from rulepacks.sheet_fields import CONCEDED
from rulepacks.words import count, listed
from tournament.access import Actor, Duty
from tournament.errors import Conflict
from tournament.models import Sheet
from tournament.queries.games import GameState, load_game
from tournament.queries.lookups import get_or_not_found
from tournament.services.no_shows import record_no_show
from tournament.services.sheets import (
    clear_result,
    confirm_sheet,
    confirm_undisputed,
    send_sheet,
    why_not_to_clear,
)


@staff_page(Duty.DESK, only_post=True)
def confirm_all(request: EventRequest) -> HttpResponse:
    shown = set(request.http.POST.get("sheets", "").split())
    confirmed = confirm_undisputed(request.event, by=request.by, shown=shown)
    news = [_("Confirmed {results}.").format(results=count(confirmed, "result"))]
    if confirmed < len(shown):
        sentence = _("Passed over, as changed since the page was shown or as your own game: {results}.")
        news.append(sentence.format(results=count(len(shown) - confirmed, "result")))
    return request.redirect("control_room", message=" ".join(news))


@staff_page(Duty.DESK)
def game_page(request: EventRequest, game_id: UUID) -> HttpResponse:
    event, game = request.event, load_game(request.event, game_id)
    if request.action == "clear":
        return _clear(request, game)
    # A slip is typed into an empty sheet, so that a figure which is skipped is 0 and not someone's claim.
    is_slip = request.http.GET.get("then") == "slips"
    earlier = game.claims[-1].sides if game.claims else game.sides
    form = SheetForm(event.pack, game, request.data, start_from=None if is_slip else earlier)
    if form.attempt(lambda: _save(request, game, form.sides())):
        back = "slips" if is_slip else "control_room"
        return request.redirect(
            back, message=_("The result of table {table} is saved.").format(table=game.table)
        )
    sheets = Sheet.objects.filter(game_id=game.id).select_related("entry", "user").reverse()
    history = [summarise(event.pack, game, sheet) for sheet in sheets]
    return request.render(
        "results/game.html",
        game=game,
        is_slip=is_slip,
        penalties=list(event.sanctions.filter(game=game.id, taken_back_at=None).select_related("entry")),
        table=table_state(event, game, request.by) if game.b and not game.round.is_draft else None,
        form=form,
        columns=form.columns(),
        claims=[summarise(event.pack, game, sheet) for sheet in game.claims],
        history=history,
        result=next((summary for summary in history if game.counts(summary.sheet)), None),
        why_not_to_clear=why_not_to_clear(game) if game.is_confirmed else "",
    )


def _save(request: EventRequest, game: GameState, sides: list[dict[str, object]]) -> None:
    def send(by: Actor) -> None:
        send_sheet(request.event, game.id, sides, by=by, shown=_shown(request))

    if game.is_confirmed:
        after_preview(request, _("Correct table {table}?").format(table=game.table), send)
    elif any(side.get(CONCEDED) for side in sides):
        question = _("Record a concession at table {table}?").format(table=game.table)
        after_preview(request, question, send, asks_why=False)
    else:
        send(request.by)


def _shown(request: EventRequest) -> str:
    return request.http.POST.get("result_shown", "")


def _clear(request: EventRequest, game: GameState) -> HttpResponse:
    if not game.is_confirmed:
        raise Conflict(_("Table {table} has no result to clear.").format(table=game.table))
    after_preview(
        request,
        _("Clear the result of table {table}?").format(table=game.table),
        lambda by: clear_result(request.event, game.id, by=by, shown=_shown(request)),
    )
    message = _("The result of table {table} is cleared, and the game is open again.")
    return request.redirect("control_room", message=message.format(table=game.table))


@staff_page(Duty.DESK, only_post=True)
def accept(request: EventRequest, game_id: UUID) -> HttpResponse:
    seen = get_or_not_found(Sheet.objects, pk=request.http.POST.get("sheet", ""))
    confirm_sheet(request.event, game_id, seen.pk, by=request.by)
    return request.redirect(
        "control_room", message=_("The result of table {table} is confirmed.").format(table=seen.game.table)
    )


@staff_page(Duty.JUDGE, only_post=True)
def forfeit(request: EventRequest, game_id: UUID) -> HttpResponse:
    absent = [get_or_not_found(request.event.entries, pk=pk) for pk in request.http.POST.getlist("entry")[:2]]

    def record(by: Actor) -> None:
        drop = "drop" in request.http.POST
        record_no_show(request.event, game_id, absent, drop=drop, by=by, shown=_shown(request))

    after_preview(request, _("Record a forfeit by {players}?").format(players=listed(absent)), record)
    return request.redirect("control_room", message=_("The forfeit is recorded."))
