"""The rules for an army of units with battlefield roles."""

from collections import Counter

from rosters.checks.allies import check_allies
from rosters.checks.battalions import check_battalions
from rosters.checks.phrases import alike, count, listing, names
from rosters.checks.report import Inspection
from rosters.checks.roles import check_roles
from rosters.checks.unit_sizes import check_unit_sizes, most_hidden_reinforcements
from rosters.readers.roster import ALLY, COALITION, GENERAL, LEADER, UNIQUE
from rosters.readers.words import fold
from rulepacks.pack import Pack
from rulepacks.roster_rules import ArmyRules


def check_army(inspection: Inspection, pack: Pack, rules: ArmyRules) -> None:
    limit = pack.points_limit
    column = rules.column(limit or rules.highest_limit)
    if limit:
        _check_dearest(inspection, limit * rules.dearest_unit_percent // 100)
    check_roles(inspection, pack, rules, column)
    _check_general(inspection)
    _check_unique(inspection)
    _check_spells(inspection, column.spells)
    check_unit_sizes(inspection, rules, column)
    check_allies(inspection, pack, rules, column)
    check_battalions(inspection, rules)
    if rules.grand_strategies:
        _check_grand_strategy(inspection, rules.grand_strategies)


def _check_dearest(inspection: Inspection, most: int) -> None:
    roster = inspection.roster
    rule = inspection.rule("unit-cost", f"No unit costs more than {most} points")
    gap = (roster.stated_points or roster.points) - roster.points
    costs = Counter(unit.points for unit in roster.units)
    for index, unit in enumerate(roster.units):
        over = f"{unit.name} costs {unit.points} points; the most for one unit is {most}."
        # Linked units each print the cost of the pair, and some exports print a unit's cost unreinforced.
        if unit.points > most and costs[unit.points] > 1 and gap <= -unit.points:
            rule.ask(f"{over} Is that cost shared with a linked unit?", [index])
        elif unit.points > most and unit.hidden_copies:
            rule.ask(f"{over} Is that the cost of {unit.models} units together?", [index])
        elif unit.points > most:
            rule.error(over, [index])
        elif unit.points * (1 + min(most_hidden_reinforcements(unit), gap // max(unit.points, 1))) > most:
            rule.ask(
                f"{unit.name} may be shown at its unreinforced cost. Is it {most} points or fewer?", [index]
            )


def _check_general(inspection: Inspection) -> None:
    roster = inspection.roster
    rule = inspection.rule("general", "The general is one Leader of the army's own faction")
    generals = roster.having(GENERAL)
    if len(generals) > 1:
        rule.error(f"{len(generals)} units are marked as the general; only one may be.", generals)
    elif not generals and roster.by_hand:
        rule.ask("No unit is marked as the general. Which Leader is it?", roster.having(LEADER))
    elif not generals:
        inspection.lacks(rule, "No unit is marked as the general; one Leader must be.")
    for index in generals:
        general = roster.units[index]
        if general.has(ALLY) or general.has(COALITION):
            kind = "an ally" if general.has(ALLY) else "a coalition unit"
            rule.error(f"{general.name} is {kind}, and so cannot be the general.", [index])
        elif general.may_have(LEADER):
            rule.ask(f"Is the general, {general.name}, a Leader?", [index])
        elif not general.has(LEADER):
            rule.error(f"The general, {general.name}, is not a Leader.", [index])


def _check_unique(inspection: Inspection) -> None:
    roster = inspection.roster
    rule = inspection.rule("unique", "No Unique unit is taken twice")
    for group in alike(roster, range(len(roster.units))):
        units = [roster.units[index] for index in group]
        if len(group) > 1 and any(unit.has(UNIQUE) for unit in units):
            rule.error(f"{units[0].name} is Unique, but the army has {len(group)}.", group)
        elif len(group) > 1 and any(unit.may_have(UNIQUE) for unit in units):
            rule.ask(f"The army has {names(roster, group)}. Is that unit Unique?", group)


def _check_spells(inspection: Inspection, most: int) -> None:
    spells = [spell.name for spell in inspection.roster.spells]
    title = count(most, "endless spell or invocation", "endless spells and invocations")
    rule = inspection.rule("spell-count", f"At most {title}")
    if len(spells) > most:
        rule.error(
            f"The army has {len(spells)} spells and invocations ({listing(spells)}); the most is {most}."
        )
    rule = inspection.rule("spell-repeated", "No endless spell or invocation is taken twice")
    copies = Counter(map(fold, spells))
    for key, name in {fold(name): name for name in spells}.items():
        if copies[key] > 1:
            rule.error(f"{name} is taken {copies[key]} times; once is the most.")


def _check_grand_strategy(inspection: Inspection, allowed: tuple[str, ...]) -> None:
    roster, choice = inspection.roster, listing(allowed, "or")
    rule = inspection.rule("grand-strategy", f"The roster records one grand strategy: {choice}")
    chosen = roster.grand_strategies
    if not chosen and roster.by_hand and not roster.edited:
        rule.ask(f"No grand strategy is recorded. Is it {choice}?")
    elif not chosen:
        rule.error(f"No grand strategy is recorded. Choose {choice}.")
    elif len(chosen) > 1:
        rule.error(
            f"{len(chosen)} grand strategies are recorded ({listing(chosen)}). Choose one of {choice}."
        )
    elif fold(chosen[0]) not in map(fold, allowed):
        rule.error(f"{chosen[0]} is not a grand strategy of this event. Choose {choice}.")
