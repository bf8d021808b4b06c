"""The standings, the podium and each player's public page."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from hall.ceremony.slides import revealed_so_far
from hall.live.pages import live_page
from hall.live.shared_pages import shared_page, state_for
from hall.live.versions import Watching
from hall.standings.columns import columns_for
from hall.standings.honours import honours
from hall.standings.presenters import standings_table
from hall.web.decorators import public_page
from hall.web.downloads import json_download
from hall.web.event_request import EventRequest
from rosters.queries.versions import has_roster
from rulepacks.team_words import team_scoring_in_words
from tournament.access import can_see_awards, can_see_roster, visible_entries
from tournament.queries import results_file as results
from tournament.queries import standings as ranking
from tournament.queries.awards import awards_shown
from tournament.queries.event_state import load_event_state
from tournament.queries.games import games_of
from tournament.queries.leagues import dropped_games
from tournament.queries.lookups import get_or_not_found
from tournament.queries.soft_rankings import can_see_rankings
from tournament.queries.state_cache import CachedState, cached_state
from tournament.queries.team_players import team_name

ROWS_A_PAGE = 100


@public_page
def standings(request: EventRequest) -> HttpResponse:
    def context(cached: CachedState) -> dict[str, Any]:
        shown = request.http.GET.get("show", "")
        table = standings_table(cached.state, shown) if shown else cached.derive(standings_table)
        lines = (
            [line for line in table.lines if any(map(request.matches_search, line.names))]
            if request.search_term
            else table.lines
        )
        return {
            "table": table,
            "team_scoring": team_scoring_in_words(cached.state.pack) if table.is_of_teams else [],
            "page": request.page_of(lines, size=ROWS_A_PAGE),
        }

    return shared_page(request, Watching.STANDINGS, "standings/standings.html", context)


@public_page
def results_file(request: EventRequest) -> HttpResponse:
    return json_download(
        results.results_file(load_event_state(request.event)), f"{request.event.slug}-results.json"
    )


@public_page
def podium(request: EventRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        shown = can_see_awards(request.by, request.event)
        state = cached_state(request.event).state
        return {
            "honours": honours(state),
            "awards": awards_shown(state, request.by),
            "shows_winners": shown,
            "revealed": [] if shown else revealed_so_far(state),
            "has_rankings": can_see_rankings(request.by, request.event) and request.event.rankings.exists(),
        }

    return live_page(request, Watching.EVENT, "standings/podium.html", context)


@public_page
def player(request: EventRequest, entry_id: UUID) -> HttpResponse:
    event, entry = request.event, get_or_not_found(visible_entries(request.by, request.event), pk=entry_id)
    cached = state_for(request)
    state, rows, games = cached.state, cached.derive(ranking.standings), games_of(event, entry)
    row = next((row for row in rows if row.entry == entry), None)
    return request.render(
        "standings/player.html",
        entry=entry,
        team=team_name(state, entry),
        row=row,
        has_a_place=row is not None and ranking.has_a_place(state, row),
        expelled=ranking.expelled_in(state),
        field_size=len(rows),
        figures=[(column.name, column.figure(row)) for column in columns_for(state.pack, row)] if row else [],
        games=games,
        dropped=dropped_games(state.pack, entry, games),
        sanctions=[each for each in (*state.penalties, *state.bonuses) if each.entry_id == entry.pk],
        awards=[award for award in awards_shown(state, request.by) if award.entry == entry],
        has_roster=can_see_roster(request.by, event, entry) and has_roster(entry),
    )
