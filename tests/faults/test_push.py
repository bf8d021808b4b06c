"""A real worker sends Web Push, and a push service that hangs holds up no draw."""

import re
import ssl

import httpx
import pytest

from tests.support.https import https_proxy
from tests.support.processes import wait_until
from tests.support.push import Phone, PushService, send_only_to, write_certificate
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.service


def test_the_only_worker_draws_while_a_push_service_hangs_and_then_sends_the_table(hosted, tmp_path):
    certificate = write_certificate(tmp_path / "loopback.pem")
    with PushService(certificate) as service, https_proxy(certificate, hosted.port) as port:
        site = hosted.environment["MUSTERHALL_PUBLIC_URL"] = f"https://127.0.0.1:{port}"
        send_only_to(service, hosted, certificate)
        event = RemoteEvent(hosted.url, hosted.organiser_token())
        event.http.headers["X-Forwarded-Proto"] = "https"
        hosted.start("worker", "--concurrency", "1")
        hosted.start("sweeper")
        hosted.serve()
        ann, _bo = map(event.create().add, ("Ann", "Bo"))

        phone, service.status = Phone(service), None
        with httpx.Client(verify=ssl.create_default_context(cafile=certificate), trust_env=False) as browser:
            browser.get(ann["link"])
            page = f"{site}/e/open/me/notifications/"
            token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
            sent = browser.post(page, data=phone.form, headers={"Origin": site, "X-CSRFToken": token})
        assert sent.status_code == 302
        wait_until(lambda: service.connections, "the first message to hang")
        event.pair()
        service.status = 201
        wait_until(lambda: len(service.taken.get(phone.path, ())) == 2, "both messages")

    assert phone.titles() == ["Notifications are on", "Table 1: you play Bo"]
    assert phone.path not in hosted.output("worker")
