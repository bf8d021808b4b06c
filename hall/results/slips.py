"""Typing paper result slips in."""

from django.http import HttpResponse
from django.shortcuts import redirect

from hall.results.forms import SlipForm
from hall.rounds.by_name import game_at_table
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from rulepacks.language import gettext as _
from tournament.access import Duty
from tournament.queries.event_state import load_event_state


@staff_page(Duty.DESK)
def slips(request: EventRequest) -> HttpResponse:
    """Asks for a slip's table and opens that table's sheet, which leads back here."""
    form, state = SlipForm(request.data), load_event_state(request.event)
    if request.event.pack.league.is_on:
        form.fields["table"].label = _("Game on the slip")
    if form.is_valid():
        table = form.cleaned_data["table"]
        if game := game_at_table(state, table):
            return redirect(f"{request.url('game', game.id)}?then=slips")
        is_league = request.event.pack.league.is_on
        sentence = (
            _("Game {table} is not of this round.")
            if is_league
            else _("No game of this round is at table {table}.")
        )
        form.add_error("table", sentence.format(table=table))
    return request.render("results/slips.html", form=form, games=state.games_out)
