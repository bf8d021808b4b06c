"""People with browsers."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.accessibility import violations
from tests.support.processes import PASSWORD
from tests.support.remote import RemoteEvent

HOST = "hall.test"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 850}
SCREENS = (("laptop", LAPTOP, "light"), ("phone", PHONE, "dark"))


class People:
    def __init__(self, browser, installation, screenshots):
        self._browser, self._installation, self._screenshots = browser, installation, screenshots
        self.url = f"http://{HOST}:{installation.port}"
        self.faults = []

    def _page(self, link, **options):
        page = self._browser.new_context(base_url=self.url, timezone_id="Europe/London", **options).new_page()
        page.set_default_timeout(20_000)
        page.on("dialog", lambda question: question.accept())
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on(
            "request", lambda sent: sent.url.startswith((self.url, "data:")) or self.faults.append(sent.url)
        )
        if link:
            page.goto(link)
        return page

    def phone(self, link=None):
        return self._page(link, viewport=PHONE, has_touch=True)

    def laptop(self, link=None):
        return self._page(link, viewport=LAPTOP)

    def organiser_of(self, pack="kill-team-2019", **more):
        """A new event made through the API, and its organiser's browser in the control room."""
        event = RemoteEvent(self._installation.url, self._installation.organiser_token()).create(pack, **more)
        page = self.laptop()
        page.goto("/e/open/staff/")
        page.get_by_label("E-mail address").fill("olive@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        return event, page

    def look(self, page, name, *, only_on_a_phone=False):
        """Holds the page to axe-core and to the width of the screen: light on a laptop, dark on a phone."""
        own = page.viewport_size
        page.wait_for_load_state()
        for device, size, scheme in SCREENS[-1:] if only_on_a_phone and not self._screenshots else SCREENS:
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.locator(f"html[data-bs-theme={scheme}], html:not([data-bs-theme])").wait_for()
            if self._screenshots:
                page.screenshot(path=Path(self._screenshots) / f"{name}-{device}.png", full_page=True)
            if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                self.faults.append(f"{name} is wider than a {device}")
            self.faults += [f"{name} on a {device}: {violation}" for violation in violations(page)]
        page.set_viewport_size(own)
        page.emulate_media(color_scheme="light")


@contextmanager
def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("Chromium is not installed")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        flags = [rules, "--no-proxy-server", "--disable-gpu", "--ignore-certificate-errors"]  # a test's own
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@contextmanager
def browsers(laptop, command, screenshots=None, *options):
    with chromium() as browser, people_in(browser, laptop, command, screenshots, *options) as crowd:
        yield crowd


@contextmanager
def people_in(browser, laptop, command, screenshots, *options, https_port=None):
    """They use a host name, since loopback would count as secure and hide what plain HTTP lacks."""
    site = f"https://{HOST}:{https_port}" if https_port else f"http://{HOST}:{laptop.port}"
    laptop.environment["MUSTERHALL_PUBLIC_URL"] = site
    laptop.serve(command, *options)
    crowd = People(browser, laptop, screenshots)
    crowd.url = site
    yield crowd
    for context in browser.contexts:
        context.close()
    assert crowd.faults == []
    assert "Traceback" not in laptop.output(command)


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).click()


def follow(page, name, **options):
    page.get_by_role("link", name=name, **options).click()
