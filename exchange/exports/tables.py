"""What each export holds."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from exchange.exports.rankings import ranking_rows
from exchange.exports.teams import match_rows, team_standing_rows
from rosters.queries.versions import latest_versions
from rulepacks.roster_word import reworded, worded_for
from rulepacks.sheet_fields import SheetField, Side, figure_in
from rulepacks.words import plain
from tournament.access import Actor, Duty, require
from tournament.models import Entry
from tournament.queries.doubles import fetch_members
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState
from tournament.queries.leagues import uncounted_for
from tournament.queries.questions import answers_in
from tournament.queries.standings import CUT, EXPELLED, POD, SEED, has_a_place, mean_vp_counted, standings
from tournament.queries.team_players import team_name

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]


def standings_table(state: EventState, by: Actor) -> Table:
    rows, menu = standings(state), state.pack.tiebreak_menu
    keys = dict.fromkeys(("points", *state.pack.ranked_by, "vp"))
    figures = [key for key in keys if any(key in row.metrics for row in rows)]
    parted_by = menu | {
        SEED: _("Better seed"),
        POD: _("Final pod"),
        CUT: _("The cut"),
        EXPELLED: _("Expelled"),
    }
    headings = [_("Rank"), _("Name"), _("Faction"), _("Club"), _("Stage"), _("Pod")]
    headings += [*(menu[key] for key in figures), _("Decided by"), _("Dropped")]
    gave_points, gave_vp = any(row.bonus for row in rows), any(row.bonus_vp for row in rows)
    drops_games = state.pack.league.drops_games
    headings += [_("Won"), _("Lost"), _("Drawn")] + [_("Games not counted")] * drops_games
    headings += [_("Bonus points from staff")] * gave_points + [_("Bonus VP from staff")] * gave_vp
    pairing = state.pack.pairing
    has_teams = bool(state.pack.team_size)
    headings += [_("Side")] * bool(pairing.sides) + [_("Team")] * has_teams
    return Table(
        _("Standings"),
        headings,
        [
            [
                row.rank if has_a_place(state, row) else None,
                *(str(row.entry), row.entry.faction, row.entry.club, str(row.pod.stage), row.pod.name),
                *(
                    plain(round(float(row.metrics[key]), 6)) if key in row.metrics else None
                    for key in figures
                ),
                parted_by.get(row.decided_by or "") if has_a_place(state, row) else None,
                _yes(row.entry.has_dropped),
                *row.record,
                *[row.uncounted] * drops_games,
                *[plain(row.bonus)] * gave_points,
                *[row.bonus_vp] * gave_vp,
                *[pairing.side_named(row.entry.side)] * bool(pairing.sides),
                *[team_name(state, row.entry)] * has_teams,
            ]
            for row in rows
        ],
    )


def games_table(state: EventState, by: Actor) -> Table:
    """The published games. One that is not confirmed has no figures."""
    games = [game for stage in state.stages for game in stage.published_games()]
    sides = [side for game in games if game.outcome for side in game.outcome.fields]
    # A tie-deciding field that no game needed would only be two columns of noughts.
    unused = {key for key in state.pack.sheet.asked_when_level if not any(side.get(key) for side in sides)}
    fields = [field for field in state.pack.sheet.fields if field.key not in {"vp", *unused}]
    number = _("Game") if state.pack.league.is_on else _("Table")
    headings = [_("Stage"), _("Pod"), _("Round"), number, _("Mission"), _("Kind"), _("State")]
    headings += [_("Player A"), _("Faction A"), _("Player B"), _("Faction B")]
    headings += [_("Winner"), _("Grade"), _("Ending"), _("Points A"), _("Points B"), _("VP A"), _("VP B")]
    headings += [f"{field.label} {side}" for field in fields for side in "AB"]
    games.sort(key=lambda game: (game.round.pod.stage.number, game.round.number))
    means = mean_vp_counted(state)
    rows = [_game(game, fields, means.get(game.id, 0)) for game in games]
    if state.pack.league.drops_games:
        column, uncounted = headings.index(_("Winner")), uncounted_for(state.pack, games)
        headings[column:column] = [_("Counts for A"), _("Counts for B")]
        for row, game in zip(rows, games, strict=True):
            row[column:column] = [
                _yes(entry not in uncounted[game.id]) if entry and game.outcome else None
                for entry in (game.a, game.b)
            ]
    if state.pack.table.terrain:
        column = headings.index(_("Mission"))
        headings.insert(column, _("Terrain"))
        for row, game in zip(rows, games, strict=True):
            row.insert(column, game.terrain)
    if state.pack.team_size:
        column = headings.index(_("Player A"))
        headings[column:column] = [_("Team A"), _("Team B")]
        for row, game in zip(rows, games, strict=True):
            row[column:column] = [team_name(state, game.a), team_name(state, game.b) if game.b else None]
    return Table(_("Games"), headings, rows)


def _game(game: GameState, fields: list[SheetField], mean: Fraction | int) -> list[Cell]:
    round_, outcome = game.round, game.outcome
    cells: list[Cell] = [str(round_.pod.stage), round_.pod.name, round_.number, game.table, round_.mission]
    cells += [str(game.kind), str(game.state), str(game.a), game.a.faction]
    cells += [str(game.b), game.b.faction] if game.b else [None, None]
    if outcome:
        cells += [str(game.winner or (_("Drawn") if outcome.is_drawn else "")), outcome.grade, outcome.ending]
        vp = [
            round(float(mean), 6) if side == outcome.mean_for else own for side, own in enumerate(outcome.vp)
        ]
        written = ([_written(field, side) for side in outcome.fields] for field in fields)
        for a, b in (map(plain, outcome.points), map(plain, vp), *written):
            cells += [a, b if game.b else None]
    return cells


def _written(field: SheetField, side: Side) -> Cell:
    if field.is_choice:
        return field.wording(side) if field.key in side else None
    return int(figure_in(side, field.key))


def entries_headings() -> list[str]:
    """The headings with which every event's export of entries begins."""
    about = [_("Name"), _("Faction"), _("Club"), _("E-mail address"), _("Status"), _("Flight")]
    return [*about, _("Paid"), _("Checked in"), _("Spare")]


