"""Standings laid out for the page."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from hall.standings.columns import columns_for, team_columns
from hall.standings.lines import StandingsRow, StandingsTable
from tournament.queries.entrants import unnamed_members
from tournament.queries.event_state import EventState, PodState, StageState
from tournament.queries.standings import CUT, EXPELLED, POD, SEED, Row, StageStandings, has_a_place, standings
from tournament.queries.team_players import matches_out, players_by_team, team_name
from tournament.queries.team_standings import TeamRow, TeamStandings, team_standings

FIRST, PLAYERS = "first", "players"  # views, besides the whole event's and each pod's


def standings_table(state: EventState, wanted: str = "") -> StandingsTable:
    """The event's standings, which in a team event are the teams' unless ``PLAYERS`` is wanted."""
    stages, pack = state.announced_stages, state.pack
    pods = {
        f"{stage.stage.number}-{pod.pod.number}": (stage, pod) for stage in stages for pod in stage.shown_pods
    }
    views = {"": _("Teams"), PLAYERS: _("Players")} if pack.team_size else {"": _("Overall")}
    views |= {FIRST: _("First stage")} if len(stages) > 1 else {}
    views |= {key: pod.pod.name for key, (stage, pod) in pods.items() if stage.stage.has_pods}
    shown = wanted if wanted in views else ""
    part = pods.get(shown) or ((stages[0], None) if shown == FIRST else None)
    is_of_teams = bool(pack.team_size) and shown != PLAYERS

    rows: Sequence[Row | TeamRow] = _teams(state, part) if is_of_teams else _players(state, part)
    columns = (team_columns if is_of_teams else columns_for)(pack, rows[-1] if rows else None)
    headings = {} if shown in (*pods, PLAYERS) else _headings(state, rows)
    expelled = (place for place, row in enumerate(rows) if row.decided_by == EXPELLED)
    if (last := next(expelled, None)) is not None:
        headings[last] = _("Expelled, and so placed last")
    menu, ranked_by = (
        (pack.team_tiebreak_menu, pack.teams.ranking) if is_of_teams else (pack.tiebreak_menu, pack.ranked_by)
    )
    partings = {**menu, SEED: _("Better seed"), ranked_by[0]: "", EXPELLED: ""}
    penalised, members = {penalty.entry_id for penalty in state.penalties}, players_by_team(state)
    lines = [
        StandingsRow(
            row=row,
            above=rows[place - 1],
            parted_from_below_by=rows[place + 1].decided_by if place + 1 < len(rows) else None,
            columns=columns,
            heading=headings.get(place, ""),
            is_penalised=_is_penalised(row) if isinstance(row, TeamRow) else row.entry.pk in penalised,
            parted_by=partings.get(row.decided_by or "", "") if _may_be_tied(state, row) else "",
            players=members[row.team] if isinstance(row, TeamRow) else [row.entry],
            team_name="" if isinstance(row, TeamRow) else team_name(state, row.entry),
            has_a_place=_has_a_place(state, row),
        )
        for place, row in enumerate(rows)
    ]
    return StandingsTable(
        title=_title(state, views, shown),
        views=views,
        shown=shown,
        columns=columns,
        lines=lines,
        shows_pods=shown not in pods and bool(stages) and stages[0].stage.has_pods,
        games_out=len(state.games_out),
        matches_out=len(matches_out(state)),
        is_of_teams=is_of_teams,
        is_of_pairs=pack.doubles,
    )


def individual_table(state: EventState) -> StandingsTable:
    """The players' standings, in any event."""
    return standings_table(state, PLAYERS)


def _players(state: EventState, part: tuple[StageState, PodState | None] | None) -> list[Row]:
    if part is None:
        return standings(state)
    ranked, unnamed = StageStandings(state, part[0]), unnamed_members(state)
    return ranked.of_pod(part[1], without=unnamed) if part[1] else ranked.overall(without=unnamed)


def _teams(state: EventState, part: tuple[StageState, PodState | None] | None) -> list[TeamRow]:
    everyone = team_standings(state)
    if part is None:
        return everyone
    ranked, unnamed = TeamStandings(state, part[0]), {*state.teams.values()} - {row.team for row in everyone}
    if part[1] is None:
        return ranked.overall(without=unnamed)
    return [row for row in ranked.of_pod(part[1]) if row.team not in unnamed]


def _title(state: EventState, views: dict[str, str], shown: str) -> str:
    if shown:
        return _("Individual standings") if shown == PLAYERS else views[shown]
    if state.event.is_finished:
        return _("Final ranking")
    return _("Team standings") if state.pack.team_size else _("Standings")


def _is_penalised(row: TeamRow) -> bool:
    """Whether a judge has taken points or VP from the team in a match that counts here."""
    return any(
        match.taken[match.side_of(row.team)]
        or any(entry.team_id == row.team.pk for game in match.games for entry, _vp in game.penalised)
        for match in row.matches
    )


def _has_a_place(state: EventState, row: Row | TeamRow) -> bool:
    return isinstance(row, TeamRow) or has_a_place(state, row)


def _may_be_tied(state: EventState, row: Row | TeamRow) -> bool:
    """A row that has no place yet, or is lower for having left a knockout earlier, lost no tie."""
    return _has_a_place(state, row) and not (row.pod.stage.is_knockout and row.decided_by == "wins")


def _headings(state: EventState, rows: Sequence[Row | TeamRow]) -> dict[int, str]:
    if rows and rows[0].pod.stage.is_final:
        starts = [place for place, row in enumerate(rows) if place == 0 or row.decided_by in (POD, CUT)]
        if not rows[0].pod.stage.is_knockout:
            final = _("{pod}: figures of the final stage")
        elif state.pack.team_size:
            final = _("{pod}: by matches won, then seed")
        else:
            final = _("{pod}: by games won, then seed")
        return {
            place: final.format(pod=rows[place].pod)
            if rows[place].pod.stage.is_final
            else _("Below the cut: figures of the first stage")
            for place in starts
        }
    if len(state.announced_stages) != 1 or state.event.is_finished:
        return {}
    staying = [place for place, row in enumerate(rows) if row.competitor.is_active]
    if not 0 < (cut := state.cut) <= len(staying):
        return {}
    return {staying[cut - 1] + 1: _("The cut: the top {cut} go to the final").format(cut=cut)}
