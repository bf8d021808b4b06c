"""An import is saved in many transactions. Nothing of it shows before the last, or stays if it fails."""

import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from exchange import short_transactions
from exchange.archives import loading
from exchange.models import ImportFile, ImportJob
from exchange.services import archives as service
from exchange.services.archives import import_archive
from exchange.services.clearing import clear_hidden_events
from hall.data import archives
from hall.data.archives import IMPORTS, open_archive
from rulepacks.errors import Refusal
from tableside.models import Muster
from tableside.services.reveals import settle_deadlines
from tests.exchange.test_archives import altered, archive_of
from tests.support.busy_event import EMAIL, NAME, busy_event
from tests.support.cast import Tournament
from tournament.errors import Conflict, Invalid
from tournament.models import Event
from tournament.queries.players import counted_events, entries_of_player, players_of, players_with_address
from tournament.services import copying

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


@pytest.fixture
def hall(monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES_AT_ONCE", 0)
    monkeypatch.setattr(short_transactions, "MOST_STEPS", 7)
    return busy_event()


@pytest.fixture
def content(hall):
    return archive_of(hall.event, hall.organiser.user)


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models()}


def at_each_transaction(monkeypatch, act):
    keep = loading.keep_from_clearing
    for module in (loading, service):
        monkeypatch.setattr(module, "keep_from_clearing", lambda event: (act(event), keep(event)))


def kill_once(monkeypatch, *, at_transaction):
    """As a kill does, it leaves the import no chance to clear up."""
    begun, clear_now = [], service.clear_now

    def die(event):
        begun.append(event)
        if len(begun) == at_transaction:
            raise Killed

    at_each_transaction(monkeypatch, die)
    monkeypatch.setattr(service, "clear_now", lambda slug: None)
    return lambda: monkeypatch.setattr(service, "clear_now", clear_now)


def upload(browser, content, **more):
    return browser.post("/import/", {"file": io.BytesIO(content), **more}, follow=True)


@pytest.mark.parametrize("is_a_stranger", [False, True])
def test_nothing_shows_between_its_transactions_and_each_can_be_committed(hall, monkeypatch, is_a_stranger):
    Muster.objects.update(state=Muster.State.PICKING, ends_at=timezone.now())
    content = archive_of(hall.event, hall.organiser.user)
    settle_deadlines()
    importer = Tournament(slug="other") if is_a_stranger else hall
    user, api = importer.organiser.user, importer.api(importer.organiser)

    def in_sight():
        return (
            api.get("/api/v1/events/").content,
            set(counted_events()),
            set(user.own_events.all()),
            {player: entries_of_player(player).count() for player in players_of(user)},
            players_with_address(EMAIL),
        )

    before, seen = in_sight(), []

    def look(event):
        connection.check_constraints()
        settle_deadlines()
        seen.append((in_sight(), api.get(f"/api/v1/events/{event.slug}/").status_code))

    at_each_transaction(monkeypatch, look)
    copy = open_archive(io.BytesIO(content), user=user, slug="copy")
    assert len(seen) > 30
    assert seen == [(before, 404)] * len(seen)
    assert in_sight() != before
    assert copy.entries.get(name=NAME).player in players_of(user)
    assert archive_of(copy, user) == content


def test_one_that_is_refused_at_the_very_end_leaves_nothing(hall, content):
    before = row_counts()
    with pytest.raises(Refusal, match="log and pairings cannot be read"):
        import_archive(io.BytesIO(content), user=hall.organiser.user, also_check=lambda event: 1 / 0)
    assert row_counts() == before


def test_its_address_is_taken_meanwhile(hall, content):
    def take_it(event):
        Event.objects.filter(pk=hall.event.pk).update(slug="copy")

    before = row_counts()
    with pytest.raises(Invalid, match="Another event has the address 'copy'"):
        import_archive(io.BytesIO(content), user=hall.organiser.user, slug="copy", also_check=take_it)
    assert row_counts() == before


