import logging
from dataclasses import replace

import pytest
from django.test import Client, RequestFactory

from hall.web import throttles
from musterhall.logs import WithoutKeys
from tests.support.cast import PASSWORD, Tournament
from tournament.models import User

pytestmark = pytest.mark.django_db
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}


def sign_in(password, email="olive-open@example.org", **more):
    return Client().post("/sign-in/", {"username": email, "password": password}, **more)


def test_ten_wrong_passwords_close_one_account_to_one_network():
    Tournament()
    assert {sign_in("wrong").status_code for _ in range(10)} == {200}
    refused = sign_in(PASSWORD)
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "Too many wrong passwords have been tried from this network. Try again in 5" in refused.text
    assert sign_in(PASSWORD, "jude-open@example.org").status_code == 302
    assert sign_in(PASSWORD, **ELSEWHERE).status_code == 302


def test_one_password_cannot_be_tried_on_every_account():
    answers = [sign_in("wrong", f"{n}@example.org").status_code for n in range(101)]
    assert answers == [200] * 100 + [429]


def test_wrong_keys_of_every_kind_count_together_and_a_phone_that_is_in_stays_in(monkeypatch):
    monkeypatch.setattr(throttles, "WRONG_KEYS", replace(throttles.WRONG_KEYS, most=4))
    hall = Tournament(["Ann"])
    phone, link = hall.browser(hall["Ann"]), f"/p/{hall['Ann'].key}/"
    assert {Client().get(link).status_code for _ in range(5)} == {302}

    def guesses():
        return [
            Client().get("/p/guess/").status_code,
            Client().get("/invitation/guess/").status_code,
            Client().get(hall.api_url(), headers={"Authorization": "Bearer guess"}).status_code,
            Client().post(hall.url("return/"), {"code": "AAA-AAA-AAA"}).status_code,
        ]

    assert guesses() == [404, 404, 401, 400]
    assert guesses() == [429, 429, 429, 400]
    assert "Too many wrong links" in Client().post(hall.url("return/"), {"code": "AAA-AAA-AAA"}).text
    assert (Client().get(link).status_code, Client().get(link, **ELSEWHERE).status_code) == (429, 302)
    assert phone.get(hall.url("me/")).status_code == 200


def test_sign_ups_are_limited_on_the_page_and_in_the_api_but_not_at_the_desk(monkeypatch):
    monkeypatch.setattr(throttles, "SIGN_UPS", replace(throttles.SIGN_UPS, most=1))
    hall = Tournament()

    def by_api(who):
        return hall.api(who).post(hall.api_url("entries/"), {"name": "Ann"}, "application/json").status_code

    assert [by_api(None), by_api(None), by_api(hall.scorekeeper)] == [201, 429, 201]
    page = Client().post(hall.url(), {"name": "Beatrix", "faction": "Orks", "request_id": "r" * 22})
    assert "Too many sign-ups" in page.text
    assert 'value="Beatrix"' in page.text
    assert hall.event.entries.count() == 2


def test_a_hall_of_two_thousand_can_do_everything_twice():
    for throttle in (throttles.SIGN_UPS, throttles.WRONG_KEYS):
        for _ in range(4000):
            throttle.spend("the hall")
        assert throttle.has_room("the hall")


def test_a_network_can_ask_for_thirty_reset_links_an_hour():
    answers = [Client().post("/password/", {"email": "a@example.org"}).status_code for _ in range(31)]
    assert answers == [302] * 30 + [429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "peer", "address"),
    [
        (0, "192.0.2.1", "192.0.2.9", "192.0.2.9"),
        (1, "made up, 192.0.2.1", "10.0.0.1", "192.0.2.1"),
        (2, "192.0.2.1, 10.0.0.2", "10.0.0.1", "192.0.2.1"),
        (1, "", "10.0.0.1", "10.0.0.1"),
        (3, "192.0.2.1", "10.0.0.1", "10.0.0.1"),
        (0, "", "2001:db8::5", "2001:db8::/64"),
        (0, "", "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, peer, address):
    settings.PROXIES = proxies
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert throttles.client_address(request) == address


def test_strangers_make_accounts_only_where_the_setting_allows(settings):
    sent = {"name": "Nia", "email": "nia@example.org", "password": PASSWORD}
    assert "/new-account/" not in Client().get("/").text
    assert (Client().post("/new-account/", sent).status_code, User.objects.count()) == (404, 0)
    settings.OPEN_ACCOUNTS = True
    assert "/new-account/" in Client().get("/").text
    assert Client().post("/new-account/", sent)["Location"] == "/new/"
    assert User.objects.get().creates_events


@pytest.mark.parametrize(
    "path",
    [
        "/p/SECRET/",
        "/invitation/SECRET/",
        "/password/MQ/SECRET/",
        "/demo/1:SECRET/",
        "/laptop/open/SECRET/",
        "/me/SECRETSECRETSECRETSECR/",
        "/e/x/address/1/SECRET/",
    ],
)
def test_the_log_holds_no_private_link(path):
    fault = (ValueError, ValueError(f"at {path}"), None)
    record = logging.LogRecord(
        "django", logging.ERROR, "", 0, "Failed: %s in hall/demo/event.py", (path,), fault
    )
    line = WithoutKeys().format(record)
    assert ("SECRET" in line, line.count("[hidden]"), "hall/demo/event.py" in line) == (False, 2, True)
