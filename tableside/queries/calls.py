"""The judges' queue."""

from django.db.models import QuerySet

from tableside.models import Call
from tournament.models import Event
from tournament.queries.games import GameView


def calls_of(event: Event) -> QuerySet[Call]:
    """The longest wait first."""
    calls = Call.objects.filter(game__round__pod__stage__event=event)
    return calls.select_related("game__round__pod__stage", "entry", "judge")


def open_calls(event: Event) -> QuerySet[Call]:
    return calls_of(event).filter(closed_at=None)


def call_from(game: GameView) -> Call | None:
    """The open call that a table's players know of. A spectator's report is for staff alone."""
    calls = Call.objects.filter(game_id=game.id, closed_at=None).exclude(source=Call.Source.SPECTATOR)
    return calls.select_related("judge").first()
