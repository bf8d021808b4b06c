"""What to print, for running the event on paper."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy

from hall.ceremony.certificates import certificates
from hall.event_page.presenters import advert_of
from hall.printing import teams
from hall.rounds.by_name import by_name, latest_games
from hall.rounds.progress import rounds_named, standings_follow
from hall.soft_scores.judging import staff_criteria, walk
from hall.standings.presenters import standings_table
from hall.web.decorators import public_page, staff_page
from hall.web.event_request import EventRequest
from hall.web.forms import Text
from hall.web.links import private_link
from rulepacks.live.words import matchups_of
from rulepacks.scoring_words import deciders_in_words
from rulepacks.sheets import sheet_fields
from tournament.access import Duty
from tournament.models import Criterion, Event
from tournament.queries.doubles import people_of
from tournament.queries.event_state import EventState, load_event_state
from tournament.queries.events import entries_of
from tournament.services.links import show_links

PAPERS = {"a4": "A4", "letter": gettext_lazy("Letter")}
CARDS_AT_ONCE = 300  # each QR code takes some milliseconds to make

Context = Callable[[EventRequest], dict[str, Any]]


def _by_table(state: EventState) -> dict[str, Any]:
    games = latest_games(state)
    return {
        "games": games,
        "rounds": rounds_named([game.round for game in games]),
        "unset": state.matches_unset,
    }


def _by_name(state: EventState) -> dict[str, Any]:
    pairings = _by_table(state)
    return pairings | {"places": by_name(pairings["games"])}


def _standings(state: EventState) -> dict[str, Any]:
    return {"table": standings_table(state, ""), "rounds": standings_follow(state)}


def _judging(state: EventState) -> dict[str, Any]:
    return {"criteria": staff_criteria(state), "stops": walk(state), "rounds": ""}


def _slips(state: EventState) -> dict[str, Any]:
    rules, slips = state.pack.sheet, []
    for game in state.games_out:
        fields = [rule for rule in sheet_fields(rules) if rule.is_scored_in(game.round.mission)]
        always = [rule for rule in fields if rule.key not in rules.asked_when_level]
        slips.append((game, always, [rule for rule in fields if rule not in always and game.needs_winner]))
    return {"slips": slips, "teams": state.teams, "unset": state.matches_unset}


def _cards(request: EventRequest) -> dict[str, Any]:
    active = (entry for entry in entries_of(request.event) if entry.is_active)
    people = people_of(sorted(active, key=lambda entry: entry.folded_name))
    page = request.page_of(people, size=CARDS_AT_ONCE)
    shown = show_links(request.event, list(page), by=request.by)
    cards = [(entry, private_link(entry)) for entry in shown]
    return {"cards": cards, "withheld": len(page) - len(shown), "page": page}


def _of_play(context: Callable[[EventState], dict[str, Any]]) -> Context:
    return lambda request: context(load_event_state(request.event))


PRINTS: dict[str, tuple[Text, Context]] = {
    "matches": (gettext_lazy("Matches"), _of_play(teams.matches)),
    "captains": (gettext_lazy("Captains' sheets"), _of_play(teams.captains_sheets)),
    "by-name": (gettext_lazy("Pairings by name"), _of_play(_by_name)),
    "by-table": (gettext_lazy("Pairings by table"), _of_play(_by_table)),
    "slips": (gettext_lazy("Result slips"), _of_play(_slips)),
    "cards": (gettext_lazy("Players' QR cards"), _cards),
    "standings": (gettext_lazy("Standings"), _of_play(_standings)),
    "players": (gettext_lazy("Individual standings"), _of_play(teams.players)),
    "certificates": (
        gettext_lazy("Certificates"),
        lambda request: certificates(load_event_state(request.event), request.by),
    ),
    "judging": (gettext_lazy("Judging sheet"), _of_play(_judging)),
}
FOR_TEAMS = ("matches", "captains", "players")


def _prints(event: Event) -> list[str]:
    unused = (() if event.pack.team_size else FOR_TEAMS) + (("by-table",) if event.pack.league.is_on else ())
    return [key for key in PRINTS if key not in unused]


@staff_page(Duty.DESK)
def printing(request: EventRequest, what: str) -> HttpResponse:
    if what not in _prints(request.event):
        raise Http404
    title, context = PRINTS[what]
    return _on_paper(request, what, title, **context(request))


@public_page
def event_pack(request: EventRequest) -> HttpResponse:
    """The handout that is written from the event's settings. It is the same for staff as for anyone."""
    pack = request.event.pack
    return _on_paper(
        request,
        "pack",
        gettext_lazy("Event pack"),
        advert=advert_of(request.event),
        final_deciders=deciders_in_words(pack.sheet, pack.sheet.final_deciders),
        matchups=matchups_of(pack),
    )


def _on_paper(request: EventRequest, what: str, title: Text, **context: Any) -> HttpResponse:
    session = request.http.session if request.by.is_staff else {}  # a visitor is given no session
    if (paper := request.http.GET.get("paper")) in PAPERS:
        session["paper"] = paper
    menu = {key: PRINTS[key][0] for key in _prints(request.event)}
    if not request.event.criteria.filter(given_by=Criterion.GivenBy.STAFF).exists():
        del menu["judging"]
    return request.render(
        f"printing/{what}.html",
        title=title,
        what=what,
        menu=menu,
        papers=PAPERS,
        paper=session.get("paper", "a4"),
        **context,
    )
