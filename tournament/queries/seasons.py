"""A season's table, worked out when it is read."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from tournament.models import Event, OutsideResult, Season, SeasonEvent
from tournament.queries.players import counted_events
from tournament.queries.summaries import summaries_of


@dataclass(frozen=True, slots=True)
class SeasonResult:
    event_name: str
    place: int
    field_size: int
    points: float


@dataclass(slots=True)
class SeasonRow:
    player: UUID
    name: str
    counted: list[SeasonResult]  # the best first
    dropped: list[SeasonResult]
    points: float
    all_points: float
    rank: int = 0


def events_in(season: Season) -> QuerySet[Event]:
    """The season's events. Of one that was carried to a laptop and back, this is the copy that counts."""
    copies = season.events.filter(event__owner=OuterRef("owner"), event__identity=OuterRef("identity"))
    return counted_events().filter(Q(pk__in=season.events.values("event")) | Q(Exists(copies)))


def is_in_a_season(event: Event) -> bool:
    """Whether it is, or a copy of it is."""
    return SeasonEvent.objects.filter(event__identity=event.identity, event__owner=event.owner_id).exists()


def results_mark(results: QuerySet[OutsideResult]) -> str:
    """It changes with any import among these, which makes new rows. A form that deletes sends it back."""
    return str(results.aggregate(last=Max("pk"))["last"] or 0)


def season_table(season: Season) -> list[SeasonRow]:
    """Ranked by counted points and then by all points. Only events that have finished count."""
    outside = season.outside_results.order_by("pk")
    places = list(outside.values_list("player", "player__name", "event_name", "place", "field_size"))
    for summary in summaries_of(events_in(season).filter(state=Event.State.FINISHED)):
        places += [(who.player, who.name, summary.event.name, at, size) for who, at, size in summary.places]
    names, results = {}, defaultdict(list)
    for player, name, event_name, place, size in places:
        names[player] = name
        results[player].append(SeasonResult(event_name, place, size, season.points_for(place, size)))
    rows = [_row(player, names[player], own, season.best) for player, own in results.items()]
    rows.sort(key=lambda row: (-row.points, -row.all_points, row.name.casefold(), row.player))
    ranks: dict[tuple[float, float], int] = {}
    for number, row in enumerate(rows, 1):
        row.rank = ranks.setdefault((row.points, row.all_points), number)
    return rows


def _row(player: UUID, name: str, results: list[SeasonResult], best: int | None) -> SeasonRow:
    results = sorted(results, key=lambda result: -result.points)
    counted = results[:best]
    return SeasonRow(player, name, counted, results[len(counted) :], _total(counted), _total(results))


def _total(results: list[SeasonResult]) -> float:
    return round(sum(result.points for result in results), 6)  # so that equal sums of decimals tie
