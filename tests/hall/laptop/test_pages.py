"""The laptop's pages, and who is refused them. test_laptop_server.py has those that need a server."""

import re
import shutil
from unittest.mock import Mock

import ifaddr
import pytest
from django.test import Client

from exchange.archives.stand_ins import new_staff_placeholder, new_stand_in
from hall.laptop import handover
from hall.laptop.guard import opening_path
from hall.web.links import join_link
from musterhall.server import restoring
from rulepacks.errors import Refusal
from tests.hall.test_access import every_route
from tests.support.cast import Tournament
from tests.support.laptop_on_wifi import CABLE, WIFI, adapters
from tests.support.processes import PASSWORD
from tournament.models import User
from tournament.services.accounts import issue_token

pytestmark = pytest.mark.django_db

PAGES = ["/" + route.replace("<token>", "x") for route in every_route() if re.match("laptop/(?!open)", route)]
OLIVE = {"name": "Olive", "email": "olive@example.org", "password": PASSWORD}


@pytest.fixture(autouse=True)
def _a_laptop(settings, tmp_path, monkeypatch):
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"]:
        pytest.skip("a laptop is on SQLite")
    settings.PUBLIC_URL, settings.DATA_DIR = "", tmp_path
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(Ethernet=CABLE, WiFi=WIFI))


def browser(host="localhost:8000", **more):
    return Client(HTTP_HOST=host, **more)


@pytest.fixture
def olive():
    client = browser()
    client.get(opening_path())
    return client


def statuses(client, **request):
    return {
        send(path, **request).status_code
        for path in (*PAGES, opening_path())
        for send in (client.get, client.post)
    }


@pytest.mark.parametrize(
    "request_",
    [
        {"REMOTE_ADDR": "192.0.2.99"},
        {"REMOTE_ADDR": "172.17.0.1"},  # a container's gateway
        {"REMOTE_ADDR": "192.0.2.99", "HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=192.0.2.99"},
        {"HTTP_HOST": f"{WIFI}:8000"},
        {"HTTP_HOST": "localhost:9000"},
        {"HTTP_SEC_FETCH_SITE": "cross-site", "HTTP_SEC_FETCH_DEST": "iframe"},
        {"HTTP_SEC_FETCH_SITE": "same-site", "HTTP_SEC_FETCH_DEST": "empty"},
    ],
    ids=str,
)
def test_even_the_key_opens_nothing_from_elsewhere(olive, request_):
    assert (len(PAGES), olive.get("/laptop/").status_code) == (9, 200)
    assert statuses(olive, **request_) == {403}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "http://localhost:8000"),
        ("PROXIES", 1),
        ("CELERY_BROKER_URL", "redis://localhost"),
        ("IS_DEMO", True),
    ],
)
def test_a_hosted_site_has_none_of_it(olive, settings, name, value):
    setattr(settings, name, value)
    assert statuses(olive) == {403}
    assert "This laptop" not in olive.get("/").text


def test_an_organiser_on_loopback_is_refused_without_the_key():
    client = browser()
    client.force_login(Tournament().organiser.user)
    client.cookies["laptop"] = opening_path().split("/")[-2]
    assert client.get("/laptop/open/guess/").status_code == 403
    assert {client.get(path).status_code for path in PAGES} == {403}
    assert "double-click Musterhall again" in client.get("/password/", follow=True).text


def test_the_first_account_is_made_once():
    client = browser()
    assert client.get(opening_path()).url == "/laptop/first-account/"
    assert client.post("/laptop/first-account/", OLIVE | {"password": "short"}).status_code == 400
    assert client.post("/laptop/first-account/", OLIVE).url == "/new/"
    assert client.get("/new/").status_code == 200
    client.post("/laptop/first-account/", OLIVE | {"email": "mal@example.org"})
    assert list(User.objects.values_list("email", "creates_events")) == [("olive@example.org", True)]
    assert client.get(opening_path()).url == "/"


def test_a_reset_ends_the_accounts_sessions_and_tokens_and_gives_it_no_new_power(olive):
    hall = Tournament()
    judge, elsewhere = hall.judge.user, browser()
    elsewhere.force_login(judge)
    issue_token(judge)
    User.objects.filter(pk=judge.pk).update(creates_events=False)
    assert elsewhere.get("/tokens/").status_code == 200
    assert olive.get("/password/").url == "/laptop/password/"
    assert olive.post("/laptop/password/", {"account": judge.email, "password": "short"}).status_code == 400
    olive.post("/laptop/password/", {"account": judge.email, "password": "another long walk"})
    judge.refresh_from_db()
    assert judge.check_password("another long walk")
    assert (judge.creates_events, judge.tokens.count()) == (False, 0)
    assert (elsewhere.get("/tokens/").status_code, olive.get("/tokens/").status_code) == (302, 302)


