from datetime import timedelta

import pytest
from django.db.models import F, Q
from django.utils import timezone

from tests.support.cast import Tournament
from tournament.models import Entry, Game, Seat
from tournament.queries.prepared import prepared, prepared_update

pytestmark = pytest.mark.django_db

QUERIES = {
    "models": lambda event, entry, since: Entry.objects.filter(event=event, created_at__gt=since).order_by(
        "name"
    ),
    "tuples": lambda event, entry, since: Game.objects.filter(seats__entry=entry).values_list("pk", "reason"),
    "twice": lambda event, entry, since: Entry.objects.filter(
        Q(pk=entry) | Q(seats__entry=entry)
    ).values_list("name", named=True),
    "flat": lambda event, entry, since: Entry.objects.filter(pk=entry).values_list("created_at", flat=True),
    "percent signs": lambda event, entry, since: Entry.objects.filter(
        pk=entry, name__contains=F("name")
    ).exclude(club="100%s"),
}


@pytest.mark.parametrize("build", QUERIES.values(), ids=QUERIES)
def test_it_gives_what_the_queryset_gives_for_each_new_set_of_values(build):
    fetch, now = prepared(build), timezone.now()
    halls = [Tournament(4, slug=slug).play_rounds(1) for slug in ("one", "two")]
    cases = [(hall.event.pk, hall[name].pk, now) for hall in halls for name in ("P01", "P04")]
    assert all(fetch(*values) for values in cases)
    for values in [*cases, (0, cases[0][1], now + timedelta(days=1))]:
        assert fetch(*values) == list(build(*values))


def test_related_rows_come_in_the_one_query_and_are_never_shared(django_assert_num_queries):
    hall = Tournament(["Ann", "Bo'; --"]).play_rounds(1)
    seats = prepared(
        lambda name: Seat.objects.filter(entry__name=name).select_related("game__sheet", "entry")
    )
    with django_assert_num_queries(2):
        [first], [second] = seats("Bo'; --"), seats("Bo'; --")
        assert (first.entry.event_id, first.game.state) == (hall.event.pk, "confirmed")
        assert first.game.sheet.sides[first.side]["vp"] == 5
    assert first.entry is not second.entry


def test_a_model_is_as_the_queryset_makes_it_and_can_be_saved():
    hall = Tournament(3)
    hall.pair()

    def games(event):
        own = Game.objects.filter(round__pod__stage__event=event).order_by("position")
        return own.select_related("sheet").annotate(number=F("round__number")).defer("reason")

    def facts(game):
        own = {name: value for name, value in vars(game).items() if name != "_state"}
        return own, game.sheet, game._state.adding, game._state.db, game.reason

    quick = prepared(games)(hall.event.pk)
    assert [game.sheet is None for game in quick] == [True, True]
    assert list(map(facts, quick)) == list(map(facts, games(hall.event.pk)))
    quick[0].extra_minutes = 5
    quick[0].save()
    assert [game.extra_minutes for game in games(hall.event.pk)] == [5, 0]


def test_an_update_takes_new_values_each_time_and_touches_only_its_rows():
    hall = Tournament(["Ann", "Bo", "Cy"])
    fix = prepared_update(
        lambda entry, club, table: (Entry.objects.filter(pk=entry), {"club": club, "fixed_table": table})
    )
    fix(hall["Ann"].pk, "x", None)
    fix(hall["Bo"].pk, "'; --", 4)
    stored = hall.event.entries.order_by("name").values_list("club", "fixed_table")
    assert list(stored) == [("x", None), ("'; --", 4), ("", None)]
