"""A phone on HTTPS: installing, Web Push up to the notification, and the chime.

Chromium's own subscription would go to Google, so the page is handed one at the stand-in, and what arrives
there is decrypted and given to the real service worker.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.support.https import https_proxy
from tests.support.people import chromium, follow, people_in, press
from tests.support.processes import wait_until
from tests.support.push import Phone, PushService, send_only_to, write_certificate
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.browser

STAND_INS = """(form) => {
  const bytes = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" });
  const held = () => localStorage.serverKey ? {
    endpoint: form.endpoint,
    options: { applicationServerKey: bytes(localStorage.serverKey) },
    toJSON: () => ({ endpoint: form.endpoint, keys: { p256dh: form.public_key, auth: form.secret } }),
    unsubscribe: async () => delete localStorage.serverKey,
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async (it) => (localStorage.serverKey = it.applicationServerKey, held());
  // The headless shell has no notifications to allow.
  Notification.requestPermission = async () => "granted";
  Object.defineProperty(Notification, "permission", { value: "default" });
  const count = (what) => (sessionStorage[what] = Number(sessionStorage[what] ?? 0) + 1);
  navigator.vibrate = () => count("buzzes");
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { count("tones"); start.call(this, at); };
}"""
SHOW_WHAT_IS_PUSHED = """(data) => new Promise((shown) => {
  registration.showNotification = async (title, options) => shown([title, options.body, options.data]);
  dispatchEvent(new PushEvent("push", { data }));
})"""


@pytest.fixture
def site(laptop, tmp_path, request):
    screenshots = request.config.getoption("--screenshots")
    laptop.start_with_an_organiser()
    certificate = write_certificate(tmp_path / "loopback.pem")
    with PushService(certificate) as service, https_proxy(certificate, laptop.port) as port:
        send_only_to(service, laptop, certificate)
        with (
            chromium() as browser,
            people_in(browser, laptop, "serve", screenshots, https_port=port) as people,
        ):
            event = RemoteEvent(laptop.url, laptop.organiser_token())
            event.http.headers["X-Forwarded-Proto"] = "https"
            yield people, event.create(), service


def test_an_installed_app_is_told_its_table_locked_or_open(site):
    people, event, service = site
    ann, _bo = map(event.add, ("Ann Okafor", "Bo Novak"))
    safari = people.phone()
    safari.add_init_script("delete window.PushManager; navigator.standalone = false")
    tools = safari.context.new_cdp_session(safari)
    tools.send("Emulation.setUserAgentOverride", {"userAgent": "iPhone"})
    safari.goto(ann["link"])
    follow(safari, "Notifications")
    expect(safari.get_by_text("Add to Home Screen")).to_be_visible()
    people.look(safari, "notifications-iphone", only_on_a_phone=True)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []

    phone, app = Phone(service), people.phone()  # with no cookies
    app.add_init_script(f"({STAND_INS})({json.dumps(phone.form)})")
    app.goto(json.loads(manifest["data"])["start_url"])
    people.look(app, "app-start", only_on_a_phone=True)
    press(app, "Continue as")
    expect(app.get_by_text("Off for this phone")).to_be_visible()
    expect(app.get_by_text("Turn them off")).to_be_hidden()
    people.look(app, "notifications-off", only_on_a_phone=True)
    press(app, "Turn notifications on")
    expect(app.get_by_text("On for this phone")).to_be_visible()
    assert wait_until(phone.titles, "the first message") == ["Notifications are on"]
    assert service.server_keys == {app.evaluate("localStorage.serverKey")}
    for choice in ("Chime", "Vibrate", "Keep the screen on"):
        app.get_by_label(choice).check()
    people.look(app, "notifications-on", only_on_a_phone=True)

    def rings(times):
        app.wait_for_function(
            f"() => sessionStorage.buzzes == {times} && sessionStorage.tones == {3 * times}"
        )

    follow(app, "Back to Now")
    app.get_by_role("heading", level=1).click()
    event.pair()
    expect(app.get_by_role("heading", name="Round 1")).to_be_visible()
    rings(1)
    (message,) = wait_until(phone.read, "the table")
    (worker,) = app.context.service_workers
    shown = worker.evaluate(SHOW_WHAT_IS_PUSHED, json.dumps(message))
    assert shown == ["Table 1: you play Bo Novak", "Round 1\nWinter Open", "/e/open/me/"]
    event.post("announcements/", 201, json={"text": "Lunch is at one."})
    expect(app.get_by_text("Lunch is at one.")).to_be_visible()
    rings(2)
    people.look(app, "now-notifications", only_on_a_phone=True)

    follow(app, "Notifications")
    press(app, "Turn them off")
    expect(app.get_by_text("Off for this phone")).to_be_visible()
    rings(2)
