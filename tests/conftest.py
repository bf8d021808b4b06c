import gc
import re
import sys

import pytest
from django.core.cache import caches
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered

from musterhall.celery import app  # noqa: F401  (the app that tasks bind to)

pytest.register_assert_rewrite("tests.events.whole_event", "tests.faults.hall", "tests.support")
pytest_plugins = ["tests.support.fixtures", "tests.hall.query_free_templates", "tests.statements"]
# Web Push is for hosted sites, so its libraries are installed only on Linux.
collect_ignore_glob = [] if sys.platform == "linux" else ["*notifications*", "*test_push.py"]

STARTS_PROCESSES = {"laptop", "postgres", "redis"}  # fixtures
SLOWEST = "test_staff_forms.py"
UNCALLED = re.compile(r"(&lt;|<)(bound method|built-in method|function|generator) |functools\.(partial|_lru)")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a browser or service test that cannot run")
    parser.addoption("--quick", action="store_true", help="leave out browsers, servers and the slow tests")
    parser.addoption("--screenshots", metavar="FOLDER", help="save each page that the browser tests look at")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """The slow ones run first, so that no worker is left with one at the end. The slowest lead them.

    Those that share a server stand together.
    """
    items.sort(key=lambda item: (item.path.name != SLOWEST, not is_slow(item), "people" in item.fixturenames))
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    is_marked = any(item.get_closest_marker(name) for name in ("browser", "service", "slow"))
    return is_marked or not STARTS_PROCESSES.isdisjoint(item.fixturenames)


def pytest_collection_finish():
    """Or the collector would keep walking Django and every test."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture(autouse=True)
def _responses_keep_their_context(monkeypatch):
    """Django's test client learns of it from a signal that only Django's own templates send."""
    render = Template.render

    def render_and_tell(self, context=None, request=None):
        template_rendered.send(sender=self, template=self, context=context or {})
        drawn = render(self, context, request)
        assert not UNCALLED.search(drawn), "a call lacks its brackets"
        return drawn

    monkeypatch.setattr(Template, "render", render_and_tell)
