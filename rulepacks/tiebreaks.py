"""The keys and names of the tie-breaks that a pack can rank by. Their formulas are in ``metrics``."""

from collections.abc import Collection
from typing import Annotated

from pydantic import StringConstraints

from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.sheet_rules import SheetRules

TIEBREAKS = {
    "points": gettext_noop("Points"),
    "wins": gettext_noop("Wins"),
    "record": gettext_noop("Record"),
    "major_wins": gettext_noop("Major victories"),
    "vp": gettext_noop("Total VP"),
    "vp_difference": gettext_noop("VP difference"),
    "sos": gettext_noop("Strength of schedule"),
    "esos": gettext_noop("Extended strength of schedule"),
    "omw": gettext_noop("Opponents' win rate"),
    "opponent_win_percent": gettext_noop("Opponents' win %"),
    "opponents_points": gettext_noop("Opponents' points"),
    "opponents_vp": gettext_noop("Opponents' VP"),
    "win_path": gettext_noop("Win path"),
    "head_to_head": gettext_noop("Head-to-head"),
    "organiser": gettext_noop("Organiser's tie-break"),
    "lots": gettext_noop("Random"),
}
# A stored pack may rank by a field of its own with one of these keys, so such a field takes their place.
YIELD_TO_FIELDS = frozenset({"record", "opponent_win_percent", "opponents_points", "opponents_vp"})
# Each field gives two more tie-breaks: ``casualties_difference`` and ``opponents_casualties``.
DIFFERENCE, OPPONENTS = "_difference", "opponents_"
# The reasons, besides the tie-breaks, for which one row of the standings can be above another.
SEED, POD, CUT, EXPELLED = "seed", "pod", "cut", "expelled"

TiebreakKey = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=60)]


def tiebreak_menu(sheet: SheetRules, *, in_use: Collection[str]) -> dict[str, str]:
    """Every key that goes with this sheet, with its name on screen. One that is in use is never left out."""
    menu = {key: _(name) for key, name in TIEBREAKS.items()}
    difference, opponents = _("{field} difference"), _("Opponents' {field}")
    if name := sheet.vp_name:
        menu["vp"], menu["vp_difference"] = name, difference.format(field=name)
        menu["opponents_vp"] = opponents.format(field=name)
    unsummed, reserved = (*sheet.asked_when_level, sheet.winner_field), TIEBREAKS.keys() - YIELD_TO_FIELDS
    summed = [f for f in sheet.fields if not (f.is_choice or f.key in unsummed or f.key in reserved)]
    for field in summed:
        menu.setdefault(field.key + DIFFERENCE, difference.format(field=field.label))
        menu.setdefault(OPPONENTS + field.key, opponents.format(field=field.label))
    menu |= {field.key: field.label for field in summed}
    for choice in sheet.shares:
        menu.setdefault(choice.key, _("{field} VP").format(field=choice.label))
    if name and (key := sheet.vp_field):  # its three would read the same as VP's
        for repeat in {key, key + DIFFERENCE, OPPONENTS + key} - {*in_use, *TIEBREAKS}:
            menu.pop(repeat, None)
    return menu


def hidden_fields(sheet: SheetRules) -> set[str]:
    """The sheet's keys that clash with a key of the standings. A ``vp`` that is worth VP does not."""
    keys = {field.key for field in sheet.fields if not (field.key == "vp" and field.vp)}
    return (keys - YIELD_TO_FIELDS) & {*TIEBREAKS, SEED, POD, CUT, EXPELLED}
