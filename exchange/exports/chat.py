"""Standings as lines that need no fixed-width font."""

from rulepacks.words import count, figure
from tournament.queries.play import Play
from tournament.queries.standings import standings


def standings_text(play: Play) -> str:
    rows = standings(play)
    state = "final ranking" if play.event.is_finished else "standings"
    out = f" ({count(len(play.games_out), 'game')} still out)" if play.games_out else ""
    lines = [f"{play.event}: {state}{out}"]
    has_final = bool(rows) and rows[0].pod.stage.is_final
    heading = ""
    for row in rows:
        if has_final and heading != (band := row.pod.name if row.pod.stage.is_final else "Below the cut"):
            heading = band
            lines += ["", heading]
        faction = f" ({row.entry.faction})" if row.entry.faction else ""
        score = f"{count(float(row.metrics['points']), 'point')}, {figure(row.metrics['vp'])} VP"
        lines.append(f"{row.rank}. {row.entry}{faction}: {score}{', dropped' * row.entry.has_dropped}")
    # Pasted into a chat, a player called "@everyone" would otherwise ping the whole server.
    return (
        "\n".join(lines if rows else [*lines, "No round has been played yet."]).replace("@", "@\u200b") + "\n"
    )
