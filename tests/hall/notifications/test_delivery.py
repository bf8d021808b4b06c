"""Push services that refuse, hang or redirect, and the job's own keeping."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from hall.notifications import delivery, push_services, sending
from hall.notifications.delivery import PUSH
from hall.notifications.keys import public_key
from tests.hall.notifications.phones import deliver, turn_on
from tests.support.cast import Tournament
from tournament.models import Event, PushJob, PushSubscription
from tournament.services.announcements import announce


@pytest.fixture
def hall(service):
    return Tournament(["Ann", "Bo", "Cy", "Di"])


def test_messages_are_signed_with_the_key_that_the_page_gives_the_browser(hall, service, settings):
    page = turn_on(hall, "Ann", service).browser.get(hall.url("me/notifications/")).text
    assert service.server_keys == set(re.findall(r'data-server-key="(.+?)"', page))
    settings.SECRET_KEY = "another installation's"
    assert public_key() not in service.server_keys


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted(hall, service, status):
    turn_on(hall, "Ann", service)
    service.status = status
    hall.pair()
    deliver()
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(("status", "later"), [(429, 1), (500, 1), (403, 0)])
def test_a_message_that_is_put_off_goes_later_and_one_that_is_refused_does_not(
    hall, service, status, later, caplog
):
    phone = turn_on(hall, "Ann", service)
    service.status = status
    hall.pair()
    deliver()
    assert caplog.messages == [f"{service.host} did not take 1 notifications: {status}"]
    service.status = 201
    deliver()
    assert phone.read() == []
    deliver(after_waiting=True)
    assert len(phone.read()) == later


def test_it_gives_up_in_the_end(hall, service, monkeypatch):
    monkeypatch.setattr(delivery, "MOST_TRIES", 2)
    phone = turn_on(hall, "Ann", service)
    service.status = 500
    hall.pair()
    deliver()
    deliver(after_waiting=True)
    service.status = 201
    announce(hall.event, "Lunch.", by=hall.judge)
    deliver()
    assert phone.titles() == ["Announcement"]


def test_a_service_that_hangs_is_left_and_the_others_go_on(hall, service, stranger, monkeypatch):
    push_services.HOSTS.append(re.escape(stranger.host))
    stuck = [turn_on(hall, name, stranger) for name in ("Ann", "Bo", "Cy")]
    other = turn_on(hall, "Di", service)
    stranger.status, stranger.connections = None, 0
    hall.pair()
    with monkeypatch.context() as patch:
        patch.setattr(sending, "SECONDS_TO_ANSWER", 1)
        patch.setattr(delivery, "BATCH", 1)
        deliver()
    deliver()
    assert (stranger.connections, len(other.read())) == (1, 1)
    stranger.status = 201
    deliver(after_waiting=True)
    assert [len(phone.read()) for phone in stuck] == [1, 1, 1]


def test_a_redirect_is_not_followed(hall, service, stranger, caplog):
    turn_on(hall, "Ann", service)
    service.status, service.redirects_to = 307, f"https://{stranger.host}/"
    hall.pair()
    deliver()
    assert (stranger.connections, caplog.messages[0][-3:]) == (0, "307")


def test_a_stored_address_that_is_no_push_service_is_deleted_unvisited(hall, service, stranger):
    turn_on(hall, "Ann", service)
    PushSubscription.objects.update(endpoint=f"https://{stranger.host}/push/1")
    hall.pair()
    deliver()
    assert (stranger.connections, PushSubscription.objects.count()) == (0, 0)


def test_a_service_whose_certificate_is_not_trusted_gets_nothing(hall, service, monkeypatch):
    phone = turn_on(hall, "Ann", service)
    monkeypatch.delenv("SSL_CERT_FILE")
    hall.pair()
    deliver()
    assert (phone.read(), PushSubscription.objects.get().tries) == ([], 1)


def test_publishing_does_nothing_for_push_and_a_batch_takes_the_same_queries_for_any_number(hall, service):
    def queries_of(work):
        with CaptureQueriesContext(connection) as queries:
            work()
        return [query["sql"] for query in queries]

    turn_on(hall, "Ann", service)
    assert not any("tournament_push" in sql for sql in queries_of(hall.pair))
    for_one = len(queries_of(deliver))
    hall.settle()
    for name in ("Bo", "Cy", "Di"):
        turn_on(hall, name, service)
    hall.pair()
    assert (len(queries_of(deliver)), len(service.taken)) == (for_one, 4)


def test_the_sweeper_keeps_one_job_and_replaces_a_dead_worker(hall, service, monkeypatch):
    phone, sent = turn_on(hall, "Ann", service), []
    monkeypatch.setattr(PUSH, "_send", lambda job: sent.append(job.pk))
    PUSH.sweep()
    assert sent == []
    hall.pair()
    PUSH.sweep()
    PUSH.sweep()
    assert sent == [PushJob.objects.get().pk]
    PushJob.objects.update(state="running", attempt=1, heard_at=timezone.now() - timedelta(minutes=1))
    PUSH.sweep()
    assert sent == [PushJob.objects.get().pk] * 2
    for job_id in sent:
        PUSH.run(job_id)
    assert len(phone.read()) == 1


def test_a_finished_event_loses_its_subscriptions_after_a_quiet_week(hall, service):
    turn_on(hall, "Ann", service)
    PushSubscription.objects.update(due_at=timezone.now() - timedelta(days=8))
    deliver()
    assert PushSubscription.objects.exists()
    Event.objects.update(state="finished")
    deliver()
    assert not PushSubscription.objects.exists()
