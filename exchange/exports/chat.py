"""The standings as plain text for a chat, in lines that need no fixed-width font."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulepacks.team_rules import BATTLE_POINTS, GAME_WINS
from rulepacks.words import count, figure, isolated
from tournament.models import Pod
from tournament.names import clean_name
from tournament.queries.event_state import EventState
from tournament.queries.standings import Row, has_a_place, standings
from tournament.queries.team_players import matches_out, team_name
from tournament.queries.team_standings import TeamRow, team_standings


def standings_text(state: EventState) -> str:
    title = _("{event}: final ranking") if state.event.is_finished else _("{event}: standings")
    lines = [title.format(event=_in_a_line(state.event.name))]
    if out := len(matches_out(state)):
        lines[0] += " " + ngettext("({n} match still out)", "({n} matches still out)", out).format(n=out)
    elif state.games_out:
        lines[0] += " " + _("({games} still out)").format(games=count(len(state.games_out), "game"))
    teams = _in_bands([(row.pod, _team_line(row)) for row in team_standings(state)])
    players = _in_bands([(row.pod, _player_line(state, row)) for row in standings(state)])
    lines += [*teams, *["", _("Individual standings")] * bool(teams and players), *players]
    if not (teams or players):
        lines.append(_("No round has been played yet."))
    # Pasted into a chat, a player called "@everyone" would otherwise ping the whole server.
    return "\n".join(lines).replace("@", "@\u200b") + "\n"


def _in_bands(rows: list[tuple[Pod, str]]) -> list[str]:
    """The lines, under a heading for each pod of a final and one for everyone else."""
    has_final, heading, lines = bool(rows) and rows[0][0].stage.is_final, "", []
    for pod, line in rows:
        if has_final and heading != (band := pod.name if pod.stage.is_final else _("Below the cut")):
            heading = band
            lines += ["", clean_name(heading)]
        lines.append(line)
    return lines


def _player_line(state: EventState, row: Row) -> str:
    about = ", ".join(map(_in_a_line, filter(None, (team_name(state, row.entry), row.entry.faction))))
    score = _("{points}, {vp} VP, dropped") if row.entry.has_dropped else _("{points}, {vp} VP")
    if row.is_expelled:
        score = _("{points}, {vp} VP, expelled")
    is_by_points = state.pack.ranked_by[0] == "points"
    points = count(float(row.metrics["points"]), "point") if is_by_points else row.record_line
    score = score.format(points=points, vp=figure(row.metrics["vp"]))
    who = _in_a_line(str(row.entry)) + (f" ({about})" if about else "")
    if not has_a_place(state, row):
        return _("{player}: no result yet").format(player=who)
    return f"{row.rank}. {who}: {score}"


def _team_line(row: TeamRow) -> str:
    score = _("{points}, {games} won, {score} scored").format(
        points=count(float(row.metrics["points"]), "point"),
        games=count(float(row.metrics[GAME_WINS]), "game"),
        score=figure(row.metrics[BATTLE_POINTS]),
    )
    score = _("{score}, dropped").format(score=score) if row.team.has_dropped else score
    return f"{row.rank}. {_in_a_line(row.team.name)}: {score}"


def _in_a_line(name: str) -> str:
    """A name made safe for a line of text: it cannot break the line, or reorder the score beside it."""
    return isolated(clean_name(name))
