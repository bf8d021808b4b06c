"""What a typed list means once the pack is known: its faction, its grand strategy and its models."""

import re
from dataclasses import replace

from rosters.checks.factions import match_faction
from rosters.checks.team import one_model_each
from rosters.readers.roster import Roster
from rosters.readers.words import fold
from rulepacks.pack import Pack

_HEADING = re.compile(r"^(?:(?:grand )?strat(?:egy)?|gs)\b(?: is)? ?| (?:grand )?strategy$")


def settled(roster: Roster, pack: Pack) -> Roster:
    rules = pack.roster
    if rules.army and roster.by_hand and not roster.grand_strategies and not roster.edited:
        roster = _with_bare_strategies(roster, rules.army.grand_strategies)
    if not roster.faction and roster.title:
        roster = replace(roster, faction=match_faction(roster.title, pack))
    return one_model_each(roster, rules.team) if rules.team else roster


def _with_bare_strategies(roster: Roster, allowed: tuple[str, ...]) -> Roster:
    """A line that is only "Hold the line" is no lost entry."""
    known = {fold(name): name for name in allowed}
    bare = {line: _HEADING.sub("", fold(line)) for line in (roster.title, *roster.preamble, *roster.unread)}
    chosen = tuple(dict.fromkeys(known[words] for words in bare.values() if words in known))
    if not chosen:
        return roster
    titles = (line for line in (roster.title, *roster.preamble) if bare[line] and bare[line] not in known)
    return replace(
        roster,
        grand_strategies=chosen,
        title=next(titles, ""),
        unread=tuple(line for line in roster.unread if bare[line] and bare[line] not in known),
    )
