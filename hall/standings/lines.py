"""A table of standings and its lines, of players or of teams, as every page, print and picture takes it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hall.results.sentences import form_letter
from hall.standings.columns import Column
from rulepacks.words import count, figure
from tournament.models import Entry, Team
from tournament.queries.matches import MatchState
from tournament.queries.standings import Row
from tournament.queries.team_standings import TeamRow


@dataclass(frozen=True, slots=True)
class StandingsRow:
    """One row of the standings. Its words are worked out when shown, since a page shows few rows."""

    row: Row | TeamRow
    above: Row | TeamRow
    parted_from_below_by: str | None
    columns: list[Column]
    heading: str  # of a band above this row
    is_penalised: bool
    parted_by: str  # the tie-break that puts it below the row above
    players: list[Entry]  # the player, or the team's
    team_name: str = ""  # of a player in a team event
    has_a_place: bool = True

    @property
    def place(self) -> str:
        return str(self.row.rank) if self.has_a_place else "–"

    @property
    def who(self) -> Entry | Team:
        return self.row.competitor

    @property
    def names(self) -> list[Entry | Team]:
        """What a search finds it by."""
        return list(dict.fromkeys([self.who, *self.players]))

    @property
    def detail(self) -> str:
        """What stands under its name: a team's players, or a player's team and faction."""
        if isinstance(self.row, TeamRow):
            return ", ".join(map(format, self.players))
        return " · ".join(filter(None, (self.team_name, self.row.entry.faction)))

    @property
    def is_expelled(self) -> bool:
        return isinstance(self.row, Row) and self.row.is_expelled

    @property
    def bonus(self) -> float:
        return self.row.bonus if isinstance(self.row, Row) else 0

    @property
    def bonus_vp(self) -> int:
        return self.row.bonus_vp if isinstance(self.row, Row) else 0

    @property
    def uncounted(self) -> str:
        """How many of a league player's games are in none of their figures, or "" if all are."""
        games = self.row.uncounted if isinstance(self.row, Row) else 0
        return _("{number} not counted").format(number=games) if games else ""

    @property
    def form(self) -> list[str]:
        if isinstance(self.row, TeamRow):
            return [_match_letter(match, self.row.team) for match in self.row.matches]
        return [form_letter(game, self.row.entry) for game in self.row.games]

    @property
    def marked_form(self) -> list[tuple[str, bool]]:
        """Each letter of ``form``, and whether it counts as a win, as a bye does."""
        return [(letter, letter in "WB") for letter in self.form]

    @property
    def figures(self) -> list[tuple[Column, str, bool]]:
        """Each column with its figure, and whether that settles a tie with a neighbour."""
        parting = {self.row.decided_by, self.parted_from_below_by} - {None, self.columns[0].key}
        return [(column, column.figure(self.row), column.key in parting) for column in self.columns]

    @property
    def chief_figures(self) -> list[str]:
        return [column.figure(self.row) for column in self.columns if column.is_chief]

    @property
    def parting_figures(self) -> str:
        """The two figures of ``parted_by``, for a screen too narrow for its column."""
        key = self.row.decided_by or ""
        if key not in self.row.metrics or key not in self.above.metrics:
            return ""
        own, theirs = (figure(each.metrics[key]) for each in (self.row, self.above))
        return _("{own} to {theirs}").format(own=own, theirs=theirs)


@dataclass(frozen=True)
class StandingsTable:
    title: str
    views: dict[str, str]  # what can be shown, by the key that asks for it
    shown: str
    columns: list[Column]
    lines: list[StandingsRow]
    shows_pods: bool
    games_out: int
    matches_out: int
    is_of_teams: bool
    is_of_pairs: bool

    @property
    def chief_names(self) -> list[str]:
        return [column.name for column in self.columns if column.is_chief]

    @property
    def noun(self) -> str:
        """The heading over its names."""
        return _("Team") if self.is_of_teams else _("Pair") if self.is_of_pairs else _("Player")

    @property
    def still_out(self) -> str:
        """How many results it lacks, or "" if it has them all."""
        if out := self.matches_out:
            return ngettext("{number} match still out", "{number} matches still out", out).format(number=out)
        return _("{games} still out").format(games=count(self.games_out, "game")) if self.games_out else ""


def _match_letter(match: MatchState, team: Team) -> str:
    if match.winner == team:
        return "W" if match.b else "B"
    return "D" if match.outcome and match.outcome.is_drawn else "L"
