"""How many units of each battlefield role an army has."""

from rosters.checks.factions import same_faction
from rosters.checks.phrases import count, listing, names
from rosters.checks.report import Inspection
from rosters.readers.roster import ALLY, ARTILLERY, BATTLELINE, BEHEMOTH, COALITION, LEADER, Roster
from rosters.readers.words import fold
from rulepacks.pack import Pack
from rulepacks.roster_rules import ArmyRules, Column


def check_roles(inspection: Inspection, pack: Pack, rules: ArmyRules, column: Column) -> None:
    _check_leaders(inspection, rules, column)
    _check_battleline(inspection, pack, rules, column.least_battleline)
    _check_most(inspection, BEHEMOTH, column.behemoths, "Behemoth", "Behemoths")
    _check_most(inspection, ARTILLERY, column.artillery, "Artillery unit", "Artillery units")


def with_own_rules(roster: Roster, rules: ArmyRules) -> list[int]:
    named = [fold(name) for name in rules.own_rules]
    return [i for i, unit in enumerate(roster.units) if any(name in fold(unit.name) for name in named)]


def _open(roster: Roster, role: str) -> list[int]:
    """The units that may have the role unseen. The builder's own count leaves nothing open."""
    return [] if roster.tally(role) is not None else roster.maybe_having(role)


def _several(roster: Roster, units: list[int]) -> dict[int, int]:
    """Those typed with a count that could be of units, and how many more each would make."""
    return {index: more for index in units if (more := roster.units[index].hidden_copies)}


def _how_many(roster: Roster, several: dict[int, int]) -> str:
    lines = listing(f"“{more + 1} x {roster.units[index].name}”" for index, more in several.items())
    return f"Is {'each of ' * (len(several) > 1)}{lines} one unit, or that many units?"


def _check_leaders(inspection: Inspection, rules: ArmyRules, column: Column) -> None:
    roster, least, most = inspection.roster, column.leaders.least, column.leaders.most
    rule = inspection.rule("leader-count", f"An army has {least} to {most} Leaders")
    leaders, tally = roster.having(LEADER), roster.tally(LEADER)
    disputed = [index for index in with_own_rules(roster, rules) if index in leaders]
    certain = max(len(leaders) - len(disputed), tally or 0)
    possible = certain + len(_open(roster, LEADER)) + (len(disputed) if tally is None else 0)
    several = _several(roster, leaders)
    if certain > most:
        rule.error(f"The army has {certain} Leaders; the most is {most}.", leaders)
    elif possible < least:
        inspection.lacks(rule, f"The army has {count(possible, 'Leader')}; it needs at least {least}.")
    elif disputed and (possible > most or certain < least):
        rule.ask(
            f"Does {names(roster, disputed)} count as a Leader? The army has {certain} others, "
            f"and needs {least} to {most}.",
            disputed,
        )
    elif possible > most or certain < least:
        marked = _open(roster, LEADER)
        if len(marked) == len(roster.units):
            rule.ask(f"This list shows no roles. Are {least} to {most} of its units Leaders?")
        else:
            rule.ask(
                f"The list shows {count(certain, 'Leader')} and may hide others. "
                f"Are there {least} to {most}?",
                marked,
            )
    elif possible + sum(several.values()) > most:
        rule.ask(f"{_how_many(roster, several)} The most is {count(most, 'Leader')}.", several)


def _check_battleline(inspection: Inspection, pack: Pack, rules: ArmyRules, least: int) -> None:
    roster = inspection.roster
    rule = inspection.rule("battleline-count", f"At least {count(least, 'Battleline unit')}, allies aside")
    outsiders = {*roster.having(ALLY), *roster.having(COALITION)}
    own = [index for index in roster.having(BATTLELINE) if index not in outsiders]
    certain = max(len(own), roster.tally(BATTLELINE) or 0)
    hidden = set(_open(roster, BATTLELINE))
    if roster.faction and any(same_faction(roster.faction, name, pack) for name in rules.battleline_leaders):
        hidden |= {i for i in _open(roster, BEHEMOTH) if roster.units[i].has(LEADER)} - set(own)
    hidden -= outsiders
    several = _several(roster, [*own, *sorted(hidden)])
    if certain + len(hidden) < least <= certain + len(hidden) + sum(several.values()):
        rule.ask(f"{_how_many(roster, several)} The army needs {count(least, 'Battleline unit')}.", several)
    elif certain + len(hidden) < least:
        allied = sorted(outsiders.intersection(roster.having(BATTLELINE)))
        aside = f" Allies never count, which leaves out {names(roster, allied)}." if allied else ""
        inspection.lacks(
            rule,
            f"The army has {count(certain, 'Battleline unit')}; it needs at least {least}.{aside}",
            allied,  # the units that do count are not at fault
        )
    elif certain < least:
        rule.ask(
            f"The list shows {count(certain, 'Battleline unit')} and may hide others: "
            f"are at least {least - certain} of these units Battleline too?",
            hidden,
        )


def _check_most(inspection: Inspection, role: str, most: int, noun: str, plural: str) -> None:
    roster = inspection.roster
    rule = inspection.rule(f"{role}-count", f"At most {count(most, noun, plural)}")
    shown, hidden = roster.having(role), _open(roster, role)
    certain = max(len(shown), roster.tally(role) or 0)
    if certain > most:
        rule.error(f"The army has {count(certain, noun, plural)}; the most is {most}.", shown)
    elif certain + len(hidden) > most:
        what = "list may not show every role" if roster.by_hand else "export hides second roles"
        rule.ask(f"This {what}: are more than {most} of these units {plural}?", shown + hidden)
    elif certain + len(hidden) + sum((several := _several(roster, shown)).values()) > most:
        rule.ask(f"{_how_many(roster, several)} The most is {count(most, noun, plural)}.", several)
