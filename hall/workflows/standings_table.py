"""Standings laid out for the page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from hall.wording.results import form_letter
from rulepacks.words import figure
from tournament.queries.play import Play
from tournament.queries.standings import CUT, EXPELLED, POD, SEED, Row, StageStandings, standings


@dataclass(frozen=True)
class Line:
    row: Row
    heading: str  # of a band above this row
    form: list[str]
    is_penalised: bool
    figures: list[tuple[str, bool]]  # each column's figure, and whether it parts this row from a neighbour
    parted_by: str  # the tie-break that puts it below the row above
    parting_figures: str  # that tie-break's, for a screen too narrow for its column


@dataclass(frozen=True)
class StandingsTable:
    title: str
    views: dict[str, str]  # what can be shown, by the key that asks for it
    shown: str
    columns: list[str]
    lines: list[Line]
    shows_pods: bool
    games_out: int
    order: list[str]


def standings_table(play: Play, wanted: str = "") -> StandingsTable:
    stages, menu = play.announced_stages, play.pack.tiebreak_menu
    pods = {
        f"{view.stage.number}-{pod.pod.number}": (view, pod) for view in stages for pod in view.shown_pods
    }
    views = {"": _("Overall")} | ({"first": _("First stage")} if len(stages) > 1 else {})
    views |= {key: pod.pod.name for key, (view, pod) in pods.items() if view.stage.has_pods}
    shown = wanted if wanted in views else ""
    if shown in pods:
        rows = StageStandings(play, pods[shown][0]).of_pod(pods[shown][1])
    else:
        rows = StageStandings(play, stages[0]).overall() if shown else standings(play)

    has_figure = rows[-1].metrics if rows else {}
    keys = ["points", *(key for key in play.pack.ranking if key != "points" and key in has_figure)]
    headings = {} if shown in pods else _headings(play, rows)
    partings = {**menu, SEED: _("Better seed"), EXPELLED: _("Expelled"), "points": ""}
    lines, penalised = [], {penalty.entry_id for penalty in play.penalties}
    for place, row in enumerate(rows):
        neighbours = {near.decided_by for near in rows[place : place + 2]} - {"points"}
        lines.append(
            Line(
                row=row,
                heading=headings.get(place, ""),
                is_penalised=row.entry.pk in penalised,
                form=[form_letter(game, row.entry) for game in row.games],
                figures=[
                    (figure(row.metrics[key]) if key in row.metrics else "", key in neighbours)
                    for key in keys
                ],
                parted_by=partings.get(row.decided_by or "", ""),
                parting_figures=_parting_figures(rows[place - 1], row),
            )
        )
    return StandingsTable(
        title=views[shown] if shown else _("Final ranking") if play.event.is_finished else _("Standings"),
        views=views,
        shown=shown,
        columns=[menu[key] for key in keys],
        lines=lines,
        shows_pods=shown not in pods and bool(stages) and stages[0].stage.has_pods,
        games_out=len(play.games_out),
        order=[menu[key] for key in play.pack.ranking],
    )


def _parting_figures(above: Row, row: Row) -> str:
    key = row.decided_by or ""
    if key not in row.metrics or key not in above.metrics:
        return ""
    own, theirs = (figure(each.metrics[key]) for each in (row, above))
    return _("{own} to {theirs}").format(own=own, theirs=theirs)


def _headings(play: Play, rows: list[Row]) -> dict[int, str]:
    if rows and rows[0].pod.stage.is_final:
        starts = [place for place, row in enumerate(rows) if place == 0 or row.decided_by in (POD, CUT)]
        return {
            place: _("{pod}: figures of the final stage").format(pod=rows[place].pod)
            if rows[place].pod.stage.is_final
            else _("Below the cut: figures of the first stage")
            for place in starts
        }
    if len(play.announced_stages) != 1 or play.event.is_finished:
        return {}
    staying = [place for place, row in enumerate(rows) if row.entry.is_active]
    if not 0 < play.cut <= len(staying):
        return {}
    return {staying[play.cut - 1] + 1: _("The cut: the top {cut} go to the final").format(cut=play.cut)}
