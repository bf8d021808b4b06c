import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.people import HOST, People
from tests.support.processes import Installation
from tests.support.services import Postgres, Redis


@pytest.fixture
def laptop(tmp_path):
    """An installation on SQLite, not yet serving."""
    with closing(Installation(tmp_path)) as installation:
        yield installation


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
    """Browsers for a laptop that is serving."""
    with _browsers(laptop, "serve", request) as crowd:
        yield crowd


@pytest.fixture
def visitors(laptop, request):
    """Browsers for a laptop that is running the demo."""
    with _browsers(laptop, "demo", request) as crowd:
        yield crowd


@contextmanager
def _browsers(laptop, command, request):
    """They use a host name, since loopback would count as secure and hide what plain HTTP lacks."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("Chromium is not installed")
    laptop.environment["MUSTERHALL_PUBLIC_URL"] = f"http://{HOST}:{laptop.port}"
    laptop.serve(command)
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=program, args=[rules, "--no-proxy-server"])
        crowd = People(browser, laptop, request.config.getoption("--screenshots"))
        yield crowd
        browser.close()
    assert crowd.faults == []
    assert "Traceback" not in laptop.output(command)
