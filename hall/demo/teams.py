"""Plays the team demo up to the captains' pairing of round 2."""

from random import Random

from hall.demo import cast
from hall.demo.armies import FACTIONS, hand_in_army, made_up_sheet
from hall.demo.event import Demo, open_event
from pairing.services.jobs import request_pairing, run_queued
from rosters.services.judging import approve
from rulepacks.captains import SIDES
from rulepacks.shipped import shipped_pack
from tableside.services.agreed_boards import enter_boards
from tableside.services.line_ups import make_pick
from tournament.access import Actor, actor_in
from tournament.models import Event
from tournament.queries.event_state import load_event_state
from tournament.queries.games import GameState
from tournament.queries.matches import MatchState, load_match
from tournament.services.announcements import announce
from tournament.services.entries import EntryDetails, sign_up
from tournament.services.sheets import send_sheet
from tournament.services.teams import create_team

SIZE = 4
RULES = {"teams.size": SIZE, "teams.pairing_minutes": 20, "first_stage.rounds": 3}


def build_team_demo() -> Demo:
    dice = Random(2020)
    event, user, judge = open_event("Riverside Team Cup", shipped_pack("warhammer-40k").changed(RULES))
    organiser = actor_in(event, user=user)
    _make_teams(event, organiser, dice)
    for match in _begin_round(event, organiser):
        _play(event, _in_board_order(event, match, organiser), organiser, dice)

    ours, waiting, playing, over = _begin_round(event, organiser)
    for side in SIDES:
        _pick_defender(event, ours, side, dice)
    _pick_defender(event, waiting, 0, dice)
    *done, reported, still_out = _in_board_order(event, playing, organiser)
    _play(event, done + _in_board_order(event, over, organiser), organiser, dice)
    _play(event, [reported], Actor(entry=reported.a), dice)
    announce(event, "Captains: you have 20 minutes to pair your teams.", by=organiser)
    return Demo(event, user, judge, (still_out.a,), tuple(team.players[0] for team in ours.teams))


def _make_teams(event: Event, by: Actor, dice: Random) -> None:
    for number, name in enumerate(cast.TEAMS):
        entries, factions = [], dice.sample(list(FACTIONS), SIZE)
        for player, faction in zip(cast.PLAYERS[number * SIZE :], factions, strict=False):
            entry = sign_up(event, EntryDetails(player, faction), by=by, checked_in=True)
            approve(hand_in_army(entry, dice), by=by)
            entries.append(entry)
        create_team(event, name, entries, by=by)


def _begin_round(event: Event, by: Actor) -> list[MatchState]:
    request_pairing(event, by=by, publish=True, force=True)
    run_queued()
    return load_event_state(event).matches_unset


def _in_board_order(event: Event, match: MatchState, by: Actor) -> list[GameState]:
    a, b = match.teams
    pairs = [(one.pk, other.pk) for one, other in zip(a.players, b.players, strict=True)]
    enter_boards(event, match.id, pairs, by=by)
    return list(load_match(event, match.id).games)


def _play(event: Event, games: list[GameState], by: Actor, dice: Random) -> None:
    for game in games:
        send_sheet(event, game.id, made_up_sheet(dice), by=by)


def _pick_defender(event: Event, match: MatchState, side: int, dice: Random) -> None:
    players = match.teams[side].players
    make_pick(event, match.id, [dice.choice(players).pk], by=Actor(entry=players[0]))
