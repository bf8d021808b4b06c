"""Why two teams meet, in one sentence made from the reason that the draw gave."""

from django.utils.translation import gettext_lazy as _

from hall.rounds.reasons import BY_SEEDS, FAULTS, PAIRS, USUAL, drawn_because
from pairing.engine import ByeReason, Reason
from rulepacks.matches import score_walkover
from rulepacks.pack import Pack
from rulepacks.words import figure
from tournament.queries.matches import MatchState

_KEPT_APART = _(
    "{a} ({a_points}) meets {b} ({b_points}), because keeping to the brackets would bring together "
    "teams that have met or must be kept apart, now or in a later round"
)
TEAMS = PAIRS | {
    Reason.SAME_POINTS: _("{a} and {b} were drawn together at random from the teams on {a_points}"),
    Reason.PULLED_UP: _(
        "{b} ({b_points}) was pulled up to meet {a} ({a_points}), "
        "because an odd number of teams were left to pair above"
    ),
    Reason.AVOIDS_REMATCH: _KEPT_APART,
    Reason.FOR_SIDES: _KEPT_APART,
    Reason.IN_ORDER: _("{a} and {b} meet because the teams on {a_points} are paired {within}"),
    Reason.NEAR_ORDER: _(
        "The teams on {a_points} are paired {within}; {a} and {b} meet because following that exactly "
        "would bring together teams that have met or are kept apart, now or in a later round"
    ),
}
TEAMS_BY_SEEDS = BY_SEEDS | {
    Reason.NEAR_ORDER: _(
        "Round 1 is paired by seeds, {within}, except where teams are kept apart: "
        "{a} has {a_seed} and {b} has {b_seed}"
    ),
}
TEAMS_BY_SEVERAL = {
    Reason.SAME_POINTS: _(
        "{a} and {b} were drawn together at random from the teams on {a_points} that are level on {others}"
    ),
    Reason.NEAR_ORDER: _(
        "{a} and {b} are both on {a_points}, and meet because not every team there "
        "could have an opponent that is level with it on {others}"
    ),
}
BYES = {
    ByeReason.RANDOM: _("there is an odd number of teams, and the lot fell on it"),
    ByeReason.LOWEST_RANKED: _("there is an odd number of teams, and none is placed lower"),
    ByeReason.LOWEST_WITHOUT_BYE: _(
        "there is an odd number of teams, and it is the lowest-ranked of those that have sat out least"
    ),
    ByeReason.AVOIDS_REMATCH: _(
        "there is an odd number of teams, and leaving out the first in line would bring together "
        "teams that have met or must be kept apart, now or in a later round"
    ),
    ByeReason.LARGER_SIDE: _(
        "there is an odd number of teams, and it is last in line on the larger side, "
        "among those that have sat out least"
    ),
    ByeReason.TOP_SEED: _("there is an odd number of teams, and it is the best seed"),
    ByeReason.BY_HAND: _("staff put it there by hand"),
    ByeReason.ALONE: _("no other team is left to draw in its pod"),
    ByeReason.AWARDED: _("the organiser awarded it"),
    ByeReason.KNOCKOUT_BYE: _("the place opposite its own in the knockout is empty"),
}


def is_unusual_match(match: MatchState) -> bool:
    return match.b is None or match.reason["why"] not in USUAL or bool(match.reason.keys() & FAULTS)


def why_matched(match: MatchState, pack: Pack, *, for_staff: bool = False) -> str:
    reason = match.reason
    if match.is_missed:
        return _("{team} was not there for this round, which counts as a loss.").format(team=match.a)
    if match.b is None:
        return _("{team} has a bye, a win with a score of {score}: {reason}.").format(
            team=match.a, score=figure(score_walkover(pack).score[0]), reason=BYES[ByeReason(reason["why"])]
        )
    clauses: list[object] = [
        drawn_because(match, pack, TEAMS, by_seeds=TEAMS_BY_SEEDS, by_several=TEAMS_BY_SEVERAL)
    ]
    if reason.get("same_side"):
        clauses.append(_("they are on the same side"))
    if reason.get("rematch"):
        forced = _("it is a rematch, since no draw without one was left")
        clauses.append(_("it is a rematch") if reason["why"] == Reason.BY_HAND else forced)
    if for_staff and reason.get("barred"):
        clauses.append(_("they are barred from meeting"))
    return f"{'; '.join(map(str, clauses))}."
