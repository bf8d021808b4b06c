"""The rules that hold in every game."""

from rosters.checks.factions import same_faction
from rosters.checks.phrases import count, listing, names
from rosters.checks.report import Inspection
from rosters.readers.roster import ALLY, BATTLELINE, COALITION, LEADER, ROLES, UNIQUE, Roster, Unit
from rosters.readers.words import fold
from rulepacks.pack import Pack


def check_game(inspection: Inspection, pack: Pack) -> bool:
    """False for a list that was made for another game, to which no other rule applies."""
    made_for, played = inspection.roster.game, pack.roster.game
    if not made_for or not played:
        return True
    rule = inspection.rule("game", f"The {pack.roster.noun} is for {played}")
    if fold(made_for) != fold(played):
        rule.error(f"This list is for {made_for}, but the event plays {played}. Send a list for that game.")
    return not rule.findings


def check_reading(inspection: Inspection) -> None:
    roster = inspection.roster
    if roster.unread:
        lines = listing(f"“{line}”" for line in roster.unread)
        inspection.rule("unread-lines", "Every entry has a name and a cost").ask(
            f"{count(len(roster.unread), 'line')} could not be read: {lines}. Is any entry missing?"
        )
    if roster.cut_short:
        inspection.rule("cut-short", "The list is complete").ask(
            "The list stops before its closing total. Is this all of it?"
        )
    if roster.builder_objects:
        inspection.rule("builder-verdict", "The list's builder accepts it").note(
            "The app marks this list as invalid under its own settings, without saying why."
        )


def check_edits(inspection: Inspection, as_stored: Roster, *, of_army: bool) -> None:
    """An edit that goes against the builder's file, and in the player's favour, is only the player's word."""
    for index, unit in enumerate(as_stored.units):
        if unit.as_read and (claims := _claims(unit.as_read, unit, of_army=of_army)):
            inspection.rule("edited-unit", "Edits agree with the file").ask(
                f"{unit.name} was edited: it {listing(claims)}. Is that right?", [index]
            )


def _claims(was: Unit, now: Unit, *, of_army: bool) -> list[str]:
    cheaper = now.points * (1 + was.reinforcements) < was.points * (1 + now.reinforcements)
    claims = [f"costs {now.points} points where the file had {was.points}"] * cheaper
    if of_army:
        gained = [role for role in (LEADER, BATTLELINE) if now.has(role) and not was.has(role)]
        lost = [word for word in (*ROLES, ALLY, COALITION, UNIQUE) if was.has(word) and not now.has(word)]
        claims += [f"is now marked {role.capitalize()}" for role in gained]
        claims += [f"is no longer marked {word.capitalize()}" for word in lost]
    return claims


def check_registration(inspection: Inspection, pack: Pack, registered: str) -> None:
    faction = inspection.roster.faction
    if registered.strip() and faction:
        rule = inspection.rule("registered-faction", "The faction is the one registered")
        if not same_faction(faction, registered, pack):
            rule.note(f"The {pack.roster.noun} is {faction}, but the player registered as {registered}.")


def check_points(inspection: Inspection, limit: int | None) -> None:
    roster = inspection.roster
    points, stated = roster.points, roster.stated_points
    if stated is not None and stated != points:
        inspection.rule("stated-total", "The entries add up to the stated total").note(
            f"The entries add up to {points} points, but the list states {stated}."
        )
    if limit is None:
        return
    rule = inspection.rule("points-limit", f"At most {limit} points")
    low, high = sorted((points, points if stated is None else stated))
    unpriced = [extra.name for extra in roster.extras if extra.points is None and extra.kind == "spell"]
    shared = {i: unit.line_points - unit.points for i, unit in enumerate(roster.units) if unit.line_points}
    if low > limit:
        cost = f"{low} points" if low == high else f"at least {low} points"
        rule.error(f"The list costs {cost}, {low - limit} over the limit of {limit}.")
    elif high > limit:
        rule.ask(
            f"The entries add up to {points} points and the list states {stated}; the limit is {limit}. "
            "Which total is right?"
        )
    elif stated is None and points + sum(shared.values()) > limit:
        rule.ask(
            f"Is the cost of {names(roster, shared)} for all of them together? "
            f"If it is for each, the list costs {points + sum(shared.values())} points; "
            f"the limit is {limit}.",
            shared,
        )
    elif high == 0 and roster.units:
        rule.ask(f"The list shows no points. Does it cost {limit} or fewer?")
    elif unpriced and stated is None:
        rule.ask(f"No cost is shown for {listing(unpriced)}. Is it {limit - points} points or fewer in all?")
