"""The end of the day: the podium, best in faction, and how the factions fared."""

from dataclasses import dataclass

from django.db.models import QuerySet

from tournament.models import Award, Entry, Game, Team
from tournament.queries.event_state import EventState
from tournament.queries.standings import Row, expelled_in, has_a_place, standings
from tournament.queries.team_players import players_by_team
from tournament.queries.team_standings import team_standings


@dataclass(frozen=True)
class Faction:
    name: str
    best: Row | None  # nobody, if all who played it were expelled or have no place yet
    players: int
    share: int  # per cent of the players who named a faction
    games: int
    win_rate: int | None  # per cent; a drawn game is half a win


@dataclass(frozen=True)
class TeamPlace:
    rank: int
    team: Team
    players: list[Entry]  # without anyone who was expelled

    @property
    def names(self) -> str:
        return ", ".join(map(format, self.players))


@dataclass(frozen=True)
class Honours:
    podium: list[Row]  # empty in a team event
    factions: list[Faction]  # the most played first
    teams: list[TeamPlace]  # the podium of a team event

    @property
    def has_podium(self) -> bool:
        return bool(self.podium or self.teams)


def team_places(state: EventState) -> list[TeamPlace]:
    players, expelled = players_by_team(state), expelled_in(state)
    return [
        TeamPlace(row.rank, row.team, [entry for entry in players[row.team] if entry.pk not in expelled])
        for row in team_standings(state)
    ]


def can_be_honoured(state: EventState, row: Row) -> bool:
    return has_a_place(state, row) and not row.is_expelled


def honours(state: EventState) -> Honours:
    """The podium and the factions. Win rates leave out byes, spares, forfeits and mirror matches.

    A pair counts for each of its factions.
    """
    rows = standings(state)
    members: dict[str, list[Row]] = {}
    names: dict[str, str] = {}
    for row in rows:
        for faction in row.entry.factions:
            members.setdefault(faction.casefold(), []).append(row)
            names.setdefault(faction.casefold(), faction)
    scores: dict[str, list[float]] = {faction: [] for faction in members}
    for game in (game for stage in state.stages for game in stage.published_games()):
        if game.kind == Game.Kind.GAME and game.outcome and game.sides:
            a, b = ({faction.casefold() for faction in entry.factions} for entry in game.players)
            for entry, factions in zip(game.players, (a - b, b - a), strict=True):
                for faction in factions:
                    scores.get(faction, []).append(0.5 if game.outcome.is_drawn else game.winner == entry)
    named = sum(map(len, members.values()))
    fared = [
        Faction(
            name=names[key],
            best=next((row for row in own if can_be_honoured(state, row)), None),
            players=len(own),
            share=round(100 * len(own) / named),
            games=len(scores[key]),
            win_rate=round(100 * sum(scores[key]) / len(scores[key])) if scores[key] else None,
        )
        for key, own in members.items()
    ]
    podium = [row for row in rows if row.rank <= 3 and can_be_honoured(state, row)]
    teams = [place for place in team_places(state) if place.rank <= 3]
    fared.sort(key=lambda faction: -faction.players)
    return Honours([] if state.pack.team_size else podium, fared, teams)


def awards_held(state: EventState) -> QuerySet[Award]:
    """The awards that stand. An expelled player's are withheld until the expulsion is taken back."""
    return state.event.awards.exclude(entry__in=expelled_in(state)).select_related("entry")