def test_the_accounts_that_an_import_makes_are_given_no_password(olive):
    for user in (new_stand_in(), new_staff_placeholder(Tournament().event, "Pat")):
        assert user.email not in olive.get("/laptop/password/").text
        sent = {"account": user.email, "password": "another long walk"}
        assert olive.post("/laptop/password/", sent).status_code == 400


def test_links_follow_the_chosen_network_even_to_a_new_address(olive, monkeypatch):
    event = Tournament().event
    before = event.version
    assert join_link(event).startswith(f"http://{CABLE}:8000/")
    assert "no longer has" in olive.post("/laptop/phones/", {"address": "203.0.113.1"}, follow=True).text
    olive.post("/laptop/phones/", {"address": WIFI})
    event.refresh_from_db()
    assert (join_link(event).startswith(f"http://{WIFI}:8000/"), event.version > before) == (True, True)

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(Ethernet=CABLE, WiFi="192.0.2.8"))
    assert join_link(event).startswith("http://192.0.2.8:8000/")
    assert "not connected" not in olive.get("/laptop/phones/").text
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(Ethernet=CABLE))
    assert join_link(event).startswith(f"http://{CABLE}:8000/")
    assert f"You chose {WIFI} (WiFi), which is not connected" in olive.get("/laptop/phones/").text
    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    assert "this laptop is on no network" in olive.get("/laptop/phones/").text


def test_only_another_device_opening_this_code_at_this_address_turns_it_green(olive):
    token, other = (olive.get("/laptop/phones/").context["token"] for _ in range(2))

    def is_green_after(token_opened, host, address):
        browser(f"{host}:8000", REMOTE_ADDR=address).get(f"/reach/{token_opened}/")
        return olive.get(f"/laptop/phones/{token}/").json()["is_reached"]

    assert not is_green_after(token, CABLE, CABLE)
    assert not is_green_after(token, CABLE, "127.0.0.1")
    assert not is_green_after(token, WIFI, "192.0.2.99")
    assert not is_green_after(other, CABLE, "198.51.100.99")
    assert is_green_after(token, CABLE, "198.51.100.99")
    assert browser().get(f"/reach/{token[:8]}{other[8:]}/").status_code == 404


def test_a_stop_from_before_the_last_start_stops_nothing(olive, monkeypatch):
    monkeypatch.setenv("MUSTERHALL_RUN", "today")
    olive.post("/laptop/stop/", {"run": "yesterday"})
    assert not handover.is_asked_to_stop()
    olive.post("/laptop/stop/", {"run": "today"})
    assert handover.is_asked_to_stop()


def test_the_folder_is_shown_and_a_failure_to_open_it_is_said(olive, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("click.launch", lambda folder: opened.append(folder) or 1)
    page = olive.post("/laptop/", follow=True).text
    assert (opened, f">{tmp_path}<" in page, "could not be opened" in page) == (
        [str(tmp_path)],
        True,
        True,
    )


def test_only_a_listed_file_can_be_chosen(olive, tmp_path):
    shutil.copy(__file__, tmp_path / "secret-key")
    for name in ("secret-key", "../x.zip", str(tmp_path / "secret-key")):
        assert "Choose a backup file" in olive.post("/laptop/restore/", {"stored": name}, follow=True).text


def test_a_restore_that_was_cut_off_is_not_begun_again_and_the_next_start_says_so(olive):
    handover.backup_to_restore().touch()
    handover.report(handover.Outcome("begun"))
    handover.clear()
    assert not handover.backup_to_restore().exists()
    assert "A restore was cut off" in olive.get(opening_path(), follow=True).text
    handover.clear()
    assert "cut off" not in olive.get("/laptop/backups/").text


def test_data_that_could_not_be_put_back_is_not_said_to_be_as_it_was(olive, monkeypatch, tmp_path):
    full = Refusal("The disk is full.")
    monkeypatch.setattr(restoring, "restore_backup", Mock(side_effect=[tmp_path / "kept.zip", full]))
    monkeypatch.setattr(restoring, "migrate", Mock(side_effect=full))
    monkeypatch.setattr(restoring, "connection", Mock())
    restoring.restore_handed_over(is_alone=True)
    assert "A restore was cut off" in olive.get("/laptop/backups/").text
