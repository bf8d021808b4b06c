"""Turning notifications on and off, and everything else that ends a subscription."""

import io
import subprocess
import sys
import zipfile

import pytest

from exchange.return_codes import shown_code
from hall.notifications.push_services import is_push_service
from tests.hall.notifications.phones import PAGE, deliver, turn_on
from tests.support.cast import Tournament
from tests.support.push import Phone
from tournament.errors import Forbidden
from tournament.models import PushSubscription
from tournament.services.private_links import replace_link
from tournament.services.push import PushAddress, subscribe


@pytest.fixture
def hall(service):
    return Tournament(["Ann", "Bo"])


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.invalid/a", False),
        ("https://fcm.googleapis.com@example.invalid/a", False),
        ("https://example.invalid\\.push.apple.com/a", False),
        ("https://example.invalid/.push.apple.com/a", False),
        ("https://example.invalid/https://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: example.invalid", False),
        ("https://fcm.googleapis.com/a\n", False),
    ],
)
def test_which_addresses_are_push_services(endpoint, is_known):
    """Only the text is judged; nothing is looked up or connected to."""
    assert is_push_service(endpoint) == is_known


def test_an_address_of_any_other_server_is_refused_unvisited(hall, stranger):
    answer = hall.browser(hall["Ann"]).post(hall.url(PAGE), Phone(stranger).form)
    deliver()
    assert (answer.status_code, stranger.connections, PushSubscription.objects.count()) == (400, 0, 0)
    assert "a notification service that Musterhall does not send to" in answer.text


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"public_key": "B" + "A" * 86}, "keys could not be read"),
        ({"public_key": "é"}, "keys could not be read"),
        ({"secret": "AAAA"}, "keys could not be read"),
        ({"topics": []}, "Tick at least one"),
        ({"endpoint": ""}, "That form was not complete"),
    ],
)
def test_a_faulty_subscription_is_refused(hall, service, wrong, said):
    answer = hall.browser(hall["Ann"]).post(hall.url(PAGE), Phone(service).form | wrong)
    assert (answer.status_code, said in answer.text, PushSubscription.objects.count()) == (400, True, 0)


def test_sending_it_again_changes_only_its_topics(hall, service):
    phone = turn_on(hall, "Ann", service)
    phone.browser.post(hall.url(PAGE), phone.form | {"topics": ["roster"]})
    deliver()
    assert (PushSubscription.objects.get().topics, phone.read()) == (["roster"], [])


def test_a_sixth_phone_takes_the_place_of_the_first(hall, service):
    phones = [turn_on(hall, "Ann", service) for _ in range(6)]
    hall.pair()
    deliver()
    assert [len(phone.read()) for phone in phones] == [0, 1, 1, 1, 1, 1]


def change_player(hall, browser):
    browser.get(f"/p/{hall['Bo'].key}/")
    browser.post(hall.url("me/change/"), {"action": hall["Bo"].pk})


@pytest.mark.parametrize(
    "leave",
    [
        lambda hall, browser: browser.post(hall.url(PAGE), {"action": "off"}),
        lambda hall, browser: browser.post(hall.url("me/forget/"), {"force": "1"}),
        lambda hall, browser: browser.post(hall.url("return/"), {"code": shown_code(hall["Bo"])}),
        change_player,
    ],
)
def test_it_ends_on_a_phone_that_turns_it_off_or_changes_hands_and_on_no_other(hall, service, leave):
    left, kept = turn_on(hall, "Ann", service), turn_on(hall, "Ann", service)
    leave(hall, left.browser)
    hall.pair()
    deliver()
    assert (left.titles(), kept.titles()) == ([], ["Table 1: you play Bo"])


def test_replacing_a_link_ends_them_even_if_one_is_being_made(hall, service):
    before, phone = hall["Ann"], turn_on(hall, "Ann", service)
    turn_on(hall, "Bo", service)
    replace_link(hall["Ann"], by=hall.organiser)
    address = PushAddress(*(phone.form[part] for part in ("endpoint", "public_key", "secret")))
    with pytest.raises(Forbidden):
        subscribe(before, address, ["table"], known={})
    assert PushSubscription.objects.get().entry == hall["Bo"]


def test_erasing_a_player_ends_theirs_and_leaves_the_others_whole(hall, service):
    hall.add("Push")  # which is in every endpoint here
    turn_on(hall, "Push", service)
    kept = turn_on(hall, "Bo", service)
    hall.drop(hall["Push"])
    answer = hall.api(hall.organiser).post(hall.api_url(f"entries/{hall['Push'].pk}/erase/"))
    assert answer.status_code == 200, answer.text
    assert PushSubscription.objects.get().endpoint == kept.form["endpoint"]


def test_an_archive_holds_none(hall, service):
    phone = turn_on(hall, "Ann", service)
    answer = hall.api(hall.organiser).get(hall.api_url("archive/"))
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    held = b"".join(map(archive.read, archive.namelist())).decode()
    assert [text in held for text in ("Ann", phone.path, phone.form["secret"])] == [True, False, False]


def test_without_https_there_is_only_the_chime(hall, service, settings):
    settings.IS_HTTPS = settings.SENDS_PUSH = False
    browser = hall.browser(hall["Ann"])
    page = browser.post(hall.url(PAGE), Phone(service).form).text
    assert [text in page for text in ("Chime", "is locked</h2>", "push.js", "manifest")] == [True] + [
        False
    ] * 3
    assert [browser.get(hall.url(path)).status_code for path in ("app.webmanifest", "service-worker.js")] == [
        404
    ] * 2
    assert not PushSubscription.objects.exists()


@pytest.mark.slow
def test_no_library_of_push_is_imported_until_it_is_used():
    program = (
        "import django, sys; django.setup(); import hall.urls, musterhall.jobs; "
        "print({'aiohttp', 'cryptography', 'py_vapid', 'pywebpush'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
