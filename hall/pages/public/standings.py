from typing import Any

from django.http import HttpResponse

from hall.pages.doors import public_page
from hall.pages.downloads import json_download
from hall.pages.public.crowds import crowd_page
from hall.pages.visit import Visit
from hall.polls import Watching
from hall.workflows.standings_table import standings_table
from tournament.queries import results_file as results
from tournament.queries.play import load_play
from tournament.queries.snapshots import Snapshot

ROWS_A_PAGE = 100


@public_page
def standings(visit: Visit) -> HttpResponse:
    def context(snapshot: Snapshot) -> dict[str, Any]:
        shown = visit.request.GET.get("show", "")
        table = standings_table(snapshot.play, shown) if shown else snapshot.derive(standings_table)
        lines = [line for line in table.lines if visit.finds(line.row.entry)] if visit.sought else table.lines
        return {"table": table, "page": visit.page_of(lines, size=ROWS_A_PAGE)}

    return crowd_page(visit, Watching.STANDINGS, "public/standings.html", context)


@public_page
def results_file(visit: Visit) -> HttpResponse:
    return json_download(results.results_file(load_play(visit.event)), f"{visit.event.slug}-results.json")
