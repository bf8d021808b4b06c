"""What keeps a large hall quick: few queries, whatever its size, and work that is shared."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import pytest
from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from hall.live.shared_pages import shared_page
from hall.live.versions import Watching
from hall.standings.presenters import standings_table
from hall.web.cookies import cookie_name
from hall.web.event_request import EventRequest
from rosters.models import RosterVersion
from rosters.services.reports import CHECKS, check_again
from tests.support.cast import Tournament
from tournament.access import Actor
from tournament.models import Event, Round
from tournament.queries import state_cache
from tournament.services.private_links import replace_link

pytestmark = pytest.mark.django_db
REFRESH, GZIP = {"X-Live": "now"}, {"Accept-Encoding": "gzip"}

# With nothing cached, and round 2 being played by players who have rosters.
QUERIES = {
    ("player", "me/"): 3,
    ("player", "me/games/{game}/"): 4,
    ("player", "me/games/{game}/score/"): 7,
    ("player", "me/roster/"): 7,
    ("player", "standings/"): 11,
    ("stranger", "about/"): 22,
    ("stranger", "standings/"): 10,
    ("stranger", "pairings/"): 9,
    ("stranger", "rosters/"): 6,
    ("stranger", "rosters/all/"): 7,
    ("stranger", "players/{entry}/"): 14,
    ("stranger", "projector/"): 12,
    ("stranger", "podium/"): 9,
    ("stranger", "log/"): 3,
    ("organiser", "staff/"): 18,
    ("organiser", "staff/players/"): 9,
    ("organiser", "staff/rosters/{entry}/"): 15,
    ("organiser", "staff/games/{game}/"): 9,
    ("organiser", "staff/repairs/"): 13,
    ("organiser", "staff/calls/"): 8,
    ("organiser", "staff/print/by-name/"): 12,
    "result": 12,
    "confirmation": 13,
}


def queries(request, status=200):
    cache.clear()
    state_cache._cache_slot.cache_clear()
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == status
    return len(captured)


@pytest.mark.parametrize("players", [16, 304])  # more than a page, and more than LAGS_ABOVE
def test_every_main_page_takes_the_same_queries_at_any_size(players):
    hall = Tournament(players).play_rounds(1)
    RosterVersion.objects.bulk_create(
        RosterVersion(entry=entry, number=1, text="Five of the usual") for entry in hall.event.entries.all()
    )
    check_again(hall.event)
    CHECKS.run_queued()
    game = hall.pair()[0]
    people = {"player": hall.browser(game.a), "stranger": Client(), "organiser": hall.browser(hall.organiser)}
    counted = {}
    for who, page in (key for key in QUERIES if isinstance(key, tuple)):
        url = hall.url(page.format(game=game.id, entry=game.a.pk))
        counted[who, page] = queries(lambda who=who, url=url: people[who].get(url))
    sheet, opponent, outbox = hall.url(f"me/games/{game.id}/"), hall.browser(game.b), {"X-Outbox": "abc"}
    counted["result"] = queries(lambda: people["player"].post(sheet, {"a-vp": 9}, headers=outbox), 204)
    seen = {"sheet": hall.fresh(game).claims[0].pk}
    counted["confirmation"] = queries(lambda: opponent.post(f"{sheet}confirm/", seen, headers=outbox), 204)
    assert counted == QUERIES


def refresh(browser, url, earlier):
    return browser.get(url, headers=REFRESH | {"If-None-Match": earlier["ETag"]})


@pytest.mark.parametrize("page", ["me/", "standings/", "pairings/"])
def test_an_unchanged_refresh_renders_nothing_and_a_result_ends_it(page, django_assert_num_queries):
    hall = Tournament(4)
    game = hall.pair()[0]
    phone, url = hall.browser(game.a), hall.url(page)
    first = phone.get(url)
    state_cache._cache_slot.cache_clear()
    with django_assert_num_queries(1):
        unchanged = refresh(phone, url, first)
    assert (unchanged.status_code, unchanged.has_header("X-Server-Time")) == (304, True)
    hall.send(game, 9, 3)
    assert refresh(phone, url, first).status_code == 200


def test_a_refresh_stops_for_a_replaced_link_another_players_tag_and_staff_who_signed_out():
    hall = Tournament(["Ann", "Bo"])
    ann, bo, olive = map(hall.browser, (hall["Ann"], hall["Bo"], hall.organiser))
    now, room = ann.get(hall.url("me/")), olive.get(hall.url("staff/"))
    assert refresh(bo, hall.url("me/"), now).status_code == 200
    replace_link(hall["Ann"], by=hall.organiser)
    assert refresh(ann, hall.url("me/"), now).status_code == 403
    olive.logout()
    assert refresh(olive, hall.url("staff/"), room).status_code == 302


def test_a_phone_that_knows_several_events_is_the_right_player_in_each():
    one, two = Tournament(["Ann"], slug="one"), Tournament(["Bo"], slug="two")
    phone = one.browser(one["Ann"])
    phone.get(f"/p/{two['Bo'].key}/")
    assert [phone.get(hall.url("me/")).context["by"].entry.name for hall in (one, two)] == ["Ann", "Bo"]
    phone.cookies.clear()
    phone.cookies[cookie_name(two.event.pk)] = one["Ann"].key
    assert [phone.get(hall.url("me/")).status_code for hall in (one, two)] == [403, 403]


def test_the_page_that_is_shared_holds_nothing_of_whoever_asked_first(django_assert_num_queries):
    hall = Tournament(4).play_rounds(1)
    hall.pair(publish=False)
    url, player = hall.url("pairings/"), hall["P01"]
    staff_page = gzip.decompress(hall.browser(hall.organiser).get(url, headers=GZIP).content).decode()
    refreshed = hall.browser(player).get(url, headers=REFRESH | GZIP)
    with django_assert_num_queries(1):
        shared = Client().get(url, headers=GZIP)
    page = gzip.decompress(shared.content).decode()
    assert (shared.content, shared.cookies) == (refreshed.content, {})
    assert ("/staff/games/" in staff_page, "/staff/" in page) == (True, False)
    assert ("Round 1" in page, "Round 2" in page, 'id="outbox"' in page) == (True, False, False)


def test_many_who_ask_at_once_have_the_rows_rendered_once(rf):
    hall, rendered = Tournament(4).play_rounds(1), []
    Client().get(hall.url("pairings/"))  # after which the threads need no database
    event = Event.objects.get()
    table = standings_table(state_cache.cached_state(event).state)

    class SlowRows(Page):
        def __iter__(self):
            time.sleep(0.1)
            rendered.append("rows")
            return iter(())

    def ask(_):
        context = {"table": table, "page": SlowRows([], 1, Paginator([], 1))}
        request = EventRequest(rf.get("/"), event, Actor())
        return shared_page(
            request, Watching.STANDINGS, "standings/standings.html", lambda _: context
        ).status_code

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(4))) == [200] * 4
    assert rendered == ["rows"]


def let_four_lag(monkeypatch):
    """An event of four may then be ten seconds behind."""
    monkeypatch.setattr(state_cache, "LAGS_ABOVE", 3)
    monkeypatch.setattr(state_cache, "ENTRIES_A_SECOND", 0.4)


def test_in_a_large_event_the_public_lags_a_little_and_staff_never(monkeypatch):
    clock = [0]
    let_four_lag(monkeypatch)
    monkeypatch.setattr(state_cache, "monotonic", lambda: clock[0])
    hall = Tournament(4)
    one, two = hall.pair()

    def points(who=None):
        return sum(row["points"] for row in hall.api(who).get(hall.api_url("standings/")).json()["results"])

    page = Client().get(hall.url("standings/"))
    hall.send(one, 9, 3)
    clock[0] = 1.9
    assert (points(), refresh(Client(), hall.url("standings/"), page).status_code) == (0, 304)
    clock[0] = 2
    assert (points(), refresh(Client(), hall.url("standings/"), page).status_code) == (3, 200)
    hall.send(two, 9, 3)
    assert (points(), points(hall.judge)) == (3, 6)
    hall.pair()
    assert "Round 2" in Client().get(hall.url("pairings/")).text


@pytest.mark.parametrize(
    ("seconds", "lag", "is_paired", "waits"),
    [(11, 10, False, False), (12, 10, False, True), (1, 0, False, True), (1, 10, True, True)],
    ids=["just run out", "long run out", "staff", "a new round"],
)
def test_who_waits_while_the_event_is_being_read_again(monkeypatch, seconds, lag, is_paired, waits):
    let_four_lag(monkeypatch)
    monkeypatch.setattr(state_cache, "monotonic", lambda: 0)
    hall = Tournament(4)
    hall.pair()
    old = state_cache.cached_state(hall.event)
    hall.settle()
    if is_paired:
        hall.pair()
    hall.event.refresh_from_db()
    monkeypatch.setattr(state_cache, "monotonic", lambda: seconds)
    held = state_cache._cache_slot(hall.event.pk, hall.event.created_at).lock = MagicMock(locked=lambda: True)
    given = state_cache.cached_state(hall.event, lag=lag)
    assert (held.__enter__.called, given is not old) == (waits, waits)


def test_a_cached_state_that_is_ahead_of_a_request_will_do_but_not_for_long(monkeypatch):
    monkeypatch.setattr(state_cache, "monotonic", lambda: 0)
    hall = Tournament(4)
    hall.pair()
    cached = state_cache.cached_state(Event.objects.get())
    Event.objects.update(version=1)
    assert state_cache.cached_state(Event.objects.get()) is cached
    monkeypatch.setattr(state_cache, "monotonic", lambda: 2)
    assert state_cache.cached_state(Event.objects.get()).state.event.version == 1


def test_a_round_is_news_even_when_another_pods_has_just_been_withdrawn(monkeypatch):
    let_four_lag(monkeypatch)
    hall = Tournament(24)
    hall.pair()
    first, second, _ = Round.objects.order_by("pk").values_list("pk", flat=True)
    Round.objects.filter(pk=first).update(state=Round.State.DRAFT)
    cached = state_cache.cached_state(Event.objects.get())
    Round.objects.filter(pk=first).update(state=Round.State.PUBLISHED)
    Round.objects.filter(pk=second).update(state=Round.State.DRAFT)
    Event.objects.update(version=F("version") + 1)
    assert state_cache.cached_state(Event.objects.get(), lag=600) is not cached


def test_results_alone_are_found_to_be_no_news_with_one_query_for_all_readers(
    monkeypatch, django_assert_num_queries
):
    let_four_lag(monkeypatch)
    hall = Tournament(4)
    one, _ = hall.pair()
    cached = state_cache.cached_state(Event.objects.get())
    hall.send(one, 9, 3)
    with django_assert_num_queries(1):
        assert [state_cache.cached_state(hall.event, lag=600) is cached for _ in range(3)] == [True] * 3
    assert hall.event.version > cached.state.event.version


def test_a_process_with_an_older_cached_state_never_takes_a_page_backwards(monkeypatch):
    let_four_lag(monkeypatch)
    monkeypatch.setattr(state_cache, "monotonic", lambda: 0)
    hall = Tournament(6)
    (one, two, _), url = hall.pair(), hall.url("standings/")
    older = state_cache.cached_state(hall.event)
    hall.send(one, 9, 3)
    state_cache.cached_state(hall.event)
    newer = Client().get(url)
    hall.send(two, 9, 3)
    state_cache._cache_slot(hall.event.pk, hall.event.created_at).cached = older
    assert "2 games still out" in newer.text
    assert refresh(Client(), url, newer).status_code == 304
