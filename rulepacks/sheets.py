"""Checks what was written on a result sheet against what the rules allow."""

from collections.abc import Mapping, Sequence

from rulepacks.errors import BadSheet, StillLevel
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.live.objectives import Secondaries
from rulepacks.pack import Pack
from rulepacks.scoring import Sides, score, victory_points
from rulepacks.sheet_fields import CONCEDED, SheetField, Side, figure_in
from rulepacks.sheet_rules import SheetRules
from rulepacks.words import listed

CONCEDED_FIELD = SheetField(key=CONCEDED, label=gettext_noop("Conceded"), kind="flag", exclusive=True)
Names = tuple[str, str]


def sheet_fields(rules: SheetRules) -> tuple[SheetField, ...]:
    """The pack's fields, and the tick for a concession with its label translated."""
    return (*rules.fields, CONCEDED_FIELD.model_copy(update={"label": _(CONCEDED_FIELD.label)}))


def clean_sheet(
    pack: Pack,
    written: Sequence[Mapping[str, object]],
    *,
    mission: str = "",
    needs_winner: bool = False,
    names: Names | None = None,
) -> Sides:
    """Check a sheet, and return its two sides. Zeros are left out, so that equal sheets compare equal."""
    if len(written) != 2:
        raise BadSheet(
            _("A sheet has two sides, a and b; this one has {number}.").format(number=len(written))
        )
    names = names or (_("Side a"), _("Side b"))
    a, b = (_clean_side(pack.sheet, side, mission, index, names) for index, side in enumerate(written))
    _check_limits(pack.sheet, (a, b), names)
    _check_both_sides(pack.sheet, (a, b), names)
    _check_choices(pack.sheet, (a, b), mission, names)
    _check_winner(pack.sheet, (a, b), names)
    _check_battle_size(pack, (a, b), names)
    check_race(pack, (a, b), names)
    if needs_winner and score(pack, (a, b), needs_winner=True).winner is None:
        raise _still_level(pack.sheet, {key for side in written for key in side})
    return a, b


def _clean_side(
    rules: SheetRules, side: Mapping[str, object], mission: str, index: int, names: Names
) -> Side:
    fields = {field.key: field for field in sheet_fields(rules)}
    clean: dict[str, int | str] = {}
    for key, value in side.items():
        if key not in fields:
            raise BadSheet(
                _("The sheet has no field '{key}'. Its fields are: {fields}.").format(
                    key=key[:40], fields=", ".join(fields)
                )
            )
        if fault := _fault(fields[key], value, mission):
            said = fault.format(
                player=names[index],
                field=fields[key].label,
                most=fields[key].max,
                least=fields[key].min,
                options=listed((f"{o.label} ('{o.key}')" for o in fields[key].options), most=20, choice=True),
                value=value,
                mission=mission,
            )
            raise BadSheet(said, field=key, side=index)
        if isinstance(value, int | str) and value:
            clean[key] = value
    return clean


def _fault(field: SheetField, value: object, mission: str) -> str | None:
    """What is wrong with the value, if anything, as a message with placeholders for the caller to fill."""
    if field.is_choice:
        if value not in (None, "") and not field.option(value):
            return _("{player}: “{field}” must be {options}.")
    elif field.is_flag:
        if not isinstance(value, bool):
            return _("{player}: “{field}” must be true or false.")
    elif isinstance(value, bool) or not isinstance(value, int):
        return _("{player}: “{field}” must be a whole number.")
    elif value < field.min:
        if field.min:
            return _("{player}: “{field}” cannot be below {least}, and is {value}.")
        return _("{player}: “{field}” cannot be negative.")
    elif value > field.max:
        return _("{player}: “{field}” can be {most} at most, not {value}.")
    if value and not field.is_scored_in(mission):
        return _("{player}: “{field}” cannot be scored in {mission}.")
    return None


def _check_limits(rules: SheetRules, sides: Sides, names: Names) -> None:
    unasked = {key for key in rules.asked_when_level if not any(key in side for side in sides)}
    for limit in rules.limits:
        if limit.at_most in unasked and limit.field not in rules.asked_when_level:
            continue
        for index, side in enumerate(sides):
            value, bound = figure_in(side, limit.field), figure_in(side, limit.at_most)
            if value * limit.times > bound + limit.plus:
                raise BadSheet(
                    _(
                        "{player}: “{field}” cannot be {value} when “{other}” is {bound}, since {reason}."
                    ).format(
                        player=names[index],
                        field=rules.field(limit.field).label,
                        value=value,
                        other=rules.field(limit.at_most).label,
                        bound=bound,
                        reason=limit.reason,
                    ),
                    field=limit.field,
                    side=index,
                )


