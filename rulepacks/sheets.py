"""Checks what was written on a result sheet against what the rules allow."""

from collections.abc import Mapping, Sequence

from rulepacks.errors import BadSheet, StillLevel
from rulepacks.live.objectives import Secondaries
from rulepacks.pack import Pack
from rulepacks.scoring import Side, Sides, score, victory_points
from rulepacks.sheet_rules import CONCEDED, SheetField, SheetRules

CONCEDED_FIELD = SheetField(key=CONCEDED, label="Conceded", kind="flag", exclusive=True)
Names = tuple[str, str]


def clean_sheet(
    pack: Pack,
    written: Sequence[Mapping[str, object]],
    *,
    mission: str = "",
    needs_winner: bool = False,
    names: Names = ("Side a", "Side b"),
) -> Sides:
    """The two sides without their zeros, so that sheets which say the same compare equal."""
    if len(written) != 2:
        raise BadSheet(f"A sheet has two sides, a and b; this one has {len(written)}.")
    a, b = (_clean_side(pack.sheet, side, mission, index, names) for index, side in enumerate(written))
    _check_limits(pack.sheet, (a, b), names)
    _check_both_sides(pack.sheet, (a, b), names)
    _check_battle_size(pack, (a, b), names)
    check_race(pack, (a, b), names)
    if needs_winner and score(pack, (a, b), needs_winner=True).winner is None:
        raise _still_level(pack.sheet, {key for side in written for key in side})
    return a, b


def sheet_to_offer(pack: Pack, known: Sides, *, needs_winner: bool) -> Sides:
    """What is known of a game, with only those deciders that its result hangs on.

    A decider that was not needed would make this sheet differ from the opponent's plain one.
    """
    rules = pack.sheet
    keys = {field.key for field in rules.fields} - set(rules.asked_when_level)

    def sheet() -> Sides:
        a, b = ({key: side.get(key, 0) for key in keys} for side in known)
        return a, b

    for decider in rules.final_deciders if needs_winner else ():
        if score(pack, sheet(), needs_winner=True).winner is not None:
            break
        keys.update(decider.keys)
        if not all(key in side for key in decider.keys for side in known):
            break
    return sheet()


def _clean_side(
    rules: SheetRules, side: Mapping[str, object], mission: str, index: int, names: Names
) -> Side:
    fields = {field.key: field for field in (*rules.fields, CONCEDED_FIELD)}
    clean = {}
    for key, value in side.items():
        if key not in fields:
            raise BadSheet(f"The sheet has no field '{key[:40]}'. Its fields are: {', '.join(fields)}.")
        if fault := _fault(fields[key], value, mission):
            raise BadSheet(f"{names[index]}: “{fields[key].label}” {fault}.", field=key, side=index)
        if isinstance(value, int) and value:
            clean[key] = value
    return clean


def _fault(field: SheetField, value: object, mission: str) -> str | None:
    if field.kind == "flag":
        if not isinstance(value, bool):
            return "must be true or false"
    elif isinstance(value, bool) or not isinstance(value, int):
        return "must be a whole number"
    elif value < 0:
        return "cannot be negative"
    elif value > field.max:
        return f"can be {field.max} at most, not {value}"
    if value and not field.is_scored_in(mission):
        return f"cannot be scored in {mission}"
    return None


def _check_limits(rules: SheetRules, sides: Sides, names: Names) -> None:
    unasked = {key for key in rules.asked_when_level if not any(key in side for side in sides)}
    for limit in rules.limits:
        if limit.at_most in unasked and limit.field not in rules.asked_when_level:
            continue
        for index, side in enumerate(sides):
            value, bound = side.get(limit.field, 0), side.get(limit.at_most, 0)
            if value * limit.times > bound + limit.plus:
                raise BadSheet(
                    f"{names[index]}: “{rules.field(limit.field).label}” cannot be {value} when "
                    f"“{rules.field(limit.at_most).label}” is {bound}, since {limit.reason}.",
                    field=limit.field,
                    side=index,
                )


def _check_both_sides(rules: SheetRules, sides: Sides, names: Names) -> None:
    for field in (*rules.fields, CONCEDED_FIELD):
        if field.exclusive and all(field.key in side for side in sides):
            raise BadSheet(f"“{field.label}” can be true of one side only.", field=field.key)
    for decider in rules.deciders + rules.final_deciders:
        lacking = [index for index, side in enumerate(sides) if decider.out_of not in side]
        if decider.out_of and len(lacking) == 1:
            raise BadSheet(
                f"{names[lacking[0]]}: “{rules.field(decider.out_of).label}” is needed for both sides.",
                field=decider.out_of,
                side=lacking[0],
            )


def check_race(pack: Pack, sides: Sides, names: Names) -> None:
    """Reaching the target ends the game."""
    if not (pack.battle_size and pack.battle_sizes):
        return
    target, vp = pack.battle_size.target, [victory_points(pack, side) for side in sides]
    first = next(field.key for field in pack.sheet.fields if field.vp) if any(vp) else None
    if min(vp) >= target:
        raise BadSheet(
            f"Only one side can reach {target} VP, since that ends the game.",
            field=first,
            side=vp.index(min(vp)),
        )
    if max(vp) > target + pack.battle_sizes.most_past_target:
        side = vp.index(max(vp))
        raise BadSheet(
            f"{names[side]}: {vp[side]} VP is too many, since the game ends at {target}.",
            field=first,
            side=side,
        )


def _check_battle_size(pack: Pack, sides: Sides, names: Names) -> None:
    size = pack.battle_size
    if size is None or size.secondaries:
        return
    shared = {key for line in pack.live.lines if not isinstance(line, Secondaries) for key in line.sheet_keys}
    for key in {key for line in pack.live.lines for key in line.sheet_keys} - shared:
        for index in (index for index, side in enumerate(sides) if key in side):
            raise BadSheet(
                f"{names[index]}: “{pack.sheet.field(key).label}” cannot be scored, since the battle size "
                f"{size.name} has no secondaries.",
                field=key,
                side=index,
            )


def _still_level(rules: SheetRules, answered: set[str]) -> BadSheet:
    deciders = [d for d in rules.final_deciders if d.field in rules.asked_when_level]
    if not deciders:
        return BadSheet("This stage has no draws, and the game is level. Ask the organiser to decide it.")
    last = max((n for n, decider in enumerate(deciders) if answered.issuperset(decider.keys)), default=-1)
    decider = deciders[min(last + 1, len(deciders) - 1)]
    asked = " and ".join(f"“{rules.field(key).label}”" for key in decider.keys)
    return StillLevel(f"The game is level, and this stage has no draws. Next, fill in {asked}.", decider.keys)
