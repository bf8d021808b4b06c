"""The organiser's steps in a league: opening a round, and settling unplayed games."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hall.previews.confirming import after_preview
from hall.results.presenters import summarise
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from hall.web.forms import Form
from pairing.queries.leagues import calendar, last_day_to_log, require_league, rounds_opened
from pairing.services.league_rounds import AS_SENT, SET_ASIDE, open_round, settle_games
from rulepacks.words import count
from tournament.access import Duty
from tournament.errors import Conflict, Warned
from tournament.models import Event, Sheet
from tournament.queries.event_state import load_event_state
from tournament.queries.games import GameState

_LEAVE = "leave"


@staff_page(Duty.RUN, only_post=True)
def open_next(request: EventRequest) -> HttpResponse:
    number = request.numbers("action")[0]
    if not request.is_confirmed and (warning := _cuts_short(request.event, number)):
        raise Warned([warning], doing=_("Open round {number} now").format(number=number))
    open_round(request.event, number, by=request.by)
    return request.redirect("control_room", message=_("Round {number} is open.").format(number=number))


def _cuts_short(event: Event, number: int) -> str:
    """A warning, if opening this round would end one in which players still have days to log games."""
    state = load_event_state(event)
    if number - 1 != rounds_opened(state) or not (day := last_day_to_log(state)):
        return ""
    warning = _("Round {current} runs until {day}. From now on, every new game would count for round {next}.")
    return warning.format(current=number - 1, day=date_format(day, "j M Y"), next=number)


def _sent(event: Event, game: GameState, sheet: Sheet) -> str:
    sent = summarise(event.pack, game, sheet)
    sentence = _("{player} sent: {verdict}, {score}.")
    return sentence.format(player=sent.sender, verdict=sent.verdict, score=sent.score)


class SettleForm(Form):
    """A choice for each game. One that the page did not show is left alone."""

    def __init__(self, event: Event, games: list[GameState], data: Any) -> None:
        super().__init__(data)
        running = {each.number for each in calendar(event) if each.is_running}
        for game in games:
            choices = [(AS_SENT, _("Accept the sheet that was sent"))] * game.is_reported + [
                (SET_ASIDE, _("It counts for nothing")),
                ("both_forfeit", _("Both forfeit")),
                ("a_forfeits", _("{player} forfeits").format(player=game.a)),
                ("b_forfeits", _("{player} forfeits").format(player=game.b)),
                (_LEAVE, _("Leave it open")),
            ]
            self.fields[str(game.id)] = forms.ChoiceField(
                label=_("{round}: {a} v {b}").format(round=game.round, a=game.a, b=game.b),
                help_text=" ".join(_sent(event, game, sheet) for sheet in game.claims),
                choices=choices,
                initial=_LEAVE if game.claims or game.round.number in running else SET_ASIDE,
                required=False,
            )

    def rulings(self) -> dict[UUID, str]:
        chosen = {UUID(name): ruling for name, ruling in self.cleaned_data.items()}
        return {game_id: ruling for game_id, ruling in chosen.items() if ruling not in ("", _LEAVE)}


@staff_page(Duty.RUN)
def settle(request: EventRequest) -> HttpResponse:
    event = request.event
    require_league(event)
    games = load_event_state(event).games_out
    if request.is_post and not games:
        raise Conflict(_("No game is waiting to be settled."))
    form = SettleForm(event, games[:200], request.data)

    def after_a_look() -> None:
        question = _("Settle {games}?").format(games=count(len(form.rulings()), "game"))
        after_preview(
            request, question, lambda by: settle_games(event, form.rulings(), by=by), asks_why=False
        )

    if form.attempt(after_a_look):
        settled = _("Settled {games}.").format(games=count(len(form.rulings()), "game"))
        return request.redirect("control_room", message=settled)
    return request.render("leagues/settle.html", form=form)
