"""What a change of rules would do to an event that has begun."""

from rulepacks.words import count, figure, listed, ordinal
from tournament.queries.play import Play
from tournament.queries.standings import Row, standings

_SCORING_PARTS = ("ranking", "scoring", "sheet")
_MOST_SHOWN = 12


def rescoring_warnings(play: Play, rescored: Play) -> list[str]:
    def differs(*parts: str) -> bool:
        return any(getattr(play.pack, part) != getattr(rescored.pack, part) for part in parts)

    old = {row.entry: row for row in standings(play)}
    rows = [(old[row.entry], row) for row in standings(rescored)]
    moves = sum(was.rank != now.rank for was, now in rows)
    rows.sort(key=lambda pair: pair[0].rank == pair[1].rank)
    effects = [effect for was, now in rows if (effect := _effect(was, now))]
    if len(effects) > _MOST_SHOWN:
        effects[_MOST_SHOWN:] = [f"{count(len(effects) - _MOST_SHOWN, 'other')} would change too."]
    if play.games_out and differs("live", "primaries"):
        effects.append(
            "Games are being played. Their score cards lose what is marked on any line you rename or remove."
        )
    if not (effects or differs(*_SCORING_PARTS)):
        return []
    summary = f"{count(moves, 'player')} would change place" if moves else "Nobody changes place now"
    return [f"The event has begun. {summary}, and the change will be in the public log.", *effects]


def _effect(was: Row, now: Row) -> str:
    changes = [f"from {ordinal(was.rank)} to {ordinal(now.rank)}"] * (was.rank != now.rank)
    for key, unit in (("points", "points"), ("vp", "VP")):
        if was.metrics[key] != now.metrics[key]:
            changes.append(f"from {figure(was.metrics[key])} to {figure(now.metrics[key])} {unit}")
    return f"{now.entry} goes {listed(changes)}." if changes else ""
