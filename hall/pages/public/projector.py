from collections.abc import Sequence
from math import ceil
from typing import Any, TypeVar

from django.http import HttpResponse

from hall.pages.doors import public_page
from hall.pages.links import join_link
from hall.pages.visit import Visit
from hall.polls import Watching
from hall.workflows.by_name import by_name, latest_games
from hall.workflows.control_room import clocks
from hall.workflows.hall_news import next_start
from hall.workflows.standings_table import standings_table
from tournament.queries.snapshots import snapshot_of

T = TypeVar("T")
# What can be read across a hall. Past that it turns the page; it never shrinks.
NAMES_A_SLIDE, RANKS_A_SLIDE, MOST_RANKS = 39, 26, 104


@public_page
def projector(visit: Visit) -> HttpResponse:
    def context() -> dict[str, Any]:
        snapshot = snapshot_of(visit.event)
        play = snapshot.play
        games, table = latest_games(play) if play.games_out else [], snapshot.derive(standings_table)
        has_results = any(line.form for line in table.lines) and (not games or games[0].round.number > 1)
        rounds = {game.round.number: game.round for game in games}
        return {
            "names": _slides(by_name(games), NAMES_A_SLIDE),
            "round": next(iter(rounds.values())) if len(rounds) == 1 else None,
            "ranks": _slides(table.lines[:MOST_RANKS] if has_results else [], RANKS_A_SLIDE),
            "table": table,
            "clocks": clocks(play)[:3],
            "announcement": visit.event.announcements.first(),
            "next_start": next_start(play),
            "link": join_link(visit.event),
        }

    return visit.live(Watching.EVENT, "public/projector.html", context)


def _slides(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Of even length, so that the last is not two names on an empty wall."""
    size = ceil(len(items) / ceil(len(items) / size)) if items else size
    return [items[start : start + size] for start in range(0, len(items), size)]
