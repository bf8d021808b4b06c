"""A rule pack: everything that differs from one game to the next."""

from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, StringConstraints, ValidationError, model_validator

from rulepacks.base import Key, Name, Section, Sentence
from rulepacks.battle_sizes import BattleSize, BattleSizes
from rulepacks.errors import BadPack
from rulepacks.live.rules import LiveRules
from rulepacks.roster_rules import RosterRules
from rulepacks.sheet_rules import Scoring, SheetRules
from rulepacks.stage_rules import FinalStage, FirstStage, PairingRules
from rulepacks.table_rules import Mission, Primary, SecondaryRules, TableRules, all_different

TIEBREAKS = {
    "points": "Points",
    "wins": "Wins",
    "major_wins": "Major victories",
    "vp": "Total VP",
    "vp_difference": "VP difference",
    "sos": "Strength of schedule",
    "esos": "Extended strength of schedule",
    "omw": "Opponents' win rate",
    "win_path": "Win path",
    "head_to_head": "Head-to-head",
    "organiser": "Organiser's tie-break",
    "lots": "Lots",
}


class Pack(Section):
    format: Literal["musterhall-pack/1"]
    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=60)]
    name: Name
    summary: Sentence = ""
    points_limit: int | None = Field(default=None, ge=1, le=100_000)
    round_minutes: int = Field(ge=5, le=1440)
    break_minutes: int = Field(default=15, ge=0, le=1440)
    ranking: tuple[Key, ...] = Field(min_length=1)
    factions: tuple[Name, ...] = ()
    missions: tuple[Mission, ...] = Field(default=(), max_length=100)
    primaries: tuple[Primary, ...] = Field(default=(), max_length=20)
    secondaries: SecondaryRules = SecondaryRules()
    first_stage: FirstStage = FirstStage()
    final_stage: FinalStage = FinalStage()
    pairing: PairingRules = PairingRules()
    scoring: Scoring = Scoring()
    battle_sizes: BattleSizes | None = None
    sheet: SheetRules
    live: LiveRules = LiveRules()
    table: TableRules = TableRules()
    roster: RosterRules = RosterRules()
    house_rules: tuple[Sentence, ...] = Field(
        default=(), max_length=40, description="For the printed event pack"
    )

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for key in self.ranking:
            if key not in self.tiebreak_menu:
                raise ValueError(f"ranking: '{key}' is neither a tie-break nor a field of the sheet")
            if self.ranking.count(key) > 1:
                raise ValueError(f"ranking: '{self.tiebreak_menu[key]}' is listed twice")
        for key in self.scoring.bye.fields.keys() - {field.key for field in self.sheet.fields}:
            raise ValueError(f"scoring.bye.fields: '{key}' is not a field of the sheet")
        if self.final_stage.cut == 1:
            raise ValueError("final_stage.cut: a final stage needs at least 2 players")
        if self.scoring.bye.vp == "target" and not self.battle_size:
            raise ValueError("scoring.bye.vp: 'target' needs battle sizes and a points limit")
        return self

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        all_different(tuple(mission.name for mission in self.missions))
        all_different(tuple(primary.name for primary in self.primaries))
        fields = {field.key for field in self.sheet.fields}
        for key in {key for line in self.live.lines for key in line.sheet_keys} - fields:
            raise ValueError(f"live.lines: '{key}' is not a field of the sheet")
        if (army := self.roster.army) and (self.points_limit or 0) > army.highest_limit:
            raise ValueError(f"points_limit: this game's limit is {army.highest_limit} at most")
        if self.table.muster_by_phone and not self.roster.team:
            raise ValueError("table.muster_by_phone: only a game with team rules has a muster")
        return self

    def mission(self, name: str) -> Mission | None:
        return next((mission for mission in self.missions if mission.name == name), None)

    def secondaries_in(self, mission_name: str) -> tuple[str, ...]:
        mission = self.mission(mission_name)
        names = mission.secondaries if mission and mission.secondaries else self.secondaries.names
        own = mission.own_secondary if mission else None
        return (*names, own) if own and own not in names else names

    def secondary_count(self, mission_name: str) -> int:
        """How many each player has."""
        return min(self.secondaries_wanted, len(self.secondaries_in(mission_name)))

    @property
    def secondaries_wanted(self) -> int:
        return self.battle_size.secondaries if self.battle_size else self.secondaries.count

    @property
    def missions_with_rules(self) -> set[str]:
        """Those that the sheet or the score card names."""
        on_sheet = {name for field in self.sheet.fields for name in field.missions}
        return on_sheet | {name for line in self.live.lines for name in line.named_missions}

    @property
    def scores_live(self) -> bool:
        return self.table.live_scoring and bool(self.live.lines)

    @property
    def battle_size(self) -> BattleSize | None:
        return self.battle_sizes.at(self.points_limit) if self.battle_sizes and self.points_limit else None

    @property
    def bye_vp(self) -> int:
        if self.scoring.bye.vp != "target":
            return self.scoring.bye.vp
        assert self.battle_size  # a pack without one is refused above
        return self.battle_size.target

    @property
    def tiebreak_menu(self) -> dict[str, str]:
        """Every key that ``ranking`` may hold, with its name on screen."""
        summed = [f for f in self.sheet.fields if f.key not in self.sheet.asked_when_level]
        return TIEBREAKS | {f.key: f.label for f in summed if f.key not in TIEBREAKS}

    def changed(self, changes: dict[str, Any]) -> "Pack":
        """A checked copy with new values, whose keys are dotted as in TOML: ``first_stage.rounds``."""
        data = self.model_dump(mode="json")
        for path, value in changes.items():
            *tables, key = path.split(".")
            table = data
            for name in tables:
                table = table[name]
            table[key] = value
        return parse_pack(data)


