import re

import pytest

from hall.notifications import push_services
from tests.support.push import PushService, write_certificate


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    path = write_certificate(tmp_path / "stand-in.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    return path


@pytest.fixture
def service(certificate, settings, monkeypatch, db):
    """A site on HTTPS, which knows no push service but this stand-in."""
    settings.IS_HTTPS = settings.SENDS_PUSH = True
    with PushService(certificate) as stand_in:
        monkeypatch.setattr(push_services, "HOSTS", [re.escape(stand_in.host)])
        yield stand_in


@pytest.fixture
def stranger(certificate, service):
    """A server that the site could reach and would trust, but that is not among its push services."""
    with PushService(certificate) as stand_in:
        yield stand_in
