"""The manual's one-container site, with no container: the image's command on SQLite, behind our Caddyfile."""

import io
import json
import re
import subprocess
import sys
from itertools import islice
from zipfile import ZipFile

import httpx
import pytest

from tests.support.caddy import Caddy
from tests.support.mail import text_of
from tests.support.processes import PASSWORD, ROOT, stop
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.service


def test_a_club_on_sqlite_is_served_through_caddy(laptop, mail_server):
    _program, *command = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1])
    with Caddy(laptop.folder, laptop.port) as caddy:
        laptop.environment["MUSTERHALL_PUBLIC_URL"] = caddy.url
        event = RemoteEvent(caddy.url, laptop.organiser_token())
        event.http = caddy.client(path="/api/v1/")
        server = laptop.serve(*command)

        event.create("swiss")
        ann, _bo = event.add("Ann"), event.add("Bo")
        send_form(caddy.client(), "/password/", email="olive@example.org")
        assert f"{caddy.url}/password/" in text_of(mail_server.wait_for("olive@example.org"))
        assert len(event.pair()[0]["games"]) == 1

        django_knows_that_it_is_https(caddy)
        django_knows_each_visitors_address(caddy)
        news_passes_at_once(event)
        the_largest_upload_passes(event)
        the_laptops_pages_are_off(laptop, caddy)

        stop(server)  # Caddy logs a request only when it fails
        failures = caddy.log().count('"status":502')
        assert caddy.client().get(ann["link"], headers={"Referer": ann["link"]}).status_code == 502
    assert caddy.log().count('"status":502') == failures + 1
    assert ann["link"].split("/")[-2] not in caddy.log()


def send_form(visitor, path, headers=(), **fields):
    if "csrftoken" not in visitor.cookies:
        visitor.get(path)
    fields["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
    return visitor.post(path, data=fields, headers={"Origin": str(visitor.base_url), **dict(headers)})


def django_knows_that_it_is_https(caddy):
    plain = httpx.get(f"http://127.0.0.1:{caddy.plain_port}/", headers={"Host": "localhost"}, trust_env=False)
    assert plain.headers["Location"].startswith("https://localhost")
    signed_in = send_form(caddy.client(), "/sign-in/", username="olive@example.org", password=PASSWORD)
    assert (signed_in.status_code, signed_in.headers["Location"]) == (302, "/")
    assert "max-age" in signed_in.headers["Strict-Transport-Security"]
    assert {cookie.name: cookie.secure for cookie in signed_in.cookies.jar}["sessionid"]


def django_knows_each_visitors_address(caddy):
    """One visitor's limit is not another's, whoever they claim to be."""

    def ask(visitor, claim):
        return send_form(visitor, "/password/", {"X-Forwarded-For": claim}, email="x@example.org").status_code

    one, other = caddy.client("127.0.0.2"), caddy.client("127.0.0.3")
    assert [ask(one, f"127.0.1.{number}") for number in range(31)] == [302] * 30 + [429]
    assert ask(other, "127.0.0.2") == 302


def news_passes_at_once(event):
    """The stream never ends, so a proxy that buffered it would pass nothing."""
    with event.http.stream("GET", "events/open/stream/", headers={"Accept-Encoding": "gzip, zstd"}) as stream:
        assert (stream.status_code, stream.headers.get("Content-Encoding")) == (200, None)
        lines = islice(stream.iter_lines(), 20)
        news = (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))
        before = next(news)["version"]
        event.add("Cy")
        assert next(news)["version"] > before


def the_largest_upload_passes(event):
    """A zip is read from its end, so the import works only if all of it arrived."""
    padded = io.BytesIO(event.request("GET", "archive/").content)
    with ZipFile(padded, "a") as container:
        container.writestr("padding", bytes(64 * 2**20 - 1000 - len(padded.getvalue())))
    archive = padded.getvalue()
    event.post("/archives/", 201, data={"slug": "copy"}, files={"file": ("open.zip", archive)})
    assert len(event.list("/events/copy/entries/")) == 3


def the_laptops_pages_are_off(laptop, caddy):
    """Even with the link that would open them on a laptop with this data folder."""
    script = "from hall.laptop.guard import opening_path; print(opening_path())"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    link = subprocess.check_output(command, cwd=ROOT, env=laptop.environment, text=True).strip()
    assert [caddy.client().get(path).status_code for path in (link, "/laptop/password/")] == [403, 403]
    assert "/laptop/" not in laptop.output()
