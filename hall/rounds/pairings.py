"""The public pairings, and each round's draw file."""

from typing import Any

from django.http import HttpResponse

from hall.live.shared_pages import shared_page
from hall.live.versions import Watching
from hall.rounds.match_cards import by_tables, match_cards
from hall.web.decorators import public_page
from hall.web.downloads import json_download
from hall.web.event_request import EventRequest
from pairing.queries import draw_files
from pairing.queries.knockout import knockout_tree
from tournament.queries.event_state import EventState, RoundState
from tournament.queries.games import by_table
from tournament.queries.state_cache import CachedState


@public_page
def pairings(request: EventRequest) -> HttpResponse:
    def context(cached: CachedState) -> dict[str, Any]:
        state = cached.state
        by_round = _by_round(state)
        chosen = request.http.GET.get("round", "")
        latest = [pod.latest for stage in state.announced_stages[-1:] for pod in stage.pods if pod.latest]
        shown = by_round.get(chosen, latest)
        page = request.page_of((_matches if state.pack.team_size else _games)(request, shown))
        knockout = next((pod for stage in state.announced_stages[1:] for pod in stage.pods), None)
        return {
            "rounds": {key: states[0].round for key, states in by_round.items()},
            "chosen": chosen if chosen in by_round else "",
            "page": page,
            "cards": match_cards(list(page)) if state.pack.team_size else [],
            "knockout": knockout.pod.stage if knockout else None,
            "tree": knockout_tree(knockout) if knockout and knockout.pod.stage.is_knockout else None,
        }

    return shared_page(request, Watching.EVENT, "rounds/pairings.html", context)


def _games(request: EventRequest, shown: list[RoundState]) -> list[Any]:
    games = (game for round_state in shown for game in by_table(round_state.games))
    return [game for game in games if any(map(request.matches_search, game.players))]


def _matches(request: EventRequest, shown: list[RoundState]) -> list[Any]:
    return [
        match
        for round_state in shown
        for match in by_tables(round_state.matches)
        if any(
            request.matches_search(team) or any(map(request.matches_search, team.active))
            for team in match.teams
        )
    ]


def _by_round(state: EventState) -> dict[str, list[RoundState]]:
    rounds: dict[str, list[RoundState]] = {}
    for stage in state.announced_stages:
        published = (each for pod in stage.pods for each in pod.published)
        for round_state in sorted(published, key=lambda each: each.round.number):
            rounds.setdefault(f"{stage.stage.number}-{round_state.round.number}", []).append(round_state)
    return rounds


@public_page
def draw_file(request: EventRequest, round_id: int) -> HttpResponse:
    file = draw_files.draw_file(request.event, round_id, by=request.by)
    return json_download(file, f"{request.event.slug}-draw-{round_id}.json")
