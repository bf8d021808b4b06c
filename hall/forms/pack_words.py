"""An organiser's words for a rule pack's keys. One that is not here is shown as it is spelt."""

from rulepacks.base import Section
from rulepacks.sheet_rules import Band, Decider, SheetRules
from rulepacks.words import figure

_WORDS = {"vp": "VP", "id": "ID"}
# By the kind of table, then by key.
_LABELS = {
    "Pack": {
        "id": "Short name, in lower case with hyphens",
        "name": "The game's name",
        "primaries": "Primary objectives",
        "secondaries": "Secondary objectives",
        "roster": "Roster limits",
        "sheet": "Result sheet",
        "live": "Live scoring",
        "table": "At the table",
    },
    "Mission": {"secondaries": "Secondary objectives on offer", "own_secondary": "Its own secondary"},
    "Primary": {
        "scored": "When it is scored",
        "markers": "Roll for the number of markers",
        "once_a_marker": "Each marker scores only once",
    },
    "Dice": {"dice": "Number of dice", "sides": "Sides on each", "plus": "Added to the roll"},
    "SecondaryRules": {
        "names": "Secondary objectives on offer",
        "how": "How players get them",
        "count": "How many",
        "most_vp": "Most VP",
    },
    "Scoring": {
        "win": "Points for a win",
        "draw": "Points for a drawn game",
        "loss": "Points for a loss",
        "grade": "A win on VP counts as",
        "bye": "A bye or a forfeit",
        "bands": "Points by winning margin",
    },
    "Bye": {"points": "Tournament points", "fields": "Other figures on its sheet"},
    "Band": {"gap": "From a VP margin of", "winner": "Winner's points", "loser": "Loser's points"},
    "BattleSizes": {"sizes": "Sizes, from the smallest", "beyond": "Games above the largest size"},
    "BattleSize": {
        "up_to": "For games up to",
        "primaries": "Primary objectives rolled",
        "secondaries": "Secondaries for each player",
        "target": "VP target",
        "table": "Table size",
    },
    "Beyond": {
        "every": "Points in each further step",
        "secondaries": "Secondaries added by each step",
        "most_secondaries": "Most secondaries in all",
        "target": "VP added to the target by each step",
        "table": "Table size",
    },
    "SheetRules": {
        "fields": "What players fill in",
        "limits": "Results that are impossible",
        "deciders": "Deciders for level VP",
        "final_deciders": "Further deciders, where a game needs a winner",
        "asked_when_level": "Fields asked for only when a game is level",
        "mustered_into": "Field that holds a team's points",
    },
    "SheetField": {
        "key": "Short name that other rules use",
        "label": "Wording on the sheet",
        "kind": "Filled in as",
        "max": "The most it can be",
        "vp": "VP it is worth",
        "exclusive": "One side only",
        "help": "Hint for players",
    },
    "Limit": {
        "field": "This field",
        "times": "Multiplied by",
        "at_most": "Cannot be above this field",
        "plus": "With an allowance of",
        "reason": "What players are told",
    },
    "Decider": {
        "field": "Won by more of this field",
        "out_of": "As a share of this field",
        "grade": "The win counts as",
    },
    "LiveRules": {"lines": "Lines of the score card"},
    "Count": {
        "label": "Wording on the card",
        "most": "The most it can be",
        "each_round": "Scored in each battle round",
        "from_round": "First battle round it is scored in",
        "needs_objective": "Needs an objective",
        "help": "Hint for players",
    },
    "Objectives": {
        "most": "Number of objectives",
        "vp_at": "Numbers held that score",
        "vp_for_more": "Bonus VP",
        "die": "Sides on the die",
        "doubled_in": "Missions with a double objective",
    },
    "Tactics": {"names": "Tactics on offer"},
    "Secondaries": {"into": "Add up into these sheet fields", "maxed_into": "Sheet field for those maxed"},
    "TableRules": {
        "muster_by_phone": "Players muster their teams by phone",
        "muster_minutes": "Minutes allowed for mustering",
        "live_scoring": "Players keep the score by phone",
        "judge_calls": "Players can call a judge",
        "spectator_reports": "Spectators can report to a judge",
        "warn_at_minutes": "Warn with this many minutes left",
    },
    "RosterRules": {
        "noun": "What players call their roster",
        "game": "The game that lists must be for",
        "faction_aliases": "Faction nicknames",
        "team": "Limits for a roster of single models",
        "army": "Limits for an army of units",
    },
    "TeamRules": {
        "models": "Models on the roster",
        "least_leaders": "Fewest Leaders",
        "specialisms": "Specialisms allowed",
        "commander_specialisms": "Specialisms for commanders",
        "muster": "The team picked for a game",
    },
    "Range": {"least": "At least", "most": "At most"},
    "MusterRules": {"models": "Models in the team", "catalogue_facts": "Counts for a catalogue's rules"},
    "ArmyRules": {
        "columns": "Limits by size of game",
        "highest_limit": "Highest points limit allowed",
        "dearest_unit_percent": "Most that one unit can cost, in per cent",
        "understrength_of_a_type": "Most understrength units of one type",
        "allies_in_four": "Allied units allowed in every four",
        "coalition_in_four": "Coalition units allowed in every four",
        "grand_strategies": "Grand strategies allowed",
        "battalions": "Core battalions",
        "sub_commander_wounds": "A sub-commander's Wounds",
        "battleline_leaders": "Leaders that can be Battleline",
        "own_rules": "Allies with their own rules",
    },
    "Column": {
        "points": "For games from this many points",
        "least_battleline": "Fewest Battleline units",
        "behemoths": "Most Behemoths",
        "artillery": "Most Artillery units",
        "spells": "Most endless spells and invocations",
        "reinforced": "Most reinforcements",
        "allied_points": "Most points of allies",
        "battlefield": "Advised battlefield size",
        "terrain_features": "Advised terrain features",
    },
    "CoreBattalion": {"places": "Units in it"},
    "Place": {"least": "At least", "most": "At most", "kinds": "Kinds of unit"},
}
_IN_ANY_TABLE = {"into": "Adds up into this sheet field"}
_CHOICES = {
    "flag": "A tick box",
    "number": "A number",
    "major": "A major victory",
    "minor": "A minor victory",
    "count": "A number or a tick",
    "objectives": "Objectives held",
}
_NEW = {
    "Mission": "a mission",
    "Primary": "a primary objective",
    "Dice": "a roll for the number of markers",
    "Band": "a margin",
    "BattleSizes": "battle sizes",
    "BattleSize": "a size",
    "Beyond": "a rule for larger games",
    "SheetField": "a field",
    "Limit": "a check",
    "Decider": "a decider",
    "Count": "a number or a tick",
    "Objectives": "a line for objectives held",
    "Tactics": "a line for tactics",
    "Primaries": "a line for primary objectives",
    "Secondaries": "a line for secondary objectives",
    "TeamRules": "limits for a roster of single models",
    "MusterRules": "limits for the team picked for a game",
    "ArmyRules": "limits for an army of units",
    "Column": "limits for another size of game",
    "CoreBattalion": "a battalion",
    "Place": "room for more units",
}


