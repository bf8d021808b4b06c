"""What a round is played for, in words."""

from rulepacks.pack import Pack
from rulepacks.rolls import rolled_primaries
from rulepacks.words import count
from tournament.models import Round


def primary_lines(pack: Pack, round_: Round) -> list[tuple[str, str]]:
    """Each primary's name, and how it scores."""
    lines = []
    for rolled in rolled_primaries(pack, round_.rolls):
        markers = f"{count(rolled.markers, 'marker')}, " if rolled.markers else ""
        lines.append((rolled.rule.name, f"{markers}{rolled.rule.vp} VP {rolled.rule.scored}"))
    return lines


def battlefield(pack: Pack) -> str:
    if size := pack.battle_size:
        return f"{size.name}: first to {size.target} VP, on a table of {size.table}."
    if not (pack.roster.army and pack.points_limit):
        return ""
    column = pack.roster.army.column(pack.points_limit)
    terrain = count(column.terrain_features, "terrain feature") if column.terrain_features else None
    least = ", with ".join(filter(None, (column.battlefield, terrain)))
    return f"At least {least}." if least else ""
