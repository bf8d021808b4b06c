"""A sheet that stays open, or is kept for later, while its game moves on."""

from uuid import uuid4

import pytest
from django.urls import reverse

from tests.tableside.table import Table
from tournament.models import Game

pytestmark = pytest.mark.django_db


def refresh(phone, url, etag):
    return phone.get(url, headers={"X-Live": "now", "If-None-Match": etag})


def test_an_open_sheet_hears_of_the_opponents_sheet_and_of_the_result():
    table = Table()
    etag = table.ann.get(table.url())["ETag"]
    assert refresh(table.ann, table.url(), etag).status_code == 304
    table.cast.send(table.game, 15, 9, by=table.game.b)
    assert "See the result that they sent" in refresh(table.ann, table.url(), etag).text
    table.cast.send(table.game, 15, 9)
    page = refresh(table.ann, table.url(), etag).text
    assert ("Confirmed: Won 15–9" in page, "Send result" in page) == (True, False)


def test_the_offline_copy_holds_no_figures_that_could_grow_old():
    table = Table()
    table.mark(table.ann, "0.1.count:Mission VP", 4)
    assert table.ann.get(table.url()).context["form"]["a-vp"].value() == 4
    copy = table.ann.get(table.url("?copy"), headers={"X-Live": "1"})
    assert copy.context["form"]["a-vp"].value() is None
    assert ("Added up" in copy.text, 'id="outbox"' in copy.text) == (False, True)
    assert refresh(table.ann, table.url("?copy"), '""')["Cache-Control"] == "no-store"


def test_the_pages_of_a_withdrawn_game_lead_its_own_players_back_to_now():
    table = Table(players=4)
    other = table.cast.browser(table.cast.games[1].a)
    Game.objects.filter(pk=table.game.id).update(is_void=True)
    for url in map(table.url, ["", "score/", "muster/"]):
        assert "Staff have withdrawn that game" in table.ann.get(url, follow=True).text
        assert other.get(url).status_code == 404


def test_so_do_those_of_a_game_or_match_that_a_restored_backup_never_had():
    table = Table()
    for page in ("", "score/", "muster/"):
        answer = table.ann.get(table.cast.url(f"me/games/{uuid4()}/{page}"), follow=True)
        assert "That game is no longer in this event." in answer.text
    assert table.ann.get(reverse("my_match", args=["open", uuid4()])).url == table.cast.url("me/")