def _check_both_sides(rules: SheetRules, sides: Sides, names: Names) -> None:
    for field in sheet_fields(rules):
        is_exclusive = field.exclusive or field.key == rules.winner_field
        if not (is_exclusive and all(field.key in side for side in sides)):
            continue
        if not field.is_choice:
            why = _("“{field}” can be true of one side only.")
        elif sides[0][field.key] == sides[1][field.key]:
            why = _("“{field}” cannot be the same for both sides.")
        else:
            continue
        raise BadSheet(why.format(field=field.label), field=field.key)
    for decider in rules.deciders + rules.final_deciders:
        lacking = [index for index, side in enumerate(sides) if decider.out_of not in side]
        if decider.out_of and len(lacking) == 1:
            raise BadSheet(
                _("{player}: “{field}” is needed for both sides.").format(
                    player=names[lacking[0]], field=rules.field(decider.out_of).label
                ),
                field=decider.out_of,
                side=lacking[0],
            )


def _check_choices(rules: SheetRules, sides: Sides, mission: str, names: Names) -> None:
    """Refuse a sheet that leaves out a choice on which its VP depend. A concession may come before it."""
    if any(CONCEDED in side for side in sides):
        return
    for field in rules.fields:
        if not field.is_scored_in(mission) or field.key in rules.asked_when_level:
            continue
        for index, side in enumerate(sides):
            if field.key not in side and any(option.field in side for option in field.options):
                why = _("{player}: choose “{field}”, since the score depends on it.")
                raise BadSheet(
                    why.format(player=names[index], field=field.label), field=field.key, side=index
                )


def _check_winner(rules: SheetRules, sides: Sides, names: Names) -> None:
    if not (key := rules.winner_field):
        return
    label = rules.field(key).label
    for index, side in enumerate(sides):
        if key in side and CONCEDED in side:
            why = _("{player}: “{field}” cannot be ticked for the side that conceded.")
            raise BadSheet(why.format(player=names[index], field=label), field=key, side=index)
    if rules.winner_required and not any(key in side or CONCEDED in side for side in sides):
        why = _("Tick “{field}” for one side, since this game cannot be drawn.")
        raise BadSheet(why.format(field=label), field=key)


def check_race(pack: Pack, sides: Sides, names: Names) -> None:
    """Refuse VP that are impossible in a game that ends when one side reaches the target."""
    if not (pack.battle_size and pack.battle_sizes):
        return
    target, vp = pack.battle_size.target, [victory_points(pack, side) for side in sides]
    first = next(field.key for field in pack.sheet.fields if field.vp) if any(vp) else None
    if min(vp) >= target:
        raise BadSheet(
            _("Only one side can reach {target} VP, since that ends the game.").format(target=target),
            field=first,
            side=vp.index(min(vp)),
        )
    if max(vp) > target + pack.battle_sizes.most_past_target:
        side = vp.index(max(vp))
        raise BadSheet(
            _("{player}: {vp} VP is too many, since the game ends at {target}.").format(
                player=names[side], vp=vp[side], target=target
            ),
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
                _(
                    "{player}: “{field}” cannot be scored, since the battle size {size} has no secondaries."
                ).format(player=names[index], field=pack.sheet.field(key).label, size=size.name),
                field=key,
                side=index,
            )


def _still_level(rules: SheetRules, answered: set[str]) -> BadSheet:
    deciders = [d for d in rules.final_deciders if d.field in rules.asked_when_level]
    if rules.winner_field and not deciders:
        why = _("Tick “{field}” for one side, since this stage has no draws.")
        return BadSheet(why.format(field=rules.field(rules.winner_field).label), field=rules.winner_field)
    if not deciders:
        return BadSheet(_("This stage has no draws, and the game is level. Ask the organiser to decide it."))
    last = max((n for n, decider in enumerate(deciders) if answered.issuperset(decider.keys)), default=-1)
    decider = deciders[min(last + 1, len(deciders) - 1)]
    asked = listed(f"“{rules.field(key).label}”" for key in decider.keys)
    return StillLevel(
        _("The game is level, and this stage has no draws. Next, fill in {asked}.").format(asked=asked),
        decider.keys,
    )
