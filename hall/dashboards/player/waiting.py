"""What a player with no game to play is waiting for, as a headline and a sentence."""

from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hall.dashboards.player.flags import PlayerPageFlags
from hall.dashboards.player.team import InTeam, match_headline, while_match_is_on
from hall.rounds.reasons import why_paired
from rulepacks.plan import has_cut
from rulepacks.words import ordinal
from tournament.models import Entry, Event, Membership, Stage
from tournament.queries.entrants import has_withdrawn
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState
from tournament.queries.sign_up import can_be_joined, flights_open_to_sign_up, place_on_waiting_list
from tournament.queries.standings import standings
from tournament.queries.state_cache import cached_state
from tournament.queries.team_standings import team_standings


def waiting_for(
    event: Event, entry: Entry, games: list[GameState], flags: PlayerPageFlags, team: InTeam | None
) -> tuple[str, str]:
    if event.is_finished:
        return _at_the_end(event, entry, has_played=bool(games))
    if entry.has_dropped and not games:
        detail = _("Your name is not shown in public. If this is a mistake, ask at the desk.")
        return _("You have withdrawn"), detail
    if entry.has_dropped:
        return _("You have dropped"), _("Your results stay. If this is a mistake, ask at the desk.")
    if entry.is_waiting:
        return (
            _("You are {place} on the waiting list").format(place=ordinal(place_on_waiting_list(entry))),
            _("The event is full. You move up when someone withdraws."),
        )
    if not entry.checked_in:
        return _to_check_in(event, entry, has_played=bool(games))
    if entry.is_spare:
        return _("You are a spare player"), _("When someone needs an opponent, your game appears here.")
    if team:
        return _between_matches(event, team, flags) if team.match.outcome else while_match_is_on(entry, team)
    return _between_rounds(event, entry, games[-1], flags) if games else _before_a_game(event, entry)


def _before_a_game(event: Event, entry: Entry) -> tuple[str, str]:
    if not (can_be_joined(event) or entry.memberships.exists()):
        return _("No round is left to join"), _("Every pod has begun its last round. Ask at the desk.")
    if event.pack.league.is_on:
        return _("You are in the league"), _("Your games appear here as each round opens.")
    return _("You are checked in"), _("Your table appears here by itself when your round is published.")


def _at_the_end(event: Event, entry: Entry, *, has_played: bool) -> tuple[str, str]:
    if entry.team_id and (place := _team_placing(event, entry)):
        return place, f"{_placing(event, entry)}." if has_played else ""
    return _placing(event, entry), _("Thank you for playing.") if has_played else ""


def _to_check_in(event: Event, entry: Entry, *, has_played: bool) -> tuple[str, str]:
    if event.pack.league.is_on and event.self_check_in:
        detail = _("Check in once, and you take part in every round.")
    elif event.pack.league.is_on:
        detail = _("The organiser checks you in, and then you take part in every round.")
    elif event.self_check_in:
        detail = _("Check in when you arrive, or you will not be paired.")
    else:
        detail = _("Check in at the desk when you arrive, or you will not be paired.")
    if has_played:
        return _("Check in again"), detail
    flight = _("Your flight is {flight}.").format(flight=entry.flight) if entry.flight else ""
    return _("You are signed up"), f"{detail} {flight}".strip()


def _between_rounds(event: Event, entry: Entry, last: GameState, flags: PlayerPageFlags) -> tuple[str, str]:
    stage, cut, number = last.round.pod.stage, event.pack.final_stage.cut, last.round.number
    if not stage.is_final and flags.final_has_begun:
        if finalist := Membership.objects.filter(entry=entry, stage__number=Stage.FINAL).first():
            headline = _("You are through, as seed {seed}").format(seed=finalist.seed)
            return headline, _("Your table appears here when it is published.")
        headline = _("The top {cut} are through").format(cut=cut)
        return headline, _("You did not make the cut. Your place is under Standings.")
    if stage.is_knockout and last.winner != entry:
        return _("You are out of the knockout"), _("Your place appears here when the event finishes.")
    if number < last.round.pod.round_count:
        headline = _("Result confirmed")
        coming = _("Round {number} appears here by itself when it is published.").format(number=number + 1)
        if stage.is_final:
            coming = _("Next: {round}. Your table appears here by itself when it is published.")
            coming = coming.format(round=stage.round_name(number + 1))
    else:
        headline = ngettext("You have played your round", "You have played your {number} rounds", number)
        headline = headline.format(number=number)
        coming = _after_the_stage(event, stage)
    if last.b:
        return headline, coming
    headline = _("You missed round {number}").format(number=number) if last.is_missed else _("You have a bye")
    return headline, f"{why_paired(last, event.pack)} {coming}"


def _between_matches(event: Event, team: InTeam, flags: PlayerPageFlags) -> tuple[str, str]:
    round_, stage = team.match.round, team.match.round.pod.stage
    if not stage.is_final and flags.final_has_begun:
        headline = _("The top {cut} are through").format(cut=event.pack.final_stage.cut)
        return headline, _("Your team did not make the cut. Its place is under Standings.")
    if stage.is_knockout and team.match.winner != team.score.teams[0]:
        return _("Your team is out of the knockout"), _("Its place appears here when the event finishes.")
    if round_.number >= round_.pod.round_count:
        return match_headline(team), _after_the_stage(event, stage)
    coming = _("Next: {round}. Your match appears here by itself when it is published.")
    return match_headline(team), coming.format(round=stage.round_name(round_.number + 1))


def _after_the_stage(event: Event, stage: Stage) -> str:
    signed_up = event.entries.filter(~has_withdrawn(), is_spare=False)
    field = signed_up.count() if flights_open_to_sign_up(event) else stage.entrants
    if not stage.is_final and has_cut(event.pack, field):
        cut = event.pack.final_stage.cut
        return _("The top {cut} are announced here when everyone has finished.").format(cut=cut)
    return _("Your place appears here when the final ranking is published.")


def _places(state: EventState) -> dict[UUID, int]:
    return {row.entry.pk: row.rank for row in standings(state)}


def _team_places(state: EventState) -> dict[UUID | None, int]:
    return {row.team.pk: row.rank for row in team_standings(state)}


def _team_placing(event: Event, entry: Entry) -> str:
    places = cached_state(event).derive(_team_places)
    if entry.team_id not in places:
        return ""
    sentence = _("Your team finished {place} of {field}")
    return sentence.format(place=ordinal(places[entry.team_id]), field=len(places))


def _placing(event: Event, entry: Entry) -> str:
    places = cached_state(event).derive(_places)
    if entry.pk not in places:
        return _("The event has finished")
    is_in_teams = event.pack.team_size
    sentence = (
        _("You finished {place} of {field} players") if is_in_teams else _("You finished {place} of {field}")
    )
    return sentence.format(place=ordinal(places[entry.pk]), field=len(places))
