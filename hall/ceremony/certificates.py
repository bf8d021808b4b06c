"""A certificate for each winner of each honour, and for every other player's or team's place."""

from typing import Any

from hall.ceremony.roll import Honour, Kind, Winner, day_of, final_roll, place_title, roll_of_honour
from hall.standings.honours import can_be_honoured, team_places
from rulepacks.words import count
from tournament.access import Actor
from tournament.queries.event_state import EventState
from tournament.queries.standings import standings


def certificates(state: EventState, by: Actor) -> dict[str, Any]:
    roll = final_roll(state) if state.event.is_in_ceremony else roll_of_honour(state, by)
    if state.pack.team_size:
        places = [(place.rank, Winner.of_team(place)) for place in team_places(state)]
        field = count(len(places), "team")
    else:
        rows = standings(state)
        places = [(row.rank, Winner.of(row.entry)) for row in rows if can_be_honoured(state, row)]
        field = count(len(rows), state.pack.entry_noun)
    on_podium = {winner for honour in roll if honour.place for winner in honour.winners}
    return {
        "roll": roll,
        "others": [
            Honour(Kind.PLACE, place_title(rank), (winner,), rank)
            for rank, winner in places
            if winner not in on_podium
        ],
        "field_size": field,
        "day": day_of(state.event),
    }
