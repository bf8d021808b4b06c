from datetime import timedelta

import pytest
from django.db.models import Q
from django.utils import timezone

from tests.support.cast import Tournament
from tournament.models import Entry, Game, Seat
from tournament.queries.prepared import prepared

pytestmark = pytest.mark.django_db

QUERIES = {
    "models": lambda event, entry, since: Entry.objects.filter(event=event, created_at__gt=since).order_by(
        "name"
    ),
    "tuples": lambda event, entry, since: Game.objects.filter(seats__entry=entry).values_list("pk", "reason"),
    "twice": lambda event, entry, since: Entry.objects.filter(Q(pk=entry) | Q(seats__entry=entry)).values(
        "name"
    ),
    "flat": lambda event, entry, since: Entry.objects.filter(pk=entry).values_list("created_at", flat=True),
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
