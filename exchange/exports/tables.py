"""What each export holds."""

from collections.abc import Callable
from dataclasses import dataclass

from rosters.queries import latest_versions
from rulepacks.words import plain
from tournament.access import Actor, Duty, require
from tournament.queries.games import GameView
from tournament.queries.play import Play
from tournament.queries.standings import CUT, POD, SEED, standings

Cell = str | int | float | None
_PARTED_BY = {SEED: "Better seed", POD: "Final pod", CUT: "The cut"}


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]


def standings_table(play: Play, by: Actor) -> Table:
    rows, menu = standings(play), play.pack.tiebreak_menu
    keys = dict.fromkeys(("points", *play.pack.ranking, "vp"))
    figures = [key for key in keys if any(key in row.metrics for row in rows)]
    parted_by = menu | _PARTED_BY
    return Table(
        "Standings",
        [
            "Rank",
            "Name",
            "Faction",
            "Club",
            "Stage",
            "Pod",
            *(menu[key] for key in figures),
            "Decided by",
            "Dropped",
        ],
        [
            [
                *(
                    row.rank,
                    str(row.entry),
                    row.entry.faction,
                    row.entry.club,
                    str(row.pod.stage),
                    row.pod.name,
                ),
                *(
                    plain(round(float(row.metrics[key]), 6)) if key in row.metrics else None
                    for key in figures
                ),
                parted_by.get(row.decided_by or ""),
                _yes(row.entry.has_dropped),
            ]
            for row in rows
        ],
    )


def games_table(play: Play, by: Actor) -> Table:
    """Published games only. One that is not confirmed has no figures."""
    games = [game for stage in play.stages for game in stage.published_games()]
    sides = [side for game in games if game.outcome for side in game.outcome.fields]
    # A decider that no game came to would be two columns of noughts.
    unused = {key for key in play.pack.sheet.asked_when_level if not any(side.get(key) for side in sides)}
    fields = [field for field in play.pack.sheet.fields if field.key not in {"vp", *unused}]
    headings = ["Stage", "Pod", "Round", "Table", "Mission", "Kind", "State", "Player A", "Faction A"]
    headings += ["Player B", "Faction B", "Winner", "Grade", "Ending", "Points A", "Points B", "VP A", "VP B"]
    headings += [f"{field.label} {side}" for field in fields for side in "AB"]
    games.sort(key=lambda game: (game.round.pod.stage.number, game.round.number))
    return Table("Games", headings, [_game(game, [field.key for field in fields]) for game in games])


def _game(game: GameView, keys: list[str]) -> list[Cell]:
    round_, outcome = game.round, game.outcome
    cells: list[Cell] = [str(round_.pod.stage), round_.pod.name, round_.number, game.table, round_.mission]
    cells += [str(game.kind), str(game.state), str(game.a), game.a.faction]
    cells += [str(game.b), game.b.faction] if game.b else [None, None]
    if outcome:
        cells += [str(game.winner or ("Drawn" if outcome.is_drawn else "")), outcome.grade, outcome.ending]
        fields = ([side.get(key, 0) for side in outcome.fields] for key in keys)
        for a, b in (outcome.points, outcome.vp, *fields):
            cells += [plain(a), plain(b) if game.b else None]
    return cells


def entries_table(play: Play, by: Actor) -> Table:
    """For staff only, since it holds e-mail addresses. It can be imported into another event."""
    require(by, Duty.DESK)
    rosters = latest_versions(play.event)
    flights = {flight.pk: flight.name for flight in play.event.flights.all()}
    return Table(
        "Entries",
        [
            "Name",
            "Faction",
            "Club",
            "E-mail address",
            "Status",
            "Flight",
            "Paid",
            "Checked in",
            "Spare",
            "Roster",
        ],
        [
            [
                *(entry.name, entry.faction, entry.club, entry.email, entry.get_status_display()),
                flights.get(entry.flight_id or 0),
                *map(_yes, (entry.has_paid, entry.checked_in, entry.is_spare)),
                rosters[entry.pk].get_state_display() if entry.pk in rosters else "None",
            ]
            for entry in play.entries.values()
        ],
    )


def _yes(fact: bool) -> str:
    return "Yes" if fact else "No"


TABLES: dict[str, Callable[[Play, Actor], Table]] = {
    "standings": standings_table,
    "games": games_table,
    "entries": entries_table,
}
