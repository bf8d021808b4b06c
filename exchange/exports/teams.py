"""The headings and rows of the exports that only a team event has."""

from django.utils.translation import gettext as _

from rulepacks.team_rules import BATTLE_POINTS, GAME_WINS
from rulepacks.tiebreaks import CUT, POD, SEED
from rulepacks.words import plain
from tournament.queries.event_state import EventState
from tournament.queries.matches import MatchState
from tournament.queries.team_players import players_by_team
from tournament.queries.team_standings import team_standings

Cells = list[str | int | float | None]


def team_standing_rows(state: EventState) -> tuple[list[str], list[Cells]]:
    rows, menu, players = team_standings(state), state.pack.team_tiebreak_menu, players_by_team(state)
    keys = dict.fromkeys(("points", *state.pack.teams.ranking, GAME_WINS, BATTLE_POINTS, "vp"))
    figures = [key for key in keys if any(key in row.metrics for row in rows)]
    parted_by = menu | {SEED: _("Better seed"), POD: _("Final pod"), CUT: _("The cut")}
    headings = [_("Rank"), _("Team"), _("Players"), _("Stage"), _("Pod"), *(menu[key] for key in figures)]
    headings += [_("Decided by"), _("Dropped"), _("Won"), _("Lost"), _("Drawn")]
    return headings, [
        [
            *(row.rank, row.team.name, ", ".join(map(str, players[row.team]))),
            *(str(row.pod.stage), row.pod.name),
            *(plain(round(float(row.metrics[key]), 6)) if key in row.metrics else None for key in figures),
            parted_by.get(row.decided_by or ""),
            _("Yes") if row.team.has_dropped else _("No"),
            *row.record,
        ]
        for row in rows
    ]


def match_rows(state: EventState) -> tuple[list[str], list[Cells]]:
    """The published matches. One that is not over has no figures."""
    matches = [match for stage in state.stages for match in stage.published_matches()]
    matches.sort(key=lambda match: (match.round.pod.stage.number, match.round.number))
    headings = [_("Stage"), _("Pod"), _("Round"), _("First table"), _("Mission"), _("Team A"), _("Team B")]
    headings += [_("Winner"), _("Ending"), _("Score A"), _("Score B"), _("Points A"), _("Points B")]
    return [*headings, _("Games won A"), _("Games won B")], [_match(match) for match in matches]


def _match(match: MatchState) -> Cells:
    round_, outcome = match.round, match.outcome
    cells: Cells = [str(round_.pod.stage), round_.pod.name, round_.number, min(match.tables, default=None)]
    cells += [round_.mission, match.a.name, match.b.name if match.b else None]
    if outcome:
        cells += [str(match.winner or (_("Drawn") if outcome.is_drawn else "")), outcome.ending]
        for a, b in (outcome.score, outcome.points, outcome.game_wins):
            cells += [plain(a), plain(b) if match.b else None]
    return cells
