"""Made-up Warhammer 40,000 lists, as the game's app exports them. No unit or cost is a publisher's."""

from random import Random

from rosters.models import RosterVersion
from rosters.services.handing_in import hand_in_file
from tournament.access import Actor
from tournament.models import Entry

# Each faction's units are named after one word.
FACTIONS = {
    "Adepta Sororitas": "Candle",
    "Aeldari": "Prism",
    "Astra Militarum": "Trench",
    "Chaos Space Marines": "Cinder",
    "Death Guard": "Mire",
    "Leagues of Votann": "Quarry",
    "Necrons": "Basalt",
    "Orks": "Rust",
    "Space Marines": "Rampart",
    "T'au Empire": "Zenith",
    "Tyranids": "Thorn",
    "World Eaters": "Ember",
}
DETACHMENTS = {
    "Bulwark": "Take and Hold",
    "Onslaught": "Purge the Foe",
    "Raiders": "Disruption",
    "Outriders": "Reconnaissance",
    "Expedition": "Priority Assets",
}
# By heading: each unit's name, its cost, how many of it the army takes, and its wargear. 1,930 points in all.
UNITS = {
    "CHARACTERS": (("Marshal", 120, 1, "1x Heirloom blade"), ("Seer", 85, 1, "1x Staff")),
    "BATTLELINE": (("Troopers", 110, 3, "10x Service rifle"),),
    "OTHER DATASHEETS": (
        ("Veterans", 190, 2, "5x Heavy blade"),
        ("Scouts", 75, 2, "5x Long rifle"),
        ("Walker", 165, 3, "1x Twin cannon"),
        ("Colossus", 370, 1, "2x Siege gun"),
    ),
}


def hand_in_army(entry: Entry, dice: Random, *, too_dear: bool = False) -> RosterVersion:
    """Hands in a list as its player would, so that it is read and checked like any other."""
    word, (detachment, disposition) = FACTIONS[entry.faction], dice.choice(list(DETACHMENTS.items()))
    enhancement = 85 if too_dear else dice.randrange(40, 75, 5)
    lines, total = [], 0
    for heading, units in UNITS.items():
        lines += [heading, ""]
        for name, cost, copies, wargear in units:
            is_warlord = name == "Marshal"
            points = cost + enhancement * is_warlord
            extras = ["  • Warlord", f"  • Enhancements: {word} Crown"] if is_warlord else []
            lines += [f"{word} {name} ({points} points)", *extras, f"  • {wargear}", ""] * copies
            total += points * copies
    header = [
        f"Riverside ({total} points)",
        "",
        entry.faction,
        f"{word} {detachment} (3 Detachment Points)",
        f"Force Dispositions: {disposition}",
        "Strike Force (2000 points)",
        "",
    ]
    text = "\n".join([*header, *lines, "Exported with App Version: v2.0.0 (1), Data Version: v1"])
    return hand_in_file(entry, text.encode(), "list.txt", by=Actor(entry=entry))


def made_up_sheet(dice: Random) -> list[dict[str, object]]:
    """Both sides of a game, which is never level."""
    return [
        {"primary_vp": primary, "secondary_vp": dice.randrange(14, 46, 2) + side, "painted": True}
        for side, primary in enumerate(dice.sample(range(16, 46, 2), 2))
    ]
