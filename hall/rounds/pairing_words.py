"""How an event is paired, in sentences for its players."""

from django.utils.translation import gettext as _

from hall.leagues.words import games_in_words
from hall.rounds.figures import in_a_sentence
from hall.rounds.reasons import ORDERS
from rulepacks.pack import Pack
from rulepacks.words import spans


def pairing_in_words(pack: Pack) -> list[str]:
    if pack.league.is_undrawn:
        return games_in_words(pack)
    rules = pack.pairing
    by, *others = (in_a_sentence(pack.tiebreak_menu[key]) for key in rules.by)
    words = {"by": by, "others": _(", then ").join(others), "within": ORDERS.get(rules.within)}
    if pack.team_size:
        later = _("Later rounds pair teams that are level, or as near as can be.")
    elif rules.within != "random":
        later = (
            _("Later, players who are level on {by} are put in order of {others}, and paired {within}.")
            if others
            else _("Later, players who are level on {by} are paired {within}, in the order of the standings.")
        )
    elif others:
        later = _("Later rounds are paired by {by}, then {others}, then at random.")
    else:
        later = _("Later rounds are drawn at random among players who are level on {by}.")
    sentences = [
        _("Round 1 is paired by seeds, {within}.").format(within=ORDERS[rules.first_round])
        if rules.uses_seeds
        else _("Round 1 is drawn at random."),
        later.format(**words),
        _("Nobody meets an opponent twice if that can be helped."),
    ]
    if pack.team_size:
        return [
            *sentences,
            _("With an odd number, the lowest-ranked team that has not yet had a bye has one."),
        ]
    if rules.sides:
        sides = _("In the first stage, {one} plays {other} wherever the numbers allow.")
        sentences += [
            sides.format(one=rules.sides[0], other=rules.sides[1]),
            _(
                "With an odd number, the lowest-ranked player of the larger side who has not yet sat out "
                "meets a spare player or has a bye."
            ),
        ]
    else:
        sentences.append(
            _(
                "With an odd number, the lowest-ranked player who has not yet sat out "
                "meets a spare player or has a bye."
            )
        )
    apart = {
        _("Clubmates are kept apart where possible in round {rounds}."): rules.avoid_club_in,
        _("Players of one faction are kept apart where possible in round {rounds}."): rules.avoid_faction_in,
    }
    return sentences + [sentence.format(rounds=spans(rounds)) for sentence, rounds in apart.items() if rounds]
