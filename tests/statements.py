"""A pytest plugin that picks the tests which are worth repeating on another database.

One run notes what each test had the product send. The next keeps only enough tests to send it all again:
each statement, from each line of source that sent it, with each kind of value that databases treat
differently, and with each error that it raised. A test with no note is kept.
"""

import inspect
import json
import os
import re
from bisect import bisect
from functools import cache
from pathlib import Path
from zlib import crc32

import pytest
from django.db import DatabaseError, connection

PRODUCT = ("exchange.", "hall.", "musterhall.", "pairing.", "rosters.", "tableside.", "tournament.")


def pytest_addoption(parser):
    parser.addoption("--note-sql", metavar="FOLDER", help="note the SQL that each test sends")
    parser.addoption("--cover-sql", metavar="FOLDER", help="run enough tests to send it all again")


@pytest.fixture(autouse=True)
def _sql_is_noted(request):
    if not (folder := request.config.getoption("--note-sql")):
        yield
        return
    sent = set()
    with connection.execute_wrapper(noting_in(sent)):
        yield
    Path(folder).mkdir(exist_ok=True)
    with Path(folder, f"{os.getpid()}.jsonl").open("a") as notes:
        print(json.dumps([request.node.nodeid, list(sent)]), file=notes)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """After every other choice, so that nothing is left to a test that will not run."""
    yield
    if folder := config.getoption("--cover-sql"):
        lines = (line for file in Path(folder).iterdir() for line in file.read_text().splitlines())
        notes = dict(map(json.loads, lines))
        sent = {item.nodeid: set(notes[item.nodeid]) for item in items if item.nodeid in notes}
        spared = sent.keys() - enough(sent)
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in spared])
        items[:] = [item for item in items if item.nodeid not in spared]


def enough(sent):
    """Tests that between them send everything. Those with the rarest statements are taken first."""
    senders, chosen, covered = {}, set(), set()
    for test, statements in sent.items():
        for statement in statements:
            senders.setdefault(statement, []).append(test)
    for statement in sorted(senders, key=lambda statement: (len(senders[statement]), statement)):
        if statement not in covered:
            chosen.add(test := max(senders[statement], key=lambda test: len(sent[test] - covered)))
            covered |= sent[test]
    return chosen


def noting_in(sent):
    def note(execute, sql, values, many, context):
        if line := _sending_line():
            statement = f"{line} {_shape(sql)}"
            sent.update(f"{statement} {kind}" for kind in {"", *map(_kind, values or ())})
        try:
            return execute(sql, values, many, context)
        except (DatabaseError, OverflowError) as error:
            sent.add(f"{line} {type(error).__name__}")
            raise

    return note


def _sending_line():
    frame = inspect.currentframe()
    while frame := frame.f_back:
        if (module := frame.f_globals.get("__name__") or "").startswith(PRODUCT):
            return f"{module}:{frame.f_lineno}"
    return None


@cache
def _shape(sql):
    """The same however many values it lists, and whatever a savepoint is called."""
    return crc32(" ".join(dict.fromkeys(re.findall(r"\b[A-Za-z_]+\b|[<>=|*/+-]+", sql))).encode())


def _kind(value):
    """PostgreSQL refuses what is too long, too large or holds a NUL. It folds and sorts accents otherwise."""
    if isinstance(value, str):
        return f"text {max(len(value), 63).bit_length()} {value.isascii()} {chr(0) in value}"
    if isinstance(value, int):
        return f"whole {bisect([16, 32, 64], value.bit_length())} {value < 0}"
    return type(value).__name__
