"""Why two players meet, in one sentence made from the reason that the draw gave."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from hall.rounds.figures import brackets_of, in_a_sentence, paired_by, seeds_of
from hall.web.forms import Text
from pairing.engine import ByeReason, Reason
from rulepacks.pack import Pack
from rulepacks.words import listed
from tournament.models import Game
from tournament.queries.games import GameState
from tournament.queries.matches import Meeting

Sentences = Mapping[Reason, Text]

PAIRS = {
    Reason.RANDOM: _("Everyone was level on {by}, so {a} and {b} were drawn together at random"),
    Reason.SAME_POINTS: _("{a} and {b} were drawn together at random from the players on {a_points}"),
    Reason.PULLED_UP: _(
        "{b} ({b_points}) was pulled up to meet {a} ({a_points}), "
        "because an odd number of players were left to pair above"
    ),
    Reason.AVOIDS_REMATCH: _(
        "{a} ({a_points}) meets {b} ({b_points}), because keeping to the brackets would bring together "
        "players who have met or must be kept apart, now or in a later round"
    ),
    Reason.IN_ORDER: _("{a} and {b} meet because the players on {a_points} are paired {within}"),
    Reason.NEAR_ORDER: _(
        "The players on {a_points} are paired {within}; {a} and {b} meet because following that exactly "
        "would bring together players who have met or are kept apart, now or in a later round"
    ),
    Reason.FOR_SIDES: _(
        "{a} ({a_points}) meets {b} ({b_points}), because keeping to the brackets would bring together "
        "players who are on the same side, have met or must be kept apart, now or in a later round"
    ),
    Reason.SEEDED: _("This round is seeded: {a} is seed {a_seed} and {b} is seed {b_seed}"),
    Reason.KNOCKOUT: _("The knockout's tree brings {a} (seed {a_seed}) and {b} (seed {b_seed}) together"),
    Reason.GRUDGE: _("The organiser arranged a grudge match between {a} and {b}"),
    Reason.BY_HAND: _("Staff put {a} and {b} together by hand, as the public log records"),
}
BY_SEEDS = {
    Reason.IN_ORDER: _("Round 1 is paired by seeds, {within}: {a} has {a_seed} and {b} has {b_seed}"),
    Reason.NEAR_ORDER: _(
        "Round 1 is paired by seeds, {within}, except where players are kept apart: "
        "{a} has {a_seed} and {b} has {b_seed}"
    ),
}
# Where chance decides only among those who are level on every tie-break that the draw goes by.
BY_SEVERAL = {
    Reason.SAME_POINTS: _(
        "{a} and {b} were drawn together at random from the players on {a_points} who are level on {others}"
    ),
    Reason.NEAR_ORDER: _(
        "{a} and {b} are both on {a_points}, and meet because not everyone there "
        "could have an opponent who is level with them on {others}"
    ),
}
ORDERS = {
    "neighbours": _("down the table"),
    "halves": _("top half against bottom half"),
    "ends": _("first against last"),
}
ODD_ONES_OUT = {
    ByeReason.RANDOM: _("there is an odd number of players, and the lot fell on them"),
    ByeReason.LOWEST_RANKED: _("there is an odd number of players, and they are the lowest-ranked"),
    ByeReason.LOWEST_WITHOUT_BYE: _(
        "there is an odd number of players, and they are the lowest-ranked of those who have sat out least"
    ),
    ByeReason.AVOIDS_REMATCH: _(
        "there is an odd number of players, and leaving out the first in line would bring together "
        "players who have met or must be kept apart, now or in a later round"
    ),
    ByeReason.LARGER_SIDE: _(
        "there is an odd number of players, and they are last in line on the larger side, "
        "among those who have sat out least"
    ),
    ByeReason.TOP_SEED: _("there is an odd number of players, and they are the best seed"),
    ByeReason.BY_HAND: _("staff put them there by hand"),
    ByeReason.ALONE: _("nobody else is left to draw in their pod"),
    ByeReason.AWARDED: _("the organiser awarded it"),
    ByeReason.KNOCKOUT_BYE: _("the place opposite theirs in the knockout is empty"),
}
FORCED = _("{a} ({a_points}) meets {b} ({b_points}) as part of the best draw that was left")
LOWEST_SEED = _("there is an odd number of players, and nobody is seeded lower")
SHARED_BOARD = _("{a} and {b} share a board in their teams' match.")
UNOPPOSED = _("{a} wins by forfeit, since the other team is a player short.")
LOGGED = _("{a} and {b} arranged this game themselves")
ROUND_ROBIN = _("{a} and {b} meet because everyone in their group plays everyone else")
FAULTS = {"rematch", "barred", "same_side"}
USUAL = (Reason.RANDOM, Reason.SAME_POINTS, Reason.IN_ORDER, Reason.SEEDED, Reason.KNOCKOUT)


def is_unusual(game: GameState) -> bool:
    reason = game.reason
    if game.match_id or game.is_undrawn:
        return game.b is None
    is_flagged = bool(reason.keys() & FAULTS)
    return game.kind != Game.Kind.GAME or reason["why"] not in USUAL or is_flagged


def is_by_seeds(game: Meeting) -> bool:
    """Whether it is from a round 1 that the organiser's seeds decided."""
    return game.round.number == 1 and "within" in game.reason