def parse_pack(data: dict[str, Any]) -> Pack:
    """A refusal starts with the dotted key at fault, by which a form finds its box."""

    def tables_in(annotation: Any) -> list[type[Section]]:
        is_table = isinstance(annotation, type) and issubclass(annotation, Section)
        return [annotation] if is_table else [t for inner in get_args(annotation) for t in tables_in(inner)]

    def follow(place: tuple[int | str, ...]) -> tuple[str, list[str]]:
        """The dotted key, and the keys that its table can have."""
        tables: list[type[Section]] = [Pack]
        path, keys = [], []
        for part in place:
            if isinstance(part, str) and len(tables) > 1:  # pydantic names the kind, which is not a key
                tables = [t for t in tables if part in get_args(t.model_fields["kind"].annotation)]
                continue
            path.append(str(part))
            if isinstance(part, str):
                fields = tables[0].model_fields if tables else {}
                keys, tables = list(fields), tables_in(fields[part].annotation) if part in fields else []
        return ".".join(path), keys

    def nearest(place: tuple[int | str, ...]) -> list[str]:
        return get_close_matches(str(place[-1]).lower(), follow(place)[1], n=1)

    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        first, *others = error.errors()
        # A misspelt key is missing too, but the spelling is what to mend.
        unknown = (o for o in others if (first["type"], o["type"]) == ("missing", "extra_forbidden"))
        first = next((o for o in unknown if (*o["loc"][:-1], *nearest(o["loc"])) == first["loc"]), first)
        where, keys = follow(first["loc"])
        if first["type"] == "extra_forbidden":
            near = nearest(first["loc"])
            hint = f"Did you mean '{near[0]}'?" if near else f"The keys here are {', '.join(keys)}."
            why = f"there is no such key. {hint}"
        elif first["type"] in ("missing", "union_tag_not_found"):
            where += "" if first["type"] == "missing" else ".kind"
            why = "this is missing, and the pack needs it."
        else:
            why = f"{first['msg'].removeprefix('Value error, ')}."
        raise BadPack(f"{where}: {why}" if where else why) from error
