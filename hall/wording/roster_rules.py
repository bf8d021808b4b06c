"""What a pack asks of a roster, for the printed event pack."""

from rulepacks.pack import Pack
from rulepacks.roster_rules import ArmyRules, TeamRules
from rulepacks.words import count, listed


def rules_in_words(pack: Pack) -> list[str]:
    rules, limit = pack.roster, pack.points_limit
    points = f"{limit} points at most" if limit else "No points limit"
    if rules.team:
        return _team(rules.team, points.lower())
    return [points, *(_army(rules.army, limit or rules.army.highest_limit) if rules.army else ())]


def _team(rules: TeamRules, points: str) -> list[str]:
    roster, muster = rules.models, rules.muster
    return [
        f"{roster.least} to {roster.most} models of one faction, "
        f"with at least {count(rules.least_leaders, 'Leader')}",
        f"For each game you muster {muster.models.least} to {muster.models.most} of them, {points}: "
        f"one Leader, up to {muster.most_specialists} other specialists, no specialism twice, "
        "and no model above its maximum",
    ]


def _army(rules: ArmyRules, limit: int) -> list[str]:
    column = rules.column(limit)
    return [
        f"Leaders: {column.leaders.least} to {column.leaders.most}, one of them the general",
        f"Battleline: at least {column.least_battleline}",
        f"At most: Behemoths {column.behemoths}, Artillery {column.artillery}, "
        f"endless spells and invocations {column.spells}, reinforced units {column.reinforced}, "
        f"allied points {column.allied_points}",
        f"No unit above {limit * rules.dearest_unit_percent // 100} points",
        *[f"One grand strategy, from {listed(rules.grand_strategies)}"] * bool(rules.grand_strategies),
    ]
