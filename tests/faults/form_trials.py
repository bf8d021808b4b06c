"""Kills and races every staff form, on a real database. test_staff_forms.py runs it, and reads its report.

A request that is killed or raced is made in a forked process, which shares no memory with its rival.
To try some forms alone:

    DJANGO_SETTINGS_MODULE=tests.settings python -m tests.faults.form_trials races "clock add"
"""

import gc
import io
import json
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from threading import BrokenBarrierError

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.cache import caches  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, connections  # noqa: E402

from exchange.archives.writing import write_archive  # noqa: E402
from tests.faults.scenes import SCENES, two_organisers  # noqa: E402
from tests.faults.staff_forms import STAFF_ROUTES, Finder  # noqa: E402
from tests.faults.stored_state import Baseline  # noqa: E402

FORK = multiprocessing.get_context("fork")
MOST_COMMITS = 10


def in_processes(*works):
    """Their exit codes."""

    def on_its_own_connection(work):
        _inherited = connections["default"]  # kept open, since the parent still uses it
        del connections["default"]
        work()

    if connection.vendor == "sqlite":  # whose locks do not survive a fork
        connection.close()
    processes = [FORK.Process(target=on_its_own_connection, args=[work]) for work in works]
    for process in processes:
        process.start()
    for process in processes:
        process.join(60)
        process.kill()
    return [process.exitcode for process in processes]


def around_commits(interrupt):
    """Calls ``interrupt`` just before and just after each commit, and each write that commits by itself."""

    def interrupted(act, *arguments):
        interrupt()
        result = act(*arguments)
        interrupt()
        return result

    def statement(execute, sql, *rest):
        stands_alone = not connection.in_atomic_block and sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return interrupted(execute, sql, *rest) if stands_alone else execute(sql, *rest)

    commit = connection.commit
    connection.commit = lambda: interrupted(commit)
    connection.execute_wrappers.append(statement)


def keep_in_step(meeting):
    """Waits for the rival before and after each transaction, so that it gets into every gap between them."""
    set_autocommit = connection.set_autocommit

    def wait():
        with suppress(BrokenBarrierError):  # the rival has finished
            meeting.wait(10)

    def in_step(autocommit, **options):
        if not autocommit:
            wait()
        set_autocommit(autocommit, **options)
        if autocommit:
            wait()

    connection.ensure_connection()
    connection.set_autocommit = in_step


def sending(form, who=0, *, first=lambda: None):
    def work():
        first()
        assert form.send(who).status_code < 500

    return work


def send_here(form, who=0):
    """As a new process would, since forking is most of a trial's time."""
    sending(form, who)()
    for cache in caches.all():
        cache.clear()


def changes_after(baseline, form, *people):
    """When each sends it in turn."""
    baseline.restore()
    for who in people:
        send_here(form, who)
    return baseline.changes()


def kills(baseline, form, clean):
    """Killed at each commit, it has done all or nothing. Sent again, it has done it once."""
    for moment in range(2 * MOST_COMMITS):
        moments = iter(range(moment, -1, -1))

        def die_in_time(moments=moments):
            if next(moments) == 0:
                os.kill(os.getpid(), signal.SIGKILL)

        baseline.restore()
        if in_processes(sending(form, first=lambda die=die_in_time: around_commits(die))) == [0]:
            return
        yield f"killed at moment {moment}", baseline.changes(), [[], clean]
        send_here(form)
        yield f"sent again after moment {moment}", baseline.changes(), [clean]


def races(baseline, form, clean):
    """Sent twice at once, it counts once. Sent by two people at once, it is as if one had come first."""

    def together(*people):
        meeting = FORK.Barrier(2)

        def race(who):
            try:
                sending(form, who, first=lambda: keep_in_step(meeting))()
            finally:
                meeting.abort()

        baseline.restore()
        assert not any(in_processes(*(partial(race, who) for who in people))), "a request failed"
        return baseline.changes()

    yield "sent twice at once", together(0, 0), [clean]
    raced, in_turn = together(0, 1), []
    for order in ((0, 1), (1, 0)):
        if raced not in in_turn:
            in_turn.append(changes_after(baseline, form, *order))
    yield "sent by two at once", raced, in_turn
    yield "sent by two at once, it was undone", bool(raced), [True]


def main(trial, only):
    gc.set_threshold(100_000)
    settings.SENDS_MAIL = True  # it is only queued, since no job runs
    call_command("migrate", verbosity=0)
    halls = [scene() for scene in SCENES]
    browsers = [[hall.browser(person) for person in two_organisers(hall)] for hall in halls]
    archive = io.BytesIO()
    write_archive(halls[-1].event, archive, by=halls[-1].organiser)
    baseline = Baseline()
    finder = Finder(baseline, archive.getvalue())
    for hall, pair in zip(halls, browsers, strict=True):
        finder.look_through(hall, pair)

    gc.freeze()  # or the collector would have each forked process copy all the memory
    faults, checks = [], 0
    for name, form in sorted(finder.found.items()):
        if only and name not in only:
            continue
        clean = changes_after(baseline, form, 0)
        for what, changes, allowed in trial(baseline, form, clean):
            checks += 1
            if changes not in allowed:
                faults.append(f"{name}: {what}: {str(changes)[:1500]} is not {str(allowed[-1])[:1500]}")
    report = {
        "faults": faults,
        "checks": checks,
        "tried": sorted(finder.found),
        "changed_nothing": sorted(finder.seen - finder.found.keys()),
        "not_reached": sorted(STAFF_ROUTES - finder.opened - finder.posted_to),
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main({"kills": kills, "races": races}[sys.argv[1]], sys.argv[2:])