def why_paired(game: GameState, pack: Pack, *, for_staff: bool = False) -> str:
    reason = game.reason
    if game.is_missed:
        return _("{player} was not there for this round, which counts as a loss.").format(player=game.a)
    if game.match_id:
        return (SHARED_BOARD if game.b else UNOPPOSED).format(a=game.a, b=game.b)
    if game.kind != Game.Kind.GAME:
        because = ODD_ONES_OUT[ByeReason(reason["why"])]
        if is_by_seeds(game) and reason["why"] == ByeReason.LOWEST_RANKED:
            because = LOWEST_SEED
        if game.b:
            return _("{player} plays the spare player: {reason}.").format(player=game.a, reason=because)
        if pack.scoring.bye.vp == "mean":
            sentence = _("{player} has a bye, a win with their own mean VP: {reason}.")
            return sentence.format(player=game.a, reason=because)
        return _("{player} has a bye, a win with {vp} VP: {reason}.").format(
            player=game.a, vp=pack.bye_vp, reason=because
        )
    clauses: list[object] = [_why_they_meet(game, pack)]
    if reason.get("same_side"):
        clauses.append(
            _("they are on the same side")
            if reason["why"] in (Reason.BY_HAND, Reason.GRUDGE)
            else _("they are on the same side, since not everyone could have a new opponent from the other")
        )
    if reason.get("rematch"):
        by_hand = reason["why"] == Reason.BY_HAND
        clauses.append(
            _("it is a rematch") if by_hand else _("it is a rematch, since no draw without one was left")
        )
    if for_staff and reason.get("barred"):
        clauses.append(_("they are barred from meeting"))
    return f"{'; '.join(map(str, clauses))}."


def _why_they_meet(game: GameState, pack: Pack) -> str:
    if game.is_undrawn:
        return (LOGGED if game.is_logged else ROUND_ROBIN).format(a=game.a, b=game.b)
    return drawn_because(game, pack, PAIRS, by_seeds=BY_SEEDS, by_several=BY_SEVERAL)


def drawn_because(
    game: Meeting, pack: Pack, usual: Sentences, *, by_seeds: Sentences, by_several: Sentences
) -> str:
    """Fills in the sentence for the draw's reason. The other two sets replace usual ones where they apply."""
    reason, why = game.reason, Reason(game.reason["why"])
    by, *others = map(in_a_sentence, paired_by(game, pack))
    a_points, b_points = brackets_of(game, pack) or ("", "")
    a_seed, b_seed = seeds_of(game) if is_by_seeds(game) else reason.get("seeds", (0, 0))
    special = by_seeds if is_by_seeds(game) else by_several if others and "within" not in reason else {}
    # A pair that is itself a rematch or barred cannot be said to avoid one.
    forced = why in (Reason.AVOIDS_REMATCH, Reason.FOR_SIDES) and reason.keys() & FAULTS
    return (FORCED if forced else {**usual, **special}[why]).format(
        a=game.a,
        b=game.b,
        a_points=a_points,
        b_points=b_points,
        a_seed=a_seed,
        b_seed=b_seed,
        by=by,
        others=listed(others),
        within=ORDERS.get(reason.get("within", ""), ""),
    )
