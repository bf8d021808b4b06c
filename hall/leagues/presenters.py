"""A league as the control room and a player's home page show it."""

from dataclasses import dataclass, replace

from django.db.models.functions import Coalesce
from django.utils.formats import date_format

from hall.leagues.notices import games_called_off
from hall.results.presenters import SheetSummary, summarise
from hall.rounds.next_step import Step
from pairing.queries.leagues import LeagueRound, Opponents, calendar, rounds_opened
from pairing.queries.readiness import absentees
from rosters.models import RosterVersion
from rulepacks.language import gettext as _
from rulepacks.league_rules import MOST_GAMES
from rulepacks.pack import Pack
from rulepacks.words import count, listed
from tournament.models import Entry, Event
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState
from tournament.queries.leagues import league_round
from tournament.queries.state_cache import cached_state


@dataclass(frozen=True)
class CalendarLine:
    number: int
    terms: str
    is_current: bool


@dataclass(frozen=True)
class Overview:
    lines: list[CalendarLine]
    games_out: list[GameState]
    without_roster: str  # the players who owe one for their round


@dataclass(frozen=True)
class OpenGame:
    game: GameState
    opponent: Entry | None
    mine: SheetSummary | None
    theirs: SheetSummary | None


@dataclass(frozen=True)
class OwnLeague:
    number: int
    terms: str
    lines: list[CalendarLine]
    is_arranging: bool  # the league has begun, and has no draw to wait for
    notices: list[str]
    owes_roster: bool
    games: list[OpenGame]
    opponents: list[Entry]
    why_nobody: str
    to_come: str  # their opponents in a round robin's later rounds


def terms_of(round_: LeagueRound) -> str:
    """Its dates and its points limit."""
    first, last = (day and date_format(day, "j M Y") for day in (round_.starts_on, round_.ends_on))
    if round_.starts_on and round_.ends_on:
        days = _("{first} to {last}").format(first=date_format(round_.starts_on, "j M"), last=last)
    else:
        days = (
            _("From {day}").format(day=first) if first else _("Until {day}").format(day=last) if last else ""
        )
    limit = count(round_.points_limit, "point") if round_.points_limit else ""
    return " · ".join(filter(None, (days, limit.replace(" ", "\N{NO-BREAK SPACE}"))))


def calendar_lines(event: Event, current: int = 0) -> list[CalendarLine]:
    return _lines(calendar(event), current)


def _lines(rounds: list[LeagueRound], current: int) -> list[CalendarLine]:
    return [CalendarLine(each.number, terms_of(each), each.number == current) for each in rounds]


def _owes_roster(pack: Pack, number: int, handed_in_for: int | None, *, has_played: bool) -> bool:
    """A round's roster is asked for until they have played in it. One stands while its limit does."""
    limit_in = pack.league.limit_in
    return not has_played and (handed_in_for is None or limit_in(handed_in_for) != limit_in(number))


def overview(state: EventState) -> Overview | None:
    if not state.pack.league.is_on:
        return None
    versions = RosterVersion.objects.filter(entry__event=state.event)
    latest = dict(versions.order_by("number").values_list("entry", Coalesce("league_round", 1)))
    games = (game for stage in state.stages for game in stage.published_games() if game.is_confirmed)
    played = {(entry.pk, game.round.number) for game in games for entry in game.players}
    lacking = [
        entry
        for pod in state.pods
        for entry in pod.members
        if (number := len(pod.published)) and entry.is_active
        if _owes_roster(state.pack, number, latest.get(entry.pk), has_played=(entry.pk, number) in played)
    ]
    lacking.sort(key=lambda entry: entry.folded_name)
    lines = calendar_lines(state.event, 0 if state.event.is_finished else rounds_opened(state))
    return Overview(lines, state.games_out, listed(lacking) if lacking else "")


def own_league(event: Event, entry: Entry, games: list[GameState]) -> OwnLeague | None:
    if event.is_finished or entry.has_dropped or not (number := league_round(event, entry)):
        return None
    pack, rounds = event.pack, calendar(event)
    lines = _lines(rounds, number if event.has_started else 0)
    waiting = []
    for game in (game for game in games if pack.league.is_undrawn and not game.is_confirmed):
        mine, theirs = (
            summarise(pack, game, sheet, first=entry) if sheet else None
            for sheet in (game.claim_by(entry), game.claim_against(entry))
        )
        waiting.append(OpenGame(game, game.opponent_of(entry), mine, theirs))
    is_arranging = pack.league.is_undrawn and event.has_started
    opponents = Opponents(cached_state(event).state, entry) if is_arranging else None
    to_come = opponents.to_come() if opponents and pack.league.is_round_robin else []
    notices = games_called_off(event, entry) if event.has_started else []
    if any(
        rounds[game.round.number - 1].is_overdue for game in games if not (game.is_confirmed or game.claims)
    ):
        notices.append(
            _("A game of yours is past its last day. Enter its result now, or tell the organiser.")
        )
    latest = entry.rosters.values_list(Coalesce("league_round", 1), flat=True).last()
    has_played = any(game.is_confirmed and game.round.number == number for game in games)
    return OwnLeague(
        number=number,
        terms=lines[number - 1].terms,
        lines=lines,
        is_arranging=is_arranging,
        notices=notices,
        owes_roster=event.has_started and _owes_roster(pack, number, latest, has_played=has_played),
        games=waiting,
        opponents=opponents.left() if opponents else [],
        why_nobody=opponents.why_nobody() if opponents else "",
        to_come=listed(to_come, most=MOST_GAMES) if to_come else "",
    )


def in_league(step: Step, state: EventState) -> Step:
    """The next step of a league, given what it would be in a tournament."""
    league, opened = state.pack.league, rounds_opened(state)
    if not league.is_on or state.event.is_finished or step.job:
        return step
    settle = Step("", button=_("Settle unplayed games"), page="settle") if state.games_out else None
    if not league.is_undrawn and (step.button or not settle):
        return replace(step, also=settle)
    button = _("Open round {number}").format(number=opened + 1)
    go_on = Step("", button=button, page="open_round", posts=True, action=str(opened + 1))
    if not opened:
        if sum(entry.is_present for entry in state.players) < 2:
            return step
        said = [_("Once round 1 is open, everyone who is checked in is named in the public standings.")]
        if absent := absentees(state):
            left_out = _("Not checked in, so left out until they are: {players}.")
            said.append(left_out.format(players=listed(absent)))
        return replace(go_on, title=_("The league can begin"), detail=" ".join(said))
    rounds = calendar(state.event)
    current = rounds[opened - 1]
    title = _("Round {number} is past its last day") if current.is_overdue else _("Round {number} is open")
    out = _("{games} not played or not confirmed").format(games=count(len(state.games_out), "game"))
    detail = " · ".join(filter(None, (terms_of(current), out if settle else "")))
    finish = Step("", button=_("Publish the final ranking"), page="finish", posts=True)
    onward = go_on if league.is_undrawn and opened < len(rounds) else None if settle else finish
    is_early = current.is_running and (league.is_free or onward is go_on)
    if is_early or (settle and not current.is_overdue):
        step = Step("", otherwise=onward, also=settle)  # no step is due while there is time left to play
    else:
        step = replace(onward, also=settle) if onward else settle or step
    return replace(step, title=title.format(number=opened), detail=detail)
