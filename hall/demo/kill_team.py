"""Plays the Kill Team demo up to the middle of round 2. No model or cost is a publisher's."""

from random import Random

from hall.demo import cast
from hall.demo.event import Demo, begin_round, judge_painting, open_event
from rosters.readers import Roster, Unit
from rosters.services.handing_in import hand_in_roster
from rosters.services.judging import approve
from rulepacks.shipped import shipped_pack
from tournament.access import Actor, actor_in
from tournament.models import Event, Sanction
from tournament.services.announcements import announce
from tournament.services.clocks import add_time
from tournament.services.conduct import record
from tournament.services.entries import EntryDetails, sign_up
from tournament.services.sheets import send_sheet
from tournament.services.soft_rankings import add_the_usual

TROOPS = {
    "Adeptus Astartes": ("Line Brother", 14),
    "Adeptus Mechanicus": ("Forge Ranger", 9),
    "Asuryani": ("Star Warden", 8),
    "Death Guard": ("Blight Bearer", 15),
    "Deathwatch": ("Vigil Veteran", 16),
    "Necrons": ("Tomb Sentry", 12),
    "Orks": ("Scrap Brawler", 6),
    "T'au Empire": ("Pulse Scout", 8),
    "Tyranids": ("Brood Runner", 5),
}
WARGEAR = ("Long rifle", "Twin pistols", "Heavy blade", "Flame projector", "Breaching charge")
SPECIALISMS = ("Combat", "Comms", "Heavy", "Scout", "Sniper", "Veteran")


def build_kill_team_demo() -> Demo:
    dice = Random(2019)
    event, user, judge = open_event("Riverside Open", shipped_pack("kill-team-2019"))
    organiser = actor_in(event, user=user)
    _sign_up(event, organiser, dice)
    add_the_usual(event, by=organiser)

    for game in begin_round(event, organiser, mission=0):
        send_sheet(event, game.id, _sides(dice), by=organiser)
    games = begin_round(event, organiser, mission=1)
    judge_painting(event, games[:3], organiser, actor_in(event, user=judge))
    add_time(event, {game.round.pk for game in games}, -50, by=organiser)
    ours, disputed, reported, slow = games[5], games[9], games[2], games[12]
    for game in games:
        if game not in (ours, disputed, reported, slow) and (
            game.round.pod.number == 5 or dice.random() < 0.75
        ):
            send_sheet(event, game.id, _sides(dice), by=organiser)
    send_sheet(event, reported.id, _sides(dice), by=Actor(entry=reported.a))
    for entry, vp in zip(disputed.players, (14, 12), strict=True):
        send_sheet(
            event, disputed.id, [{"vp": vp, "maxed": 1}, {"vp": 12, "maxed": 2}], by=Actor(entry=entry)
        )
    record(slow.a, Sanction.Kind.WATCH, "Battle round 2 at the hour.", by=actor_in(event, user=judge))
    announce(
        event, "Lunch is after this round. Put your team on the side table for best painted.", by=organiser
    )
    return Demo(event, user, judge, ours.players)


def _sign_up(event: Event, by: Actor, dice: Random) -> None:
    for number, name in enumerate((*cast.PLAYERS, cast.SPARE)):
        faction = dice.choice(list(TROOPS))
        details = EntryDetails(name, faction, dice.choice(cast.CLUBS))
        entry = sign_up(event, details, by=by, checked_in=True, spare=name == cast.SPARE)
        version = hand_in_roster(entry, _made_up_roster(faction, dice), by=Actor(entry=entry))
        if number % 12:  # a few are left for the judge
            approve(version, by=by)


def _made_up_roster(faction: str, dice: Random) -> Roster:
    troop, cost = TROOPS[faction]
    leader = Unit(
        f"{troop} Captain", cost + 3, ("leader",), "Leader", (dice.choice(WARGEAR),), faction=faction
    )
    specialists = [
        Unit(
            f"{troop} Gunner",
            cost + dice.randint(1, 4),
            (),
            specialism,
            (dice.choice(WARGEAR),),
            faction=faction,
        )
        for specialism in dice.sample(SPECIALISMS, 4)
    ]
    others = [Unit(troop, cost, wargear=("Service rifle",), faction=faction)] * dice.randint(6, 11)
    return Roster((leader, *specialists, *others), faction=faction, source="made up for the demo")


def _sides(dice: Random) -> list[dict[str, object]]:
    scores = (dice.randint(5, 19), dice.randint(5, 19))
    return [{"vp": vp, "maxed": dice.randint(0, min(3, vp // 5))} for vp in scores]
