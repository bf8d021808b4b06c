"""The forms about an organiser's players and seasons: sent twice, from a stale page, at once, and cut off."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest
from django.db import connection, transaction

from exchange.result_sheets import OutsideEvent
from exchange.services.outside_results import import_results
from tests.hall.players.club import next_event, page_of
from tests.support.cast import Tournament
from tests.support.forms import form_in, form_on
from tournament.models import DifferentPeople, Entry, LogLine, OutsideResult, Player, Season, SeasonEvent
from tournament.services.matching import merge_players
from tournament.services.seasons import add_event, create_season

MANAGE = "/seasons/year/manage/"


class Club:
    """Ann has two entries and an imported result. Bo is listed twice."""

    def __init__(self):
        self.hall = hall = Tournament(["Ann", "Bo"], pack="swiss")
        self.owner, self.desk = hall.organiser.user, hall.browser(hall.organiser)
        self.spring, self.summer = next_event(hall, names=["Ann", "Bo"]), next_event(hall, "summer", ["Di"])
        merge_players(hall["Ann"].player_id, self.spring["Ann"].player_id, owner=self.owner)
        rules = {"points_by_place": [], "best": None, "listed": False}
        self.season = create_season(user=self.owner, name="Year", slug="year", **rules)
        add_event(self.season, hall.event, user=self.owner)
        self.take({"Ann": 1, "Cy": 2})

    def take(self, places):
        import_results(self.season, [OutsideEvent("May", places)], user=self.owner, match=True)

    def merge_di_into(self, name):
        merge_players(self.hall[name].player_id, self.summer["Di"].player_id, owner=self.owner)

    def on_page_of(self, name, button, query=""):
        return form_on(self.desk, page_of(self.hall[name], "manage/") + query, button)

    def suggestion(self, answer):
        form = form_on(self.desk, "/players/", "Save these")
        return form.typed(**{"pair-0": form.values["pair-0"][0].replace("later", answer)})

    def sheet(self):
        preview = self.desk.post("/seasons/year/import/", {"text": "Event,Place,Name\nMay,1,Ed\nJune,1,Ann"})
        return form_in(preview, "Import")


def bo_merged(club):
    club.merge_di_into("Bo")


def ann_merged(club):
    club.merge_di_into("Ann")


def imported(club):
    club.take({"Ann": 2, "Cy": 1})


def renamed(club):
    Season.objects.update(name="Winter")


# Each form, and a change that makes its page stale. With none, the form is right whatever has happened since.
FORMS = {
    "merge": (lambda club: club.on_page_of("Bo", "Same person", "?q=bo"), bo_merged),
    "merge as suggested": (lambda club: club.suggestion("same"), bo_merged),
    "tell apart": (lambda club: club.suggestion("apart"), bo_merged),
    "split": (lambda club: club.on_page_of("Ann", "Split").typed(events=club.spring["Ann"].pk), ann_merged),
    "correct": (lambda club: club.on_page_of("Ann", "Save").typed(email="ann@example.org"), ann_merged),
    "erase": (lambda club: club.on_page_of("Ann", "Erase").typed(typed_name="Ann"), ann_merged),
    "rules": (lambda club: form_on(club.desk, MANAGE, "Save").typed(name="Cup"), renamed),
    "add": (lambda club: form_on(club.desk, MANAGE, "Add").typed(add="spring"), None),
    "remove": (lambda club: form_on(club.desk, MANAGE, "Remove Winter"), None),
    "remove imported": (lambda club: form_on(club.desk, MANAGE, "Remove May"), imported),
    "delete": (lambda club: form_on(club.desk, MANAGE, "Delete"), imported),
    "import": (Club.sheet, imported),
}


def stored():
    """What the forms change, without ids, which differ by chance."""
    columns = {
        Player: "name email merged_into__name",
        Entry: "event name status player__name player__merged_into__name",
        OutsideResult: "event_name place player__name",
        DifferentPeople: "one__name other__name",
        Season: "name",
        SeasonEvent: "event",
        LogLine: "event action",
    }
    return [sorted(map(str, model.objects.values_list(*own.split()))) for model, own in columns.items()]


def from_another_tab(form):
    return form.typed(csrfmiddlewaretoken="another")


def after(form, desk):
    """What would be stored after sending it."""
    with transaction.atomic():
        assert form.send(desk).status_code == 302
        state = stored()
        transaction.set_rollback(True)
    return state


class CutOff(Exception):
    pass


def cut_off_at_the_last_write(form, desk):
    writes, last = count(1), 0

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == last:
            raise CutOff
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        after(form, desk)
        writes, last = count(1), next(writes) - 1
        with pytest.raises(CutOff):
            form.send(desk)


@pytest.mark.django_db
@pytest.mark.parametrize("name", FORMS)
def test_a_form_does_all_or_nothing_counts_once_and_is_refused_when_stale(name):
    club, (find, make_stale) = Club(), FORMS[name]
    form, before = find(club), stored()
    once = after(form, club.desk)
    assert once != before

    cut_off_at_the_last_write(form, club.desk)
    assert stored() == before

    if make_stale:
        with transaction.atomic():
            make_stale(club)
            changed = stored()
            assert form.send(club.desk).status_code in (400, 409)
            assert stored() == changed
            transaction.set_rollback(True)

    assert [form.send(club.desk).status_code for _ in range(2)] == [302, 302]
    from_another_tab(form).send(club.desk)
    assert stored() == once


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor == "sqlite", reason="the tests' SQLite is in memory, and cannot wait")
@pytest.mark.parametrize("name", ["merge", "split", "erase", "add", "delete", "import"])
def test_a_form_that_two_tabs_send_at_once_counts_once(name):
    club, meeting = Club(), Barrier(2)
    form = FORMS[name][0](club)
    once = after(form, club.desk)

    def send(form, desk):
        try:
            meeting.wait(20)
            return form.send(desk).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        desks = [club.desk, club.hall.browser(club.hall.organiser)]
        statuses = sorted(pool.map(send, [form, from_another_tab(form)], desks))
    assert (statuses[0], stored()) == (302, once)
