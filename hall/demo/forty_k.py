"""Plays the Warhammer 40,000 demo up to the middle of round 2."""

from random import Random

from hall.demo import cast
from hall.demo.armies import FACTIONS, hand_in_army, made_up_sheet
from hall.demo.event import Demo, begin_round, judge_painting, open_event
from rosters.services.judging import approve
from rulepacks.live.cells import Place
from rulepacks.shipped import shipped_pack
from tableside.services.calls import call_judge
from tableside.services.scoring import mark
from tableside.taps import Tap
from tournament.access import Actor, actor_in
from tournament.models import Event
from tournament.queries.games import GameState
from tournament.services.announcements import announce
from tournament.services.clocks import add_time
from tournament.services.entries import EntryDetails, sign_up
from tournament.services.sheets import send_sheet
from tournament.services.soft_rankings import add_the_usual

PLAYERS = 36
LEFT_FOR_THE_JUDGE, OVER_THE_LIMIT = (4, 12, 25), 12  # by their place in the cast


def build_forty_k_demo() -> Demo:
    dice = Random(40_000)
    event, user, judge = open_event("Riverside Open", shipped_pack("warhammer-40k"))
    organiser = actor_in(event, user=user)
    _sign_up(event, organiser, dice)
    add_the_usual(event, by=organiser)

    for game in begin_round(event, organiser, mission=0):
        send_sheet(event, game.id, made_up_sheet(dice), by=organiser)
    games = begin_round(event, organiser, mission=1)
    judge_painting(event, games[:3], organiser, actor_in(event, user=judge))
    add_time(event, {game.round.pk for game in games}, -125, by=organiser)
    ours, disputed, reported, calling = games[5], games[9], games[2], games[12]
    for game in (games[0], ours, games[7], calling, games[14]):
        _score_three_battle_rounds(event, game, dice)
    for number in (1, 3, 4, 6, 10, 11, 13, 16, 17):
        send_sheet(event, games[number].id, made_up_sheet(dice), by=organiser)
    send_sheet(event, reported.id, made_up_sheet(dice), by=Actor(entry=reported.a))
    a, b = made_up_sheet(dice)
    for entry, primary in zip(disputed.players, (40, 35), strict=True):
        send_sheet(event, disputed.id, [a | {"primary_vp": primary}, b], by=Actor(entry=entry))
    call_judge(event, calling.id, by=Actor(entry=calling.a))
    announce(event, "After this round, leave your army on its table for best painted.", by=organiser)
    return Demo(event, user, judge, ours.players)


def _sign_up(event: Event, by: Actor, dice: Random) -> None:
    for number, name in enumerate(cast.PLAYERS[:PLAYERS]):
        details = EntryDetails(name, dice.choice(list(FACTIONS)), dice.choice(cast.CLUBS))
        entry = sign_up(event, details, by=by, checked_in=True)
        version = hand_in_army(entry, dice, too_dear=number == OVER_THE_LIMIT)
        if number not in LEFT_FOR_THE_JUDGE:
            approve(version, by=by)


def _score_three_battle_rounds(event: Event, game: GameState, dice: Random) -> None:
    for side, entry in enumerate(game.players):
        taps = [Tap(str(Place(side, number, "tactical")), dice.randint(3, 10)) for number in (1, 2, 3)]
        taps += [Tap(str(Place(side, number, "count:Primary VP")), dice.randint(5, 15)) for number in (2, 3)]
        mark(event, game.id, taps, by=Actor(entry=entry))
