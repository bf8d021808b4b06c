"""A rule pack: everything that differs from one game to the next."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from rulepacks.base import LARGEST_NUMBER, Name, Section, Sentence
from rulepacks.battle_sizes import BattleSize, BattleSizes
from rulepacks.errors import BadPack
from rulepacks.faults import fault_at, first_fault, numbers_in
from rulepacks.labels import Among
from rulepacks.language import gettext as _
from rulepacks.language import gettext_noop
from rulepacks.league_rules import LeagueRules
from rulepacks.live.rules import LiveRules
from rulepacks.roster_rules import RosterRules
from rulepacks.scoring_rules import Scoring
from rulepacks.sheet_fields import not_a_figure
from rulepacks.sheet_rules import SheetRules
from rulepacks.stage_rules import FinalStage, FirstStage, PairingRules, with_usual_brackets
from rulepacks.table_rules import Mission, Primary, SecondaryRules, TableRules, all_different
from rulepacks.team_rules import TEAM_TIEBREAKS, TeamEventRules
from rulepacks.tiebreaks import TiebreakKey, hidden_fields, tiebreak_menu
from rulepacks.upgrading import upgrade, version_of
from rulepacks.words import is_among


class Pack(Section):
    format: Literal["musterhall-pack/1"] = Field(title=gettext_noop("Format"))
    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=60)] = Field(
        title=gettext_noop("Short name, in lower case with hyphens")
    )
    name: Name = Field(title=gettext_noop("The game's name"))
    edition: Sentence = Field(default="", max_length=120, title=gettext_noop("Edition"))
    current: bool = Field(default=True, title=gettext_noop("This edition is played at events now"))
    summary: Sentence = Field(default="", title=gettext_noop("Summary"))
    points_limit: int | None = Field(default=None, ge=1, le=100_000, title=gettext_noop("Points limit"))
    round_minutes: int = Field(ge=5, le=1440, title=gettext_noop("Minutes in a round"))
    break_minutes: int = Field(default=15, ge=0, le=1440, title=gettext_noop("Minutes between rounds"))
    ranking: Annotated[tuple[TiebreakKey, ...], Among("tiebreaks")] = Field(
        min_length=1, title=gettext_noop("Tie-breaks")
    )
    factions: tuple[Name, ...] = Field(default=(), title=gettext_noop("Factions"))
    missions: tuple[Mission, ...] = Field(default=(), max_length=100, title=gettext_noop("Missions"))
    primaries: tuple[Primary, ...] = Field(
        default=(), max_length=20, title=gettext_noop("Primary objectives")
    )
    secondaries: SecondaryRules = Field(default=SecondaryRules(), title=gettext_noop("Secondary objectives"))
    first_stage: FirstStage = Field(default=FirstStage(), title=gettext_noop("First stage"))
    final_stage: FinalStage = Field(default=FinalStage(), title=gettext_noop("Final stage"))
    pairing: PairingRules = Field(default=PairingRules(), title=gettext_noop("Pairing"))
    scoring: Scoring = Field(default=Scoring(), title=gettext_noop("Scoring"))
    teams: TeamEventRules = Field(default=TeamEventRules(), title=gettext_noop("Teams"))
    league: LeagueRules = Field(default=LeagueRules(), title=gettext_noop("League"))
    battle_sizes: BattleSizes | None = Field(default=None, title=gettext_noop("Battle sizes"))
    sheet: SheetRules = Field(title=gettext_noop("Result sheet"))
    live: LiveRules = Field(default=LiveRules(), title=gettext_noop("Live scoring"))
    table: TableRules = Field(default=TableRules(), title=gettext_noop("At the table"))
    roster: RosterRules = Field(default=RosterRules(), title=gettext_noop("Roster limits"))
    house_rules: tuple[Sentence, ...] = Field(
        default=(),
        max_length=40,
        title=gettext_noop("House rules"),
        description=gettext_noop("For the printed event pack"),
    )
    conventions: tuple[Sentence, ...] = Field(
        default=(),
        max_length=20,
        title=gettext_noop("Worth checking"),
        description=gettext_noop("Figures that are a common convention, or unconfirmed, and not a rule"),
    )

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, data: Any) -> Any:
        """Bring the values up to today's format before any key is checked, wherever they come from."""
        version = version_of(data)
        return data if version is None else with_usual_brackets(upgrade(data, version))

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for key in self.ranking:
            if key not in self.tiebreak_menu:
                raise fault_at(
                    "ranking", _("'{key}' is neither a tie-break nor a field of the sheet").format(key=key)
                )
            if self.ranking.count(key) > 1:
                raise fault_at("ranking", _("'{name}' is listed twice").format(name=self.tiebreak_menu[key]))
        self.pairing.check_against(self.tiebreak_menu)
        self.teams.check_against(self.team_tiebreak_menu)
        if self.final_stage.cut == 1:
            raise fault_at("final_stage.cut", _("a final stage needs at least 2 players"))
        if self.scoring.bye.vp == "target" and not self.battle_size:
            raise fault_at("scoring.bye.vp", _("'target' needs battle sizes and a points limit"))
        return self

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        scoring, sheet = self.scoring, self.sheet
        counted = [("scoring.bye.fields", key) for key in scoring.bye.fields]
        counted += [(f"scoring.bonuses.{n}.field", b.field) for n, b in enumerate(scoring.bonuses) if b.field]
        for place, key in counted:
            if key not in {field.key for field in sheet.fields}:
                raise fault_at(place, _("'{key}' is not a field of the sheet").format(key=key))
            if sheet.field(key).is_choice:
                raise fault_at(place, not_a_figure(sheet.field(key)))
        for key in ("twenty_nil", "drawn_within"):
            if getattr(scoring, key) and not self.is_won_on_vp:
                raise fault_at(f"scoring.{key}", _("this needs a game that is won on VP"))
        grades = {decider.grade for decider in sheet.deciders + sheet.final_deciders}
        if scoring.has_minor_points and not (scoring.major_from or "minor" in grades):
            why = _("no victory is minor yet. Say from what margin a victory is major")
            raise fault_at("scoring.minor_loss" if scoring.minor_win is None else "scoring.minor_win", why)
        return self

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        all_different(tuple(mission.name for mission in self.missions))
        all_different(tuple(primary.name for primary in self.primaries))
        self.live.check_against(self.sheet)
        if (army := self.roster.army) and (self.points_limit or 0) > army.highest_limit:
            raise fault_at(
                "points_limit", _("this game's limit is {most} at most").format(most=army.highest_limit)
            )
        if army and (self.roster_limit or 0) > army.highest_limit:
            why = _("this game's limit is {most} at most")
            raise fault_at("teams.doubles_limit", why.format(most=army.highest_limit))
        if self.table.muster_by_phone and self.doubles:
            raise fault_at("table.muster_by_phone", _("in doubles, teams are mustered at the table"))
        if self.table.muster_by_phone and not self.roster.team:
            raise fault_at("table.muster_by_phone", _("only a game with team rules has a muster"))
        return self

    @model_validator(mode="after")
    def _can_be_a_league(self) -> Self:
        if not self.league.is_on:
            return self
        if self.team_size or self.doubles:
            raise fault_at("league.games", _("a league is for single players, not for teams or doubles"))
        if self.final_stage.cut:
            raise fault_at("final_stage.cut", _("a league has no cut. Run its final as an event of its own"))
        if not self.first_stage.rounds:
            raise fault_at("first_stage.rounds", _("say how many rounds the league has"))
        if (army := self.roster.army) and max(self.league.points_limits, default=0) > army.highest_limit:
            why = _("this game's limit is {most} at most").format(most=army.highest_limit)
            raise fault_at("league.points_limits", why)
        return self

    def as_league(self, games: str) -> "Pack":
        """These rules for a league, without the pods, the cut and the calls for a judge that suit one day."""
        shape = {"final_stage.cut": 0, "first_stage.pod_size": None}
        shape |= {"table.judge_calls": False, "table.spectator_reports": False}
        rounds = self.first_stage.rounds or self.first_stage.least_rounds
        changes = {} if self.league.is_on or games == "off" else shape | {"first_stage.rounds": rounds}
        return self.changed(changes | {"league.games": games})

    def in_round(self, number: int | None) -> "Pack":
        """These rules with the points limit of a league's round."""
        limit = self.league.limit_in(number or 1)
        return self.model_copy(update={"points_limit": limit}) if limit else self

    def mission(self, name: str) -> Mission | None:
        alike = [mission for mission in self.missions if is_among(name, [mission.name])]
        return min(alike, key=lambda mission: mission.name != name, default=None)

    def secondaries_in(self, mission_name: str) -> tuple[str, ...]:
        mission = self.mission(mission_name)
        names = mission.secondaries if mission and mission.secondaries else self.secondaries.names
        own = mission.own_secondary if mission else None
        return (*names, own) if own and own not in names else names

    def secondary_count(self, mission_name: str) -> int:
        """The number of secondary objectives that each player has in this mission."""
        return min(self.secondaries_wanted, len(self.secondaries_in(mission_name)))

    @property
    def secondaries_wanted(self) -> int:
        return self.battle_size.secondaries if self.battle_size else self.secondaries.count

    @property
    def missions_with_rules(self) -> set[str]:
        """The missions that a field of the sheet or a line of the score card names."""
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
        """The VP for a bye. It is 0 if a bye gives the player's mean, which the standings work out."""
        if self.scoring.bye.vp == "mean":
            return 0
        if self.scoring.bye.vp != "target":
            return self.scoring.bye.vp
        assert self.battle_size  # a pack without one is refused above
        return self.battle_size.target

    @property
    def is_won_on_vp(self) -> bool:
        return not self.sheet.winner_field and any(field.vp for field in self.sheet.fields)

    @property
    def points_come_first(self) -> bool:
        """Whether 20-0 points lead the ranking and the pairing, as they do unless ``ranking`` places them."""
        return self.scoring.twenty_nil and "points" not in self.ranking

    @property
    def ranked_by(self) -> tuple[str, ...]:
        """The tie-breaks in force, in order."""
        return ("points", *self.ranking) if self.points_come_first else self.ranking

    @property
    def tiebreak_menu(self) -> dict[str, str]:
        """Every key that ``ranking`` may hold, with its name on screen."""
        return tiebreak_menu(self.sheet, in_use=(*self.ranking, *self.pairing.by, *self.teams.ranking))

    @property
    def team_size(self) -> int:
        """How many play for a team in each match; 0 unless this is a team event."""
        return self.teams.size or 0

    @property
    def doubles(self) -> bool:
        return self.teams.doubles

    @property
    def entry_noun(self) -> str:
        """What takes one side of a table, as a noun for ``count``."""
        return "pair" if self.doubles else "player"

    @property
    def competitor_noun(self) -> str:
        """What is drawn and ranked, likewise."""
        return "team" if self.team_size else self.entry_noun

    @property
    def roster_limit(self) -> int | None:
        """The points limit of one roster. In doubles, ``points_limit`` is the size of a pair's game."""
        if not self.doubles:
            return self.points_limit
        return self.teams.doubles_limit or (self.points_limit and max(1, self.points_limit // 2))

    def for_one_roster(self) -> "Pack":
        """The rules that one roster is held to: in doubles, those of a game the size of its own limit."""
        if not self.doubles:
            return self
        return self.model_copy(update={"points_limit": self.roster_limit, "teams": TeamEventRules()})

    @property
    def team_tiebreak_menu(self) -> dict[str, str]:
        """Every key that ``teams.ranking`` may hold, with its name on screen."""
        own = {key: _(name) for key, name in TEAM_TIEBREAKS.items()}
        left_out = {*own, "major_wins", *(choice.key for choice in self.sheet.shares)}
        return own | {key: name for key, name in self.tiebreak_menu.items() if key not in left_out}

    @property
    def hidden_fields(self) -> set[str]:
        return hidden_fields(self.sheet)

    def changed(self, changes: dict[str, Any]) -> "Pack":
        """A checked copy with new values, whose keys are dotted as in TOML: ``first_stage.rounds``."""
        data = self.model_dump(mode="json")
        for path, value in changes.items():
            *tables, key = path.split(".")
            table = data
            for name in tables:
                table = table[name]
            table[key] = value
        size, is_twenty_nil = data["teams"].get("size"), data["scoring"].get("twenty_nil", False)
        follows = self.teams.twenty_nil and "scoring.twenty_nil" not in changes
        if follows and bool(size) != bool(self.team_size) and is_twenty_nil == self.scoring.twenty_nil:
            data["scoring"] = data["scoring"] | {"twenty_nil": bool(size)}
        if data["teams"].get("doubles") and not self.doubles:
            data["table"] = data["table"] | {"muster_by_phone": False}
        if changes.keys() & {"pairing", "pairing.by"}:
            after = parse_pack(data)
        else:
            after = parse_pack(data | {"pairing": data["pairing"] | {"by": ["points"]}})
            by = self.pairing.by_following(self.ranked_by, after.ranked_by)
            if by != ["points"]:
                after = parse_pack(data | {"pairing": data["pairing"] | {"by": by}})
        # An event that has such a field already keeps it, but cannot begin to rank by it.
        newly_ranked = after.hidden_fields.intersection(after.ranking).difference(self.ranking)
        refuse_hidden_fields(after, (after.hidden_fields - self.hidden_fields) | newly_ranked)
        return after


def refuse_hidden_fields(pack: Pack, keys: set[str]) -> None:
    for place, field in enumerate(pack.sheet.fields):
        if field.key in keys:
            why = _(
                "the standings have a '{key}' of their own, which would be used instead of “{label}”. "
                "Give the field another short name, such as 'own_{key}'."
            )
            raise BadPack(f"sheet.fields.{place}.key: {why.format(key=field.key, label=field.label)}")


def parse_pack(data: dict[str, Any]) -> Pack:
    try:
        pack = Pack.model_validate(data)
    except ValidationError as error:
        raise BadPack(first_fault(error, Pack)) from error
    for key, number in numbers_in(pack.model_dump()):
        if abs(number) > LARGEST_NUMBER:
            why = _("this is too large. No number in a pack can be above {most:,}.")
            raise BadPack(f"{key}: {why.format(most=LARGEST_NUMBER)}")
    return pack
