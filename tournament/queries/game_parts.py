"""The queries from which a ``GameState`` is built.

A few games are loaded with their rounds and players in one query. Many games take one query for each part.
"""

from typing import Any
from uuid import UUID

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Subquery, Sum

from tournament.models import Entry, Game, Round, Sanction, Sheet, Table
from tournament.queries.prepared import prepared

UNSETTLED = (Game.State.REPORTED, Game.State.DISPUTED)
_NOT_AT_THE_TABLE = ("folded_name", "email", "key", "request_digest", "lot", "organiser_order", "created_at")

Games = QuerySet[Game]


def games_in(event_id: int) -> Games:
    return Game.objects.filter(round__pod__stage__event=event_id)


def entries(games: Games) -> QuerySet[Entry]:
    return Entry.objects.filter(seats__game__in=games)


def rounds(games: Games) -> QuerySet[Round]:
    return Round.objects.filter(pk__in=games.values("round")).select_related("pod__stage")


def rows(games: Games) -> QuerySet[Game, Any]:
    """The games as plain rows, for callers who have the entries and the rounds already."""
    return _annotated(games).values_list(
        *("id", "round_id", "match_id", "table", "table_name", "extra_minutes", "kind", "state", "reason"),
        *("sides", "forfeited", "a_id", "b_id", "a_penalty", "b_penalty", "penalised_anew"),
        named=True,
    )


@prepared
def game_with_players(event_id: int, game_id: UUID) -> Games:
    return _with_round_and_players(games_in(event_id).filter(pk=game_id))


@prepared
def games_with_players_of(entry_id: UUID) -> Games:
    """All of an entry's games with their rounds and players, including drafts.

    It does not filter by round, because PostgreSQL would then scan every game if its statistics were stale.
    """
    return _with_round_and_players(Game.objects.filter(seats__entry=entry_id))


@prepared
def sheets_of(game_id: UUID) -> QuerySet[Sheet]:
    return Sheet.objects.filter(game=game_id)


def _with_round_and_players(games: Games) -> Games:
    """The games joined to their rounds and players, since a second query costs more than a wide row."""
    players = [f"seat_{side}__entry" for side in "ab"]
    unread = [f"{player}__{field}" for player in players for field in _NOT_AT_THE_TABLE]
    return (
        _annotated(games).select_related("round__pod__stage", *players).defer("round__pod__tables", *unread)
    )


def _annotated(games: Games) -> Games:
    table = Table.objects.filter(event=OuterRef("round__pod__stage__event"), number=OuterRef("table"))
    seated: Games = games.annotate(
        seat_a=FilteredRelation("seats", condition=Q(seats__side=0)),
        seat_b=FilteredRelation("seats", condition=Q(seats__side=1)),
    )
    annotated: Games = seated.annotate(
        table_name=Subquery(table.order_by().values("name")),
        sides=F("sheet__sides"),
        forfeited=F("sheet__forfeited"),
        a_id=F("seat_a__entry"),
        b_id=F("seat_b__entry"),
        a_penalty=_vp_taken_from("a_id"),
        b_penalty=_vp_taken_from("b_id"),
        penalised_anew=Exists(_vp_penalties().filter(scored_as_before=False)),
    )
    return annotated.order_by("round", "position")


def _vp_penalties() -> QuerySet[Sanction]:
    return Sanction.objects.filter(game=OuterRef("pk"), kind=Sanction.Kind.VP, taken_back_at=None)


def _vp_taken_from(entry: str) -> Subquery:
    in_force = _vp_penalties().filter(entry=OuterRef(entry))
    return Subquery(in_force.order_by().values("game").annotate(total=Sum("amount")).values("total"))
