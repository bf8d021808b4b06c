"""A new organiser at the laptop, who follows links and opens no terminal."""

import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.at_the_laptop import scan, serve_on_wifi
from tests.support.laptop_on_wifi import WIFI
from tests.support.people import People, follow, press
from tests.support.processes import PASSWORD

pytestmark = pytest.mark.browser


@pytest.fixture
def crowd(laptop, request):
    names = ("chromium-headless-shell", "chromium")
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("Chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(
            executable_path=program, args=[rules, "--no-proxy-server", "--disable-gpu"]
        )
        people = People(browser, laptop, request.config.getoption("--screenshots"))
        people.url = f"http://localhost:{laptop.port}"
        yield people
    assert (people.faults, "Traceback" in laptop.output()) == ([], False)


@contextmanager
def another_site(html):
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def other_sites_are_refused(olive, url, port):
    """Their form is given the real token, as another port of localhost could arrange through the cookie."""
    olive.goto("/laptop/stop/")
    form = olive.locator("main form").inner_html()
    html = f'<iframe src="{url}/laptop/stop/"></iframe><form method="post" action="{url}/laptop/stop/">{form}'
    page = olive.context.new_page()
    with another_site(html) as other_port:
        for host in ("elsewhere.test", "localhost"):
            page.goto(f"http://{host}:{other_port}/")
            assert page.frames[1].get_by_role("button").count() == 0
            read = "url => fetch(url, {credentials: 'include'}).then(() => 'read', () => 'refused')"
            assert page.evaluate(read, f"{url}/laptop/") == "refused"
            with page.expect_response(f"{url}/laptop/stop/") as answer:
                press(page, "Stop Musterhall")
            assert answer.value.status == 403
            page.wait_for_url(f"{url}/laptop/stop/")
    assert page.goto(f"http://rebound.test:{port}/laptop/").status == 400
    page.close()


def make_event(olive, name):
    olive.get_by_label("Event name").fill(name)
    olive.get_by_label("Kill Team 2019").check()
    press(olive, "Create the event")


def test_from_the_first_account_to_stopping(laptop, crowd):
    laptop.start_with_an_organiser()  # and remove her, which is quicker than migrating
    with closing(sqlite3.connect(laptop.folder / "data/musterhall.sqlite3")) as database:
        database.executescript("DELETE FROM tournament_apitoken; DELETE FROM tournament_user")
    server, link = serve_on_wifi(laptop, processes=1)
    stranger = crowd.laptop("/")
    follow(stranger, "Make the organiser's account")
    crowd.look(stranger, "laptop-refused")

    olive = crowd.laptop(link)
    crowd.look(olive, "laptop-first-account")
    olive.get_by_label("Your name").fill("Olive")
    olive.get_by_label("E-mail address").fill("olive@example.org")
    olive.get_by_label("Password").fill("soon to be forgotten")
    press(olive, "Make my account")
    make_event(olive, "Winter Open")
    crowd.look(olive, "laptop-control-room")

    follow(olive, "Can phones reach me?")
    olive.get_by_label(WIFI).check()
    press(olive, "Use this address")
    expect(olive.locator("#test-link")).to_contain_text(WIFI)
    expect(olive.get_by_text("Waiting for a phone")).to_be_visible()
    crowd.look(olive, "laptop-phones")
    test_link = olive.locator("#test-link").inner_text()
    scan(laptop, test_link)
    expect(olive.get_by_text("Yes: a phone has reached this laptop")).to_be_visible()
    crowd.look(olive, "laptop-phones-green")
    stranger.goto(test_link.replace(WIFI, "localhost"))
    crowd.look(stranger, "laptop-reached")

    press(olive, "Sign out")
    follow(olive, "Staff sign-in")
    crowd.look(olive, "laptop-sign-in")
    follow(olive, "Forgotten your password?")
    crowd.look(olive, "laptop-password")
    olive.get_by_label("New password").fill(PASSWORD)
    press(olive, "Set the password")

    follow(olive, "This laptop")
    crowd.look(olive, "laptop")
    follow(olive, "Backups")
    with olive.expect_download() as download:
        press(olive, "Download a backup")
    follow(olive, "See the events")
    follow(olive, "New event")
    make_event(olive, "A mistake")
    follow(olive, "This laptop")
    follow(olive, "Backups")
    olive.get_by_label("Backup file").set_input_files(download.value.path())
    press(olive, "See what it would replace")
    expect(olive.get_by_role("row", name="A mistake")).to_contain_text("Gone")
    crowd.look(olive, "laptop-restore")
    press(olive, "Replace everything")
    expect(olive.get_by_text("The backup was restored")).to_be_visible()
    crowd.look(olive, "laptop-backups")
    olive.get_by_role("link", name="See the events").first.click()
    expect(olive.get_by_text("Winter Open")).to_be_visible()
    expect(olive.get_by_text("A mistake")).to_have_count(0)

    other_sites_are_refused(olive, crowd.url, laptop.port)
    crowd.look(olive, "laptop-stop")
    assert server.poll() is None
    press(olive, "Stop Musterhall")
    expect(olive.get_by_text("Musterhall has stopped")).to_be_visible()
    crowd.look(olive, "laptop-stopped")
    assert server.wait(60) == 0
