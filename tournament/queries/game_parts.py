"""The queries from which games are put together: which games, and each part of them."""

from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from tournament.models import Entry, Game, Round, Sanction, Seat, Sheet, Table
from tournament.queries.prepared import prepared

UNSETTLED = (Game.State.REPORTED, Game.State.DISPUTED)

Games = QuerySet[Game]
Part = Callable[[Games], QuerySet[Any, Any]]
Fetch = Callable[[Part], list[Any]]


def often(games: Callable[..., Games], *values: object) -> Fetch:
    return lambda part: _prepared(games, part)(*values)


@cache
def _prepared(games: Callable[..., Games], part: Part) -> Callable[..., list[Any]]:
    return prepared(lambda *values: part(games(*values)))


def games_in(event_id: int) -> Games:
    return Game.objects.filter(round__pod__stage__event=event_id)


def one_game(event_id: int, game_id: UUID) -> Games:
    return games_in(event_id).filter(pk=game_id)


def games_seating(entry_id: UUID) -> Games:
    """Drafts too. Asked about rounds as well, a PostgreSQL with stale statistics reads every game."""
    return Game.objects.filter(seats__entry=entry_id)


def entries(games: Games) -> QuerySet[Entry]:
    return Entry.objects.filter(seats__game__in=games)


def rounds(games: Games) -> QuerySet[Round]:
    return Round.objects.filter(pk__in=games.values("round")).select_related("pod__stage")


def rows(games: Games) -> QuerySet[Game, Any]:
    table = Table.objects.filter(event=OuterRef("round__pod__stage__event"), number=OuterRef("table"))
    named = games.annotate(table_name=Subquery(table.values("name"))).order_by("round", "position")
    return named.values_list(
        *("pk", "round", "table", "table_name", "extra_minutes", "kind", "state", "reason"),
        *("sheet__sides", "sheet__forfeited"),
        named=True,
    )


def seats(games: Games) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(game__in=games).values_list("game", "side", "entry")


def claims(games: Games) -> QuerySet[Sheet]:
    unsettled = games.filter(state__in=UNSETTLED)
    return Sheet.objects.filter(game__in=unsettled).exclude(entry=None)


def penalties(games: Games) -> QuerySet[Sanction, Any]:
    in_force = Sanction.objects.filter(game__in=games, kind=Sanction.Kind.VP, taken_back_at=None)
    return in_force.values_list("game", "entry", "amount")
