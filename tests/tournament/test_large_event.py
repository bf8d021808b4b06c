"""An event with more rows than a query may have parameters. The limit is lowered to keep the event small."""

import sqlite3

import pytest
from django.db import connection

from exchange.event_rows import event_models, rows_of
from exchange.services.clearing import clear_hidden_events
from tests.support.busy_event import busy_event
from tests.support.cast import Tournament
from tournament.models import Entry, Game, Seat
from tournament.services.change import changing
from tournament.services.copying import delete_event
from tournament.services.entries import EntryDetails, add_entries

pytestmark = pytest.mark.django_db
PLAYERS = 1100


@pytest.fixture(autouse=True)
def _as_in_old_builds_of_sqlite():
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


@pytest.fixture
def hall():
    hall = Tournament(pack="swiss", slug="large")
    with changing(hall.event, hall.organiser) as change:
        add_entries(change, [EntryDetails(f"Player {n}") for n in range(PLAYERS)], checked_in=True)
    return hall


def test_a_long_list_finds_the_same_rows_as_a_short_one(hall):
    hall.pair()
    first, *others = hall.event.entries.all()
    assert list(Entry.objects.exclude(pk__in=[entry.pk for entry in others])) == [first]
    assert list(Entry.objects.exclude(name__in=[None, "O'Łukasz", *map(str, others)])) == [first]
    assert Seat.objects.filter(entry__in=others).count() == PLAYERS - 1
    assert Game.objects.filter(table__in=range(51, 5000)).count() == PLAYERS // 2 - 50


def test_it_is_deleted_whole_and_no_other_event_is_touched(hall):
    def rows(event):
        return {model: rows_of(event, model).count() for model in event_models()}

    other = busy_event()
    hall.pair()
    hall.settle(hall.games[:3])
    before = rows(other.event)
    delete_event(hall.event, "Winter Open", by=hall.organiser)
    clear_hidden_events()
    assert {model: model._base_manager.count() for model in event_models()} == before
    delete_event(other.event, "Winter Open", by=other.organiser)
    assert not any(model._base_manager.exists() for model in event_models())
    connection.check_constraints()
