"""What has changed in the events that someone is watching. Each web process asks several times a second."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, FilteredRelation, Q, QuerySet

from tournament.models import Entry, Event, Game, Round, Seat
from tournament.queries.prepared import prepared

FEW = 24  # players whose games are read one by one, since the query for many looks at every seat of the event


class Versions(NamedTuple):
    event: int
    standings: int


class NextGame(NamedTuple):
    """The game that a player has to play, as the head of their own page shows it."""

    game: UUID
    table: int
    opponent: str


class PlayerNews(NamedTuple):
    key: str
    version: int
    next_game: NextGame | None


@dataclass(frozen=True)
class News:
    versions: Versions
    players: dict[UUID, PlayerNews]  # those whose page has changed
    has_everyone: bool  # so anyone who is not among them has been deleted


def versions_of(event_ids: Collection[int]) -> dict[int, Versions]:
    rows = Event.objects.filter(pk__in=event_ids).values_list("pk", "version", "standings_version")
    return {pk: Versions(*versions) for pk, *versions in rows}


def news_since(event_id: int, since: int, versions: Versions) -> News:
    """What happened after version ``since``. Read ``versions`` first, so that the news is at least as new."""
    has_everyone = not _unchanged_since(event_id, since)  # first, so that it still holds of the next query
    changed = _changed_since(event_id, since)
    if len(changed) <= FEW:
        games = _first_of_each(row for pk, pair, *_ in changed for row in _games_of(pair or pk))
    else:
        games = _first_of_each(_games_changed_since(event_id, since))
    players = {pk: PlayerNews(key, version, games.get(pair or pk)) for pk, pair, key, version in changed}
    return News(versions, players, has_everyone)


def next_game_of(person: Entry) -> NextGame | None:
    return _first_of_each(_games_of(person.seated_id)).get(person.seated_id)


def _first_of_each(rows: Iterable[Any]) -> dict[UUID, NextGame]:
    games: dict[UUID, NextGame] = {}
    for entry_id, game_id, table, name, namesake in rows:
        games.setdefault(entry_id, NextGame(game_id, table, Entry.told_apart(name, namesake)))
    return games


def _to_play(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    """The seats at published games that have no result yet, the earliest first. Never a draft's."""
    return (
        seats.filter(game__is_void=False, game__round__state__in=Round.SHOWN, game__table__isnull=False)
        .exclude(game__state=Game.State.CONFIRMED)
        .annotate(other=FilteredRelation("game__seats", condition=Q(game__seats__side=1 - F("side"))))
        .filter(other__isnull=False)
        .order_by("stage__number", "game__round__number")
        .values_list("entry", "game", "game__table", "other__entry__name", "other__entry__namesake")
    )


@prepared
def _games_of(entry_id: UUID) -> QuerySet[Seat, Any]:
    return _to_play(Seat.objects.filter(entry=entry_id))


@prepared
def _games_changed_since(event_id: int, since: int) -> QuerySet[Seat, Any]:
    return _to_play(Seat.objects.filter(entry__event=event_id, entry__version__gt=since))


@prepared
def _changed_since(event_id: int, since: int) -> QuerySet[Entry, Any]:
    return Entry.people.filter(event=event_id, version__gt=since).values_list("pk", "pair", "key", "version")


@prepared
def _unchanged_since(event_id: int, since: int) -> QuerySet[Entry, Any]:
    return Entry.people.filter(event=event_id, version__lte=since).values_list("version")[:1]