@pytest.mark.parametrize("transaction", [1, 12, 30])
def test_what_a_killed_command_leaves_is_cleared_once_it_has_been_silent(
    hall, content, monkeypatch, transaction
):
    before = row_counts()
    kill_once(monkeypatch, at_transaction=transaction)
    with pytest.raises(Killed):
        open_archive(io.BytesIO(content), user=hall.organiser.user, slug="copy")
    left = row_counts()
    clear_hidden_events()
    assert row_counts() == left != before
    later = timezone.now() + loading.ABANDONED_AFTER + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    clear_hidden_events()
    assert row_counts() == before


def test_one_that_wakes_after_it_was_cleared_does_not_go_on(hall, content):
    def sleep_too_long(event):
        Event.with_hidden.filter(pk=event.pk).update(clear_after=timezone.now())
        clear_hidden_events()

    before = row_counts()
    with pytest.raises(Conflict, match="stood still for too long"):
        import_archive(io.BytesIO(content), user=hall.organiser.user, also_check=sleep_too_long)
    assert row_counts() == before


def test_two_imports_of_one_archive_at_once_both_succeed(hall, content, monkeypatch):
    user, begun = hall.organiser.user, []
    copying.delete_event(hall.event, "Winter Open", by=hall.organiser)

    def overtake(event):
        begun.append(event)
        if len(begun) == 1:
            open_archive(io.BytesIO(content), user=user, slug="second")

    at_each_transaction(monkeypatch, overtake)
    open_archive(io.BytesIO(content), user=user, slug="first")
    assert [archive_of(event, user) for event in Event.objects.all()] == [content, content]
    assert players_of(user).count() == 9


def test_the_page_follows_a_job_through_a_kill_to_the_event(hall, content, monkeypatch):
    browser = hall.browser(hall.organiser)
    page = upload(browser, content, slug="copy")
    assert ("Waiting to start." in page.text, page["Refresh"]) == (True, "1; url=/import/?following")
    assert "still being imported" in upload(browser, content).text
    restart = kill_once(monkeypatch, at_transaction=12)
    with pytest.raises(Killed):
        IMPORTS.run(ImportJob.objects.get().pk)
    assert "Step 2 of 3" in browser.get("/import/").text
    restart()
    IMPORTS.run_queued()
    page = browser.get("/import/?following", follow=True)
    assert (page.request["PATH_INFO"], "Imported as a new event" in page.text) == ("/e/copy/staff/", True)
    assert sorted(Event.with_hidden.values_list("slug", flat=True)) == ["copy", "open"]
    assert archive_of(Event.objects.get(slug="copy"), hall.organiser.user) == content
    clear_hidden_events()
    assert not ImportFile.objects.exists()
    assert "Import as a new event" in browser.get("/import/").text


def test_the_page_says_why_a_job_refused_its_archive(hall, content):
    browser = hall.browser(hall.organiser)
    assert "not a Musterhall archive" in upload(browser, b"Name,Faction").text
    assert "Another event has the address" in upload(browser, content, slug="open").text
    upload(browser, altered(content, lambda data: data["tables"]["tournament.seat"][3].update(stage=99)))
    IMPORTS.run_queued()
    page = browser.get("/import/?following").text
    assert "Your last archive was not imported." in page
    assert "in row 4 of tournament.seat, its stage is not in the archive" in page
    assert Event.with_hidden.count() == 1


def test_a_large_event_is_out_of_reach_from_the_moment_it_is_deleted(hall, content, monkeypatch):
    monkeypatch.setattr(copying, "MOST_DELETED_AT_ONCE", 0)
    user, ann = hall.organiser.user, hall["Ann"]
    copying.delete_event(hall.event, "Winter Open", by=hall.organiser)
    hidden = Event.with_hidden.get()
    for path in ("/e/open/", f"/e/{hidden.slug}/", f"/p/{ann.key}/"):
        assert hall.browser(hall.organiser).get(path).status_code == 404
    assert hall.api(ann).get("/api/v1/events/").status_code == 401
    assert "Winter Open" not in hall.browser(hall.organiser).get("/").text
    assert not players_of(user).exists()
    again = open_archive(io.BytesIO(content), user=user, slug="open")
    clear_hidden_events()
    assert list(Event.with_hidden.all()) == [again]
    assert archive_of(again, user) == content