def team_headings() -> list[str]:
    return [_("Team"), _("Captain"), _("Reserve")]


def partner_headings() -> list[str]:
    return [_("Partner"), _("Partner's faction"), _("Partner's e-mail address")]


def _team_cells(entry: Entry) -> list[Cell]:
    team = entry.team
    return [team.name, _yes(team.captain_id == entry.pk), _yes(entry.is_reserve)] if team else [None] * 3


def entries_table(state: EventState, by: Actor) -> Table:
    """The entries, in a form that another event can import. Addresses and answers keep it to staff."""
    require(by, Duty.DESK)
    rosters = latest_versions(state.event)
    flights = {flight.pk: flight.name for flight in state.event.flights.all()}
    questions, answers = list(state.event.questions.all()), answers_in(state.event)
    pairing = state.pack.pairing
    with worded_for(state.pack.roster.noun):
        headings = [*entries_headings(), reworded(_("Roster"))]
    headings += [_("Side")] * bool(pairing.sides) + [_("Seed")] * pairing.uses_seeds
    headings += team_headings() if state.pack.team_size else []
    in_teams = [entry for team in state.teams.values() for entry in team.players]  # so board order is kept
    headings += partner_headings() if state.pack.doubles else []
    headings += [question.text for question in questions]
    if state.pack.doubles:
        about = [headings[len(entries_headings())], *(question.text for question in questions)]
        headings += [_("Partner: {heading}").format(heading=heading) for heading in about]
        fetch_members(list(state.entries.values()))

    def roster(person: Entry) -> str:
        return rosters[person.pk].get_state_display() if person.pk in rosters else _("None")

    def answered(person: Entry) -> list[Cell]:
        return [question.in_words(answers[person.pk].get(question.pk, "")) for question in questions]

    def last_cells(first: Entry, partner: Entry | None = None) -> list[Cell]:
        if partner:
            theirs = [roster(partner), *answered(partner)]
            return [partner.name, partner.faction, partner.email, *answered(first), *theirs]
        return [*[None] * len(partner_headings()) * state.pack.doubles, *answered(first)]

    return Table(
        _("Entries"),
        headings,
        [
            [
                *(first.name, first.faction, entry.club, first.email, entry.get_status_display()),
                flights.get(entry.flight_id or 0),
                *map(_yes, (entry.has_paid, entry.checked_in, entry.is_spare)),
                roster(first),
                *[pairing.side_named(entry.side)] * bool(pairing.sides),
                *[entry.seed] * pairing.uses_seeds,
                *(_team_cells(entry) if state.pack.team_size else ()),
                *last_cells(*entry.persons),
            ]
            for entry in dict.fromkeys([*in_teams, *state.entries.values()])
            for first in entry.persons[:1]
        ],
    )


def _yes(fact: bool) -> str:
    return _("Yes") if fact else _("No")


TABLES: dict[str, Callable[[EventState, Actor], Table]] = {
    "standings": standings_table,
    "games": games_table,
    "entries": entries_table,
    "team-standings": lambda state, by: Table(_("Team standings"), *team_standing_rows(state)),
    "matches": lambda state, by: Table(_("Matches"), *match_rows(state)),
    "rankings": lambda state, by: Table(_("Rankings"), *ranking_rows(state, by)),
}
