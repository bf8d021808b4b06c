"""An army's one faction, its allies and its coalition units."""

from math import ceil

from rosters.checks.factions import same_faction
from rosters.checks.phrases import names
from rosters.checks.report import Inspection, Rule
from rosters.checks.roles import with_own_rules
from rosters.readers.roster import ALLY, COALITION, ENHANCED, Roster
from rulepacks.pack import Pack
from rulepacks.roster_rules import ArmyRules, Column


def check_allies(inspection: Inspection, pack: Pack, rules: ArmyRules, column: Column) -> None:
    roster = inspection.roster
    _check_faction(inspection, pack, column)
    _check_allied_points(inspection, rules, column.allied_points)
    if allies := roster.having(ALLY):
        rule = inspection.rule("ally-count", f"At most {rules.allies_in_four} unit in 4 is an ally")
        _check_share(rule, roster, allies, "allies", rules.allies_in_four, rules.allies_in_four)
        rule = inspection.rule("ally-enhancement", "An ally takes no enhancements")
        if enhanced := [index for index in allies if roster.units[index].has(ENHANCED)]:
            rule.error(
                f"An ally cannot take an artefact or a command trait: {names(roster, enhanced)}.", enhanced
            )
    if coalition := roster.having(COALITION):
        share = rules.coalition_in_four
        rule = inspection.rule(
            "coalition-count", f"At most {share.least} or {share.most} units in 4 are coalition"
        )
        _check_share(rule, roster, coalition, "coalition units", share.least, share.most)


def _check_faction(inspection: Inspection, pack: Pack, column: Column) -> None:
    roster = inspection.roster
    rule = inspection.rule("single-faction", "All units are from one faction, allies aside")
    own = {i: unit for i, unit in enumerate(roster.units) if not unit.has(ALLY) and not unit.has(COALITION)}
    keywords = dict.fromkeys(unit.faction for unit in own.values() if unit.faction)
    faction = roster.faction or next(iter(keywords), "")
    for keyword in keywords:
        if not same_faction(keyword, faction, pack):
            strangers = [index for index, unit in own.items() if unit.faction == keyword]
            rule.error(f"The faction of {names(roster, strangers)} is {keyword}, not {faction}.", strangers)
    faction = faction or "one faction"
    if unproven := [index for index, unit in own.items() if not unit.faction]:
        which = (
            "every unit that is not marked as an ally"
            if len(unproven) == len(own)
            else names(roster, unproven)
        )
        rule.ask(
            f"This list does not show keywords. Is {which} from {faction}?",
            unproven * (len(unproven) < len(own)),
        )
    elif unmarked := [index for index, unit in own.items() if unit.may_have(ALLY)]:
        rule.ask(
            f"This export does not mark allies. Is every unit from {faction}? If not, do the allies cost "
            f"{column.allied_points} points or fewer, leave enough Battleline, and leave out the general?",
            unmarked * (len(unmarked) < len(own)),
        )


def _check_allied_points(inspection: Inspection, rules: ArmyRules, most: int) -> None:
    roster = inspection.roster
    allies = roster.having(ALLY)
    points = max(sum(roster.units[index].points for index in allies), roster.tally(ALLY) or 0)
    if points <= most and roster.maybe_having(ALLY):
        return  # asked with the faction
    rule = inspection.rule("allied-points", f"At most {most} points of allies")
    if points > most and allies and allies == with_own_rules(roster, rules):
        rule.ask(
            f"{names(roster, allies)} costs {points} points, above the {most} allowed for allies. "
            "Do the unit's own rules allow that at this event?",
            allies,
        )
    elif points > most:
        rule.error(f"Allies cost {points} points; the most is {most}.", allies)


def _check_share(rule: Rule, roster: Roster, units: list[int], kind: str, surely: int, at_best: int) -> None:
    """How a share is rounded is unconfirmed, so only what breaks it either way is an error."""
    found = (
        f"Of {len(roster.units)} units, {len(units)} {'is' if len(units) == 1 else 'are'} among the {kind}"
    )
    if len(units) > ceil(len(roster.units) * at_best / 4):
        rule.error(f"{found}; at most {at_best} in 4 may be.", units)
    elif len(units) > len(roster.units) * surely // 4:
        rule.ask(f"{found}, which is more than {surely} in 4. Is that allowed?", units)
