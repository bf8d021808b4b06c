"""The control room: the staff's home page."""

from typing import Any

from django.http import HttpResponse

from hall.ceremony.steps import with_ceremony
from hall.dashboards.control_room.alerts import alerts
from hall.dashboards.control_room.readiness import readiness
from hall.leagues.presenters import in_league, overview
from hall.live.pages import live_page
from hall.rounds.match_cards import MatchCard, by_tables, match_cards
from hall.rounds.next_step import next_step, progress_mark
from hall.rounds.presenters import clocks, steps
from hall.rounds.views import EXTRA_MINUTES
from hall.setup.day_plan import day_plan
from hall.soft_scores.next_step import after_soft_scores
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from hall.web.links import join_link
from pairing.queries.readiness import latest_job, small_pod_notes
from tableside.queries.calls import open_calls
from tournament.access import Duty
from tournament.queries.event_state import EventState, PodState
from tournament.queries.games import GameState, by_table
from tournament.queries.progress import announced_pods
from tournament.queries.state_cache import cached_state


@staff_page(Duty.DESK)
def control_room(request: EventRequest) -> HttpResponse:
    event, job = request.event, latest_job(request.event)

    def context() -> dict[str, Any]:
        state = cached_state(event).state
        step = after_soft_scores(in_league(next_step(state, job), state), state, request.by)
        return {
            "next": with_ceremony(step, state.event, request.by),
            "has_soft_scores": event.criteria.exists(),
            "league": overview(state),
            "steps": steps(state),
            "page": request.page_of(_in_play(state)),
            "clocks": clocks(state),
            "calls": list(open_calls(event, request.by)) if event.has_started else [],
            "alerts": alerts(state, request.by),
            "readiness": readiness(state),
            "reported": [game.claims[-1].pk for game in state.games_out if game.is_reported],
            "notes": small_pod_notes(state),
            "plan": None if event.has_started else day_plan(event),
            "join_link": join_link(event),
            "extra_minutes": EXTRA_MINUTES,
        }

    return live_page(
        request, f"{event.version}.{progress_mark(job)}", "dashboards/control_room.html", context
    )


def _in_play(state: EventState) -> list[tuple[PodState, GameState | MatchCard]]:
    """Each pod's latest games, or in a team event its matches. Pods that have finished come last."""
    pods = sorted(announced_pods(state), key=lambda pod: pod.is_finished)
    latest = [(pod, pod.latest) for pod in pods if pod.latest]
    if not state.pack.team_size:
        return [(pod, game) for pod, round_state in latest for game in by_table(round_state.games)]
    pod_of = {match: pod for pod, round_state in latest for match in by_tables(round_state.matches)}
    return [(pod_of[card.match], card) for card in match_cards(list(pod_of))]
