"""Giving a round its mission, as it is published."""

from collections.abc import Sequence

from tournament.errors import Invalid
from tournament.models import Round
from tournament.services.change import Change


def give_mission(change: Change, rounds: Sequence[Round], mission: str) -> None:
    event = change.event
    if mission and mission not in (names := [known.name for known in event.pack.missions]):
        choices = f"Its missions are: {', '.join(names)}." if names else "It has none."
        raise Invalid(f"'{mission}' is not one of this event's missions. {choices}", field="mission")
    for round_ in rounds:
        round_.mission = mission
    Round.objects.filter(pk__in=[round_.pk for round_ in rounds]).update(mission=mission)
