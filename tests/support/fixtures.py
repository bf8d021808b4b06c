from contextlib import closing
from functools import partial

import pytest

from tests.support.kept import Kept
from tests.support.mail import MailServer
from tests.support.people import browsers, people_in
from tests.support.processes import Installation
from tests.support.ready_made import Laptop, ready_made
from tests.support.services import Postgres, Redis

KEPT = pytest.StashKey[Kept]()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Django refuses to use a database in a thread where Playwright is running."""
    if KEPT in item.config.stash and "people" not in item.fixturenames:
        item.config.stash[KEPT].close()
        del item.config.stash[KEPT]


@pytest.fixture
def laptop(request, tmp_path, tmp_path_factory):
    """An installation on SQLite, not yet serving. With ``people``, it is the one that the last test had."""
    find, stash = partial(ready_made, tmp_path_factory), request.config.stash
    if "people" not in request.fixturenames:
        with closing(Laptop(tmp_path, find)) as installation:
            yield installation
        return
    if KEPT not in stash:
        stash[KEPT] = Kept(tmp_path_factory.mktemp("kept"), find)
        request.session.addfinalizer(stash[KEPT].close)
    stash[KEPT].laptop.begin_a_test()
    yield stash[KEPT].laptop


@pytest.fixture
def mail_server(laptop):
    """A real SMTP server. Ask for it before ``people``, so that the laptop starts with its address."""
    with MailServer() as server:
        laptop.environment["EMAIL_URL"] = server.url
        yield server


@pytest.fixture
def smtp(settings):
    """A real SMTP server, for this process. ``deliver()`` sends it what is due."""
    with MailServer() as server:
        settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def hosted(tmp_path, postgres, redis):
    """An installation on its own PostgreSQL and Redis, with no process of its own running yet."""
    with closing(Installation(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url)) as installation:
        yield installation


@pytest.fixture
def people(laptop, request):
    """Browsers for a laptop that is serving, and has an organiser."""
    browser = request.config.stash[KEPT].browser
    laptop.start_with_an_organiser()
    with people_in(browser, laptop, "serve", request.config.getoption("--screenshots")) as crowd:
        yield crowd


@pytest.fixture
def newcomers(laptop, request):
    """Browsers for a laptop on its very first start."""
    with browsers(laptop, "serve", request.config.getoption("--screenshots")) as crowd:
        yield crowd


@pytest.fixture
def visitors(laptop, request):
    """Browsers for a laptop that is running the Kill Team demo, whose pods reach the most pages."""
    with browsers(laptop, "demo", request.config.getoption("--screenshots"), "--kill-team") as crowd:
        yield crowd
