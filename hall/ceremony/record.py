"""The whole result as one HTML file, which needs nothing else and holds only what a stranger may see."""

import re
from dataclasses import dataclass
from itertools import groupby

from django.core.cache import cache
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from hall.ceremony.roll import day_of, roll_of_honour
from hall.live.versions import Watching, etag_of
from hall.matches.scoreboard import verdict
from hall.results.sentences import result_for
from hall.rosters.presenters import RosterTable, roster_table
from hall.rounds.match_cards import by_tables, match_cards
from hall.standings.presenters import individual_table, standings_table
from hall.web.decorators import public_page
from hall.web.downloads import as_download
from hall.web.event_request import EventRequest
from rosters.models import RosterVersion
from rosters.queries.reports import Checker
from rosters.queries.versions import fetch_upload_facts, latest_versions
from rulepacks.words import score_line
from tournament.access import Actor, rosters_are_public
from tournament.keys import digest
from tournament.models import Entry, Event, Round
from tournament.queries.doubles import people_of
from tournament.queries.event_state import EventState, load_event_state
from tournament.queries.games import GameState, by_table
from tournament.queries.soft_rankings import rankings_shown

KEPT_SECONDS = 60  # a whole hall asks for it at once
# A roster is its player's own text, and some sign theirs with an address.
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2,}")


@dataclass(frozen=True)
class GameLine:
    game: GameState
    score: str
    remark: str  # for a result that the score does not explain


@public_page
def record(request: EventRequest) -> HttpResponse:
    event = request.event
    with_rosters = rosters_are_public(event)
    key = digest(f"record {etag_of(Watching.EVENT, event, None)} {with_rosters} {get_language()}")
    page = cache.get_or_set(key, lambda: _rendered(event, with_rosters=with_rosters), KEPT_SECONDS)
    return as_download(HttpResponse(page), f"{event.slug}-results.html")


def _rendered(event: Event, *, with_rosters: bool) -> str:
    state = load_event_state(event)
    table = standings_table(state)
    players = individual_table(state) if table.is_of_teams else table
    ranked = [entry for line in players.lines for entry in line.players]
    matches = by_tables([match for stage in state.announced_stages for match in stage.published_matches()])
    matches.sort(key=lambda match: (match.round.pod.stage.number, match.round.number, match.round.pod.number))
    context = {
        "event": event,
        "pack": state.pack,
        "day": day_of(event),
        "roll": roll_of_honour(state, Actor()),
        "table": table,
        "tables": [table, players] if table.is_of_teams else [table],
        "matches": match_cards(matches),
        "verdict": verdict,
        "rankings": rankings_shown(state, Actor()),
        "rounds": [] if matches else _rounds(state),
        "rosters": _rosters(event, ranked) if with_rosters else {},
    }
    return _EMAIL.sub(_("(address left out)"), render_to_string("ceremony/record.html", context))


def _rounds(state: EventState) -> list[tuple[Round, list[GameLine]]]:
    games = (game for stage in state.announced_stages for game in stage.published_games())
    rounds = [(round_, by_table(list(own))) for round_, own in groupby(games, lambda game: game.round)]
    rounds.sort(key=lambda each: (each[0].pod.stage.number, each[0].number))
    return [(round_, [_game_line(game) for game in own]) for round_, own in rounds]


def _game_line(game: GameState) -> GameLine:
    outcome = game.outcome
    if outcome is None:
        return GameLine(game, "", _("No result yet"))
    is_plain = game.b and outcome.ending == "played" and not outcome.decided_by
    lead = game.winner or game.a
    score = score_line(outcome.vp) if game.b and outcome.ending != "forfeit" else ""
    return GameLine(game, score, "" if is_plain else result_for(game, lead))


def _rosters(event: Event, ranked: list[Entry]) -> dict[Entry, RosterTable]:
    """The latest roster of each ranked player, in their order, with no findings or notes."""
    latest = latest_versions(event)
    wanted = [latest[entry.pk].pk for entry in people_of(ranked) if entry.pk in latest]
    whole = RosterVersion.objects.select_related("entry__event").in_bulk(wanted)
    versions = [whole[pk] for pk in wanted if pk in whole]
    fetch_upload_facts(versions)
    return {
        checked.version.entry: roster_table(checked, with_findings=False, with_text=False)
        for checked in Checker(event).of_each(versions)
    }
