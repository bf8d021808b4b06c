import pytest
from django.core.cache import caches

from musterhall.celery import app  # noqa: F401  (the app that tasks bind to)

pytest.register_assert_rewrite("tests.events.whole_event", "tests.faults.hall", "tests.support")
pytest_plugins = ["tests.support.fixtures"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a browser or service test that cannot run")
    parser.addoption("--screenshots", metavar="FOLDER", help="save each page that the browser tests look at")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow ones first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "events", "faults"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    needs_more = item.get_closest_marker("browser") or item.get_closest_marker("service")
    if report.skipped and needs_more and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"This test may not be skipped: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _nothing_remembered():
    for cache in caches.all():
        cache.clear()
