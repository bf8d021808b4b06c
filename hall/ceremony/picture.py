"""The picture to post. The browser draws it, since it can use the fonts of the device, for any script."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hall.ceremony.roll import Honour, day_of, roll_of_honour
from hall.standings.lines import StandingsRow
from hall.standings.presenters import standings_table
from hall.web.decorators import public_page
from hall.web.event_request import EventRequest
from tournament.access import Actor
from tournament.queries.event_state import EventState
from tournament.queries.state_cache import cached_state

LENGTHS = ("8", "16", "32", "64")  # rows of the standings. A phone refuses a much taller canvas
MOST_AWARDS = 24  # likewise


@public_page
def picture(request: EventRequest) -> HttpResponse:
    cached = cached_state(request.event)
    length = wanted if (wanted := request.http.GET.get("top")) in LENGTHS else LENGTHS[1]
    content = picture_content(cached.state, int(length))
    players = len(cached.derive(standings_table).lines)
    useful = LENGTHS[: 1 + sum(int(each) < players for each in LENGTHS)]
    return request.render("ceremony/picture.html", content=content, lengths=useful, length=length)


def picture_content(state: EventState, length: int) -> dict[str, Any]:
    """All the words that ``picture.js`` draws. They are what a stranger may see, whoever asks."""
    table, roll, day = standings_table(state), roll_of_honour(state, Actor()), day_of(state.event)
    awards = [each for honour in roll if honour.is_award for each in _plaques(honour)]
    players, prizes = len(table.lines) - length, len(awards) - MOST_AWARDS
    if table.is_of_teams:
        more = ngettext("{n} more team", "{n} more teams", players)
    elif table.is_of_pairs:
        more = ngettext("{n} more pair", "{n} more pairs", players)
    else:
        more = ngettext("{n} more player", "{n} more players", players)
    notes = [
        players > 0 and more.format(n=players),
        prizes > 0 and ngettext("{n} more award", "{n} more awards", prizes).format(n=prizes),
        table.still_out,
    ]
    return {
        "event": state.event.name,
        "about": " · ".join(filter(None, (state.pack.name, day))),
        "podium": [each for honour in roll if honour.place for each in _plaques(honour)][:length],
        "awards": awards[:MOST_AWARDS],
        "title": table.title,
        "columns": table.chief_names,
        "rows": [_row(line, is_team=table.is_of_teams) for line in table.lines[:length]],
        "note": " · ".join(note for note in notes if note),
    }


def _plaques(honour: Honour) -> list[dict[str, Any]]:
    return [
        {"title": honour.title, "place": honour.place, "name": winner.name, "detail": winner.detail}
        for winner in honour.winners
    ]


def _row(line: StandingsRow, *, is_team: bool) -> dict[str, Any]:
    remark = _("Expelled") if line.is_expelled else _("Dropped") if line.who.has_dropped else ""
    return {
        "heading": line.heading,
        "rank": line.place,
        "name": str(line.who),
        "detail": " · ".join(filter(None, ("" if is_team else line.detail, remark))),
        "figures": line.chief_figures,
    }
