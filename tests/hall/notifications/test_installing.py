"""The manifest, and the pass that signs in an app that starts with no cookies."""

import io
import time

import pytest
from PIL import Image

from tests.support.cast import Tournament
from tournament.services.private_links import replace_link

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"


@pytest.fixture
def hall(db, settings):
    settings.IS_HTTPS = True
    return Tournament(["Ann", "Bo"])


def manifest(hall, who, device=IPHONE):
    return hall.browser(who).get(hall.url("app.webmanifest"), headers={"User-Agent": device})


def test_the_icons_are_of_the_sizes_that_the_manifest_says(hall):
    icons = manifest(hall, None).json()["icons"]
    pictures = [Image.open(io.BytesIO(hall.browser().get(icon["src"]).getvalue())) for icon in icons]
    assert [f"{each.width}x{each.height}" for each in pictures] == [icon["sizes"] for icon in icons]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}


def test_only_a_players_iphone_gets_a_pass_and_it_is_not_their_key(hall):
    answer = manifest(hall, hall["Ann"])
    assert ("?pass=" in answer.text, hall["Ann"].key in answer.text) == (True, False)
    assert answer["Cache-Control"] == "no-store"
    for other in (manifest(hall, hall["Ann"], ANDROID), manifest(hall, None)):
        assert other.json()["start_url"] == "/e/open/app/"


def test_a_pass_signs_in_one_app(hall):
    start, app, another = manifest(hall, hall["Ann"]).json()["start_url"], hall.browser(), hall.browser()
    assert "Continue as Ann" in app.get(start).text
    assert app.get(hall.url("me/")).status_code == 403
    assert app.post(start).url == "/e/open/me/notifications/"
    assert "Ann" in app.get(start, follow=True).text
    assert another.get(start).url == another.post(start).url == "/e/open/return/"
    assert another.get(hall.url("me/")).status_code == 403


@pytest.mark.parametrize("fault", ["late", "link replaced", "another's id", "another event", "nonsense"])
def test_a_pass_that_is_no_good_leads_to_the_return_code(hall, fault, monkeypatch):
    start, now = manifest(hall, hall["Ann"]).json()["start_url"], time.time()
    if fault == "late":
        monkeypatch.setattr(time, "time", lambda: now + 3601)
    elif fault == "link replaced":
        replace_link(hall["Ann"], by=hall.organiser)
    elif fault == "another's id":
        start = start.replace(hall["Ann"].pk.hex, hall["Bo"].pk.hex)
    elif fault == "another event":
        start = start.replace("/open/", f"/{Tournament(slug='other').event.slug}/")
    else:
        start = hall.url("app/?pass=%00é.x")
    answer = hall.browser().post(start)
    assert (answer.url.endswith("/return/"), list(answer.cookies)) == (True, [])