def label_of(table: type[Section], key: str) -> str:
    return _LABELS.get(table.__name__, {}).get(key) or _IN_ANY_TABLE.get(key) or _spelt(key)


def choice_of(word: str) -> str:
    return _CHOICES.get(word) or _spelt(word)


def adding(kind: type[Section], title: str) -> str:
    return f"Add {_NEW[kind.__name__]}" if kind.__name__ in _NEW else f"Add to “{title}”"


def title_of(item: Section, sheet: SheetRules) -> str:
    """What a closed row says, which should be enough to leave it closed."""
    values = item.model_dump()
    if isinstance(item, Band):
        return f"Margin of {item.gap} VP or more: {figure(item.winner)}–{figure(item.loser)}"
    if isinstance(item, Decider):
        return " out of ".join(sheet.field(key).label for key in reversed(item.keys))
    if named := next((values[key] for key in ("label", "name", "reason") if values.get(key)), None):
        return str(named)
    if "kind" in values:
        return choice_of(values["kind"])
    if "kinds" in values:
        return " or ".join(values["kinds"]).capitalize()
    if "points" in values:
        return f"From {values['points']} points"
    key, first = next(iter(values.items()))
    return f"{label_of(type(item), key)}: {first}"


def _spelt(key: str) -> str:
    words = " ".join(_WORDS.get(word, word) for word in key.split("_"))
    return words[0].upper() + words[1:]
