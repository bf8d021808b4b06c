from contextlib import closing

import pytest

from tests.support.people import browsers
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
    with browsers(laptop, "serve", request.config.getoption("--screenshots")) as crowd:
        yield crowd


@pytest.fixture
def visitors(laptop, request):
    """Browsers for a laptop that is running the demo."""
    with browsers(laptop, "demo", request.config.getoption("--screenshots")) as crowd:
        yield crowd
