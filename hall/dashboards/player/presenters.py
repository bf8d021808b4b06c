"""What a player's phone shows: their game, or else what they are waiting for."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from exchange.return_codes import shown_code
from hall.dashboards.player.flags import PlayerPageFlags, player_page_flags
from hall.dashboards.player.news import News, hall_news
from hall.dashboards.player.team import InTeam, in_team
from hall.dashboards.player.waiting import waiting_for
from hall.doubles.presenters import ShownPartner, shown_partner
from hall.entries.to_do import ToDo, to_do
from hall.leagues.presenters import OwnLeague, own_league
from hall.results.presenters import SheetSummary, summarise
from hall.rounds.briefing import battlefield
from hall.rounds.figures import brackets_of
from hall.rounds.reasons import why_paired
from hall.scorecards.presenters import Headline, own_missions
from hall.soft_scores.asked import AskedOfPlayer, asked_of
from rosters.models import RosterVersion
from rosters.queries.reports import Checked, checked
from rosters.queries.versions import has_roster
from tableside.models import Call
from tableside.queries.calls import call_from
from tableside.queries.musters import MusterState, muster_at
from tableside.queries.secondaries import Known, known_secondaries
from tournament.access import Actor
from tournament.models import Entry, Event
from tournament.queries.games import GameState, games_of
from tournament.queries.leagues import dropped_games


@dataclass(frozen=True)
class AtTable:
    game: GameState
    opponent: Entry
    about_opponent: str  # their side, and their bracket when the round was drawn
    opponent_has_roster: bool
    briefing: str
    own_missions: list[Headline]
    map_id: int | None
    why: str
    mine: SheetSummary | None
    theirs: SheetSummary | None
    battlefield: str
    muster: MusterState | None
    on_offer: tuple[str, ...]
    secondaries: Known
    can_roll: bool
    call: Call | None

    @property
    def is_mustering(self) -> bool:
        return self.muster is not None and not self.muster.is_settled


@dataclass(frozen=True)
class Now:
    table: AtTable | None
    team: InTeam | None  # once their team has a match
    headline: str  # when there is no game to play
    detail: str
    is_out: bool  # at the cut
    news: News
    played: list[GameState]  # the latest first
    league: OwnLeague | None
    dropped: set[UUID]  # played games that a league does not count
    asked: AskedOfPlayer | None  # marks and votes
    has_roster: bool
    roster: Checked | None  # while its player has reason to look at it
    return_code: str | None  # until their first game
    to_do: ToDo | None  # until play begins for them
    partner: ShownPartner | None  # in doubles


def player_now(event: Event, person: Entry) -> Now:
    entry = person.seated
    games = games_of(event, entry)
    playing = next((game for game in games if not game.is_confirmed), None)
    league = own_league(event, entry, games)
    if league and event.pack.league.is_undrawn:  # it shows all their open games alike
        playing = None
    flags = player_page_flags(event, person, playing)
    version = person.rosters.last() if _is_of_concern(event, flags.roster_state) else None
    team = in_team(event, entry)
    is_finalist = team.match.round.pod.stage.is_final if team else flags.is_finalist
    if league and (playing or (league.is_arranging and entry.is_present)):
        headline, detail = _("Round {number}").format(number=league.number), league.terms
    elif playing and event.pack.league.is_on:  # they have dropped, and it is still to be settled
        headline, detail = playing.round.name, ""
    else:
        headline, detail = ("", "") if playing else waiting_for(event, entry, games, flags, team)
    return Now(
        table=_at_table(event, entry, playing, flags) if playing else None,
        team=team,
        headline=headline,
        detail=detail,
        is_out=flags.final_has_begun and not (playing or entry.is_spare or is_finalist),
        news=hall_news(event, entry, games, flags),
        played=[game for game in reversed(games) if game.is_confirmed],
        league=league,
        dropped=dropped_games(event.pack, entry, games),
        asked=asked_of(event, entry, games) if flags.asks_for_marks else None,
        partner=shown_partner(person, has_played=bool(games)),
        has_roster=flags.roster_state is not None,
        roster=checked(event, version) if version else None,
        return_code=None if games else shown_code(person),
        to_do=to_do(event, person, flags.roster_state) if _is_preparing(event, entry, games) else None,
    )


def _is_preparing(event: Event, entry: Entry, games: list[GameState]) -> bool:
    """Whether their day is still to come, as it is for a later flight until they check in."""
    is_later = bool(entry.flight_id) and not (games or entry.checked_in or event.is_finished)
    return not entry.has_dropped and (is_later or not event.has_started)


def _is_of_concern(event: Event, roster_state: str | None) -> bool:
    if event.has_started:
        return roster_state == RosterVersion.State.RETURNED
    return roster_state not in (None, RosterVersion.State.APPROVED)


def _at_table(event: Event, entry: Entry, game: GameState, flags: PlayerPageFlags) -> AtTable:
    opponent, pack = game.opponent_of(entry), event.pack.in_round(game.round.number)
    assert opponent  # a bye is confirmed when it is published
    brackets = dict(zip(game.players, brackets_of(game, pack), strict=False)) if game.round.number > 1 else {}
    about = pack.pairing.side_named(opponent.side), brackets.get(opponent)
    mine, theirs = (
        summarise(pack, game, sheet, first=entry) if sheet else None
        for sheet in (game.claim_by(entry), game.claim_by(opponent))
    )
    by, mission = Actor(entry=entry), pack.mission(game.round.mission)
    secondaries = known_secondaries(by, game)[game.players.index(entry)] if flags.has_secondaries else Known()
    are_rolled = pack.secondaries.how == "rolled" and pack.secondary_count(game.round.mission) > 0
    return AtTable(
        game=game,
        opponent=opponent,
        about_opponent=" · ".join(filter(None, about)),
        opponent_has_roster=has_roster(opponent) if opponent.is_pair else flags.opponent_has_roster,
        briefing=mission.briefing if mission else "",
        own_missions=own_missions(event, game, by),
        map_id=flags.map_id,
        why=why_paired(game, pack),
        mine=mine,
        theirs=theirs,
        battlefield=battlefield(pack),
        muster=muster_at(event, game, by),
        on_offer=pack.secondaries_in(game.round.mission) if pack.secondaries.how == "chosen" else (),
        secondaries=secondaries,
        can_roll=are_rolled and not secondaries.names,
        call=call_from(game) if flags.has_call else None,
    )
