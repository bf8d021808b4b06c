"""The rules for a Battle-forged kill team."""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations, islice

from rosters.checks import team
from rosters.checks.phrases import alike, count, names
from rosters.checks.report import Inspection
from rosters.readers.roster import COMMANDER, LEADER, LIMITED, RETAINER, Roster
from rulepacks.pack import Pack
from rulepacks.roster_rules import MusterRules

_MOST_TEAMS_TRIED = 5000


def check_muster(inspection: Inspection, pack: Pack, rules: MusterRules) -> None:
    team.check_size(inspection, rules.models, "kill team")
    team.check_keyword(inspection, pack)
    _check_leader(inspection)
    _check_specialists(inspection, rules)
    _check_maximums(inspection)
    if commanders := inspection.roster.having(COMMANDER):
        inspection.rule("commander", team.COMMANDERS).ask(
            f"The rules do not mention Commanders. May {names(inspection.roster, commanders)} be fielded?",
            commanders,
        )


def _check_leader(inspection: Inspection) -> None:
    rule = inspection.rule("leader-count", "A kill team has exactly one Leader")
    roster = inspection.roster
    leaders, marked = roster.having(LEADER), roster.maybe_having(LEADER)
    if len([index for index in leaders if LEADER not in roster.units[index].maybe]) > 1:
        rule.error(f"{len(leaders)} models are Leaders; exactly one must be.", leaders)
    elif len(leaders) > 1 or 0 < len(marked) < len(roster.units):
        doubtful = sorted(leaders + marked)
        rule.ask(
            f"The list may mean {names(roster, doubtful, 'or')} to lead. Is exactly one model a Leader?",
            doubtful,
        )
    elif marked:
        rule.ask(
            "The list shows no specialisms. Is exactly one model a Leader, and are the specialists legal?"
        )
    elif not leaders:
        inspection.lacks(rule, "No model is a Leader; exactly one must be.")


def _specialists(roster: Roster, among: Collection[int]) -> list[int]:
    return [index for index in among if roster.units[index].is_specialist]


def _check_specialists(inspection: Inspection, rules: MusterRules) -> None:
    roster, most = inspection.roster, rules.most_specialists
    specialists = _specialists(roster, range(len(roster.units)))
    rule = inspection.rule("specialist-count", f"At most {count(most, 'specialist')} besides the Leader")
    if len(specialists) > most:
        rule.error(
            f"There are {len(specialists)} specialists besides the Leader; the most is {most}.", specialists
        )
    rule = inspection.rule("specialism-repeated", "No specialism is taken twice")
    holders = defaultdict(list)
    for index in sorted({*specialists, *roster.having(RETAINER)}):
        holders[roster.units[index].specialism].append(index)
    for specialism, group in holders.items():
        if len([index for index in group if not roster.units[index].has(RETAINER)]) > 1:
            rule.error(f"{len(group)} models have the {specialism} specialism; only one may.", group)
        elif specialism and len(group) > 1:
            rule.ask(
                f"{names(roster, group)} share the {specialism} specialism. May a retainer do so?", group
            )


def _check_maximums(inspection: Inspection) -> None:
    roster = inspection.roster
    rule = inspection.rule("model-maximum", "No model is above its datasheet maximum")
    unknown = []
    for group in alike(roster, range(len(roster.units))):
        if _is_over_maximum(roster, group):
            model = roster.units[group[0]]
            most = min(m for index in group if (m := roster.units[index].maximum) is not None)
            rule.error(f"The kill team has {len(group)} of {model.name}; the most is {most}.", group)
        elif len(group) > 1 and any(roster.units[index].may_have(LIMITED) for index in group):
            unknown += group
    if unknown:
        rule.ask(f"This list shows no maximums. Do the datasheets allow {names(roster, unknown)}?", unknown)


def _is_over_maximum(roster: Roster, group: list[int]) -> bool:
    maximums = (roster.units[index].maximum for index in group)
    return any(most is not None and len(group) > most for most in maximums)


def check_barred(inspection: Inspection, barred: Collection[int]) -> None:
    if fielded := [index for index in barred if 0 <= index < len(inspection.roster.units)]:
        inspection.rule("barred", "No barred model is fielded").error(
            f"A judge has barred {names(inspection.roster, fielded)}.", fielded
        )


def check_fieldable(inspection: Inspection, pack: Pack, rules: MusterRules, barred: Collection[int]) -> None:
    """Whether any legal kill team can be drawn from a command roster."""
    roster = inspection.roster
    out = [index for index in range(len(roster.units)) if index in barred]
    if roster.maybe_having(LEADER) or not (
        out or (roster.having(LEADER) and len(roster.units) >= rules.models.least)
    ):
        return  # the roster's own rules have said all there is to say
    rule = inspection.rule("fieldable", "A legal kill team can be mustered")
    if _can_field(roster, set(out), rules, pack.points_limit):
        return
    within = f" within {pack.points_limit} points" if pack.points_limit else ""
    if out:
        rule.error(
            f"With {names(roster, out)} barred, no legal kill team can be fielded{within}. "
            "The player forfeits games until that is mended.",
            out,
        )
    else:
        rule.note(f"No legal kill team can be mustered from these models{within}.")


def _can_field(roster: Roster, barred: set[int], rules: MusterRules, limit: int | None) -> bool:
    """Leaving a model out never breaks a rule, so only the smallest teams need be tried."""
    free = sorted(set(range(len(roster.units))) - barred, key=lambda index: roster.units[index].points)
    leaders = [index for index in free if roster.units[index].has(LEADER)]
    others = [index for index in free if not roster.units[index].has(LEADER)]
    teams = (
        (leader, *rest) for rest in combinations(others, max(rules.models.least - 1, 0)) for leader in leaders
    )
    if leaders and any(
        _is_legal(roster, picked, rules, limit) for picked in islice(teams, _MOST_TEAMS_TRIED)
    ):
        return True
    return bool(leaders) and next(teams, None) is not None  # with teams untried, nothing is proved


def _is_legal(roster: Roster, picked: tuple[int, ...], rules: MusterRules, limit: int | None) -> bool:
    if limit is not None and sum(roster.units[index].points for index in picked) > limit:
        return False
    specialisms = [roster.units[index].specialism for index in _specialists(roster, picked)]
    if len(specialisms) > rules.most_specialists or len(set(specialisms)) < len(specialisms):
        return False
    return not any(_is_over_maximum(roster, group) for group in alike(roster, picked))
