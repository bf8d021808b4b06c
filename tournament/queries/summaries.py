"""The places and games of many events at once, for seasons and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from tournament.models import Entry, Event, EventSummary, Game
from tournament.queries.event_state import EventState, load_event_state
from tournament.queries.standings import expelled_in, standings
from tournament.queries.team_standings import team_standings


@dataclass(frozen=True, slots=True)
class Entrant:
    player: UUID  # the entry's own id, if it has no lasting player
    name: str  # likewise
    faction: str


@dataclass(frozen=True)
class Summary:
    event: Event
    places: list[tuple[Entrant, int, int]]  # with the place, and the size of the field
    games: list[tuple[Entrant, Entrant, float]]  # with the first one's score: 1, 0.5 or 0


def summaries_of(events: QuerySet[Event]) -> list[Summary]:
    """Each event's summary, the earliest first.

    A pair's people each take its place, and its games are left out.
    It takes three queries, and more only for an event whose stored summary is out of date. That of a
    season's finished event never is: the write that changes it stores a new one.
    """
    ordered = list(events.order_by(Coalesce("starts_at", "created_at"), "pk"))
    ids = [event.pk for event in ordered]
    stored = {summary.event_id: summary for summary in EventSummary.objects.filter(event__in=ids)}
    for event in ordered:
        if event.pk not in stored or stored[event.pk].version != event.standings_version:
            stored[event.pk] = summarise(event)
    entries = Entry.people.filter(event__in=ids).values_list(
        "pk", "player", Coalesce("player__name", "name"), "faction"
    )
    who = {str(pk): Entrant(player or pk, name, faction) for pk, player, name, faction in entries}
    return [
        Summary(
            event,
            [(who[entry], place, size) for entry, place, size in stored[event.pk].places if entry in who],
            [(who[a], who[b], score) for a, b, score in stored[event.pk].games if a in who and b in who],
        )
        for event in ordered
    ]


def summarise(event: Event) -> EventSummary:
    """Stores the event's summary.

    The version was read before the state, so a write in between leaves a summary that is out of date.
    """
    state = load_event_state(event)
    games = [
        [str(game.a.pk), str(game.b.pk), 0.5 if game.outcome.is_drawn else int(game.outcome.winner == 0)]
        for stage in state.stages
        for game in stage.published_games()
        if game.b and game.outcome and game.kind == Game.Kind.GAME and game.was_played
        if game.outcome.is_drawn or game.outcome.winner is not None
    ]
    summary = EventSummary(event=event, version=event.standings_version, places=_places(state), games=games)
    EventSummary.objects.bulk_create(
        [summary],
        update_conflicts=True,
        unique_fields=["event"],
        update_fields=["version", "places", "games"],
    )
    return summary


def _places(state: EventState) -> list[tuple[str, int, int]]:
    """Each who had a game takes their own place, or their team's. Whoever was expelled takes none."""
    if not state.event.is_finished:
        return []
    ranked: list[tuple[Sequence[Entry], int]]
    if state.pack.team_size:
        ranked = [(row.team.players, row.rank) for row in team_standings(state)]
    else:
        ranked = [([row.entry], row.rank) for row in standings(state)]
    games = (game for stage in state.stages for game in stage.published_games())
    placed = {entry.pk for game in games for entry in game.players} - expelled_in(state)
    return [
        (str(person.pk), place, len(ranked))
        for entries, place in ranked
        for entry in entries
        if entry.pk in placed
        for person in entry.persons
    ]
