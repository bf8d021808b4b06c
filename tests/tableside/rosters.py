"""A command roster with which every rule of a muster can be broken."""

from tests.rosters.builders import Model

_MODELS = {
    "warden": Model("Tomb Warden", 16, "Leader"),
    "lord": Model("Tomb Lord", 50, "Leader"),
    "comms": Model("Tomb Sentry", 14, "Comms", wargear=(("Arc rifle", 2),)),
    "combat": Model("Tomb Stalker", 10, "Combat"),
    "combat2": Model("Tomb Reaper", 11, "Combat"),
    "scout": Model("Tomb Shade", 25, "Scout"),
    "zealot": Model("Tomb Herald", 25, "Zealot"),
    "gunner1": Model("Tomb Gunner", 15, maximum=1),
    "gunner2": Model("Tomb Gunner", 15, maximum=1),
    "drone1": Model("Tomb Drone", 12),
    "drone2": Model("Tomb Drone", 12),
}
MODELS = list(_MODELS.values())
CARD = {name: card for card, name in enumerate(_MODELS)}


def cards(names):
    return sorted(CARD[name] for name in names.split())
