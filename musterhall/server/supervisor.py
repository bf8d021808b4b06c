"""Starts the web processes and, with no broker, runs stored jobs and settles deadlines beside them.

The jobs run here and not in the web process because a large draw holds the GIL for seconds.
"""

import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings

from exchange.services.clearing import clear_hidden_events
from hall.laptop import handover
from hall.laptop.guard import is_a_laptop
from musterhall.jobs import KINDS
from musterhall.server.loops import repeat_beside
from musterhall.server.ports import own_address
from musterhall.server.processes import WebProcesses, prepare_for_web_processes
from musterhall.server.restoring import restore_handed_over
from pairing.services.jobs import DRAWS
from rosters.services.reminders import queue_reminders
from tableside.services.reveals import settle_deadlines

ANSWER_SECONDS = 1  # for the page that asked for a stop to be sent, and shown
JOB_PATIENCE_SECONDS = 30


def supervise(host: str, port: int, *, when_ready: Callable[[], object], processes: int) -> None:
    """Serves until it is interrupted or asked to stop. For a restore it pauses, and then serves again."""
    if is_a_laptop():
        handover.clear()
    prepare_for_web_processes()
    servers: list[WebProcesses] = []  # kept, or an old one would close a socket whose number a new one has
    loops: list[threading.Thread] = []  # of every spell, since a job may outlast a refused restore

    def start_threads(restoring: threading.Event) -> None:
        if len(servers) == 1:
            threading.Thread(target=_once_listening, args=(host, port, when_ready), daemon=True).start()
        loops.extend(_start_loops(until=restoring))
        if is_a_laptop():
            threading.Thread(target=_obey_the_laptop, args=(servers[-1], restoring), daemon=True).start()

    while True:
        handover.begin_run()
        servers.append(WebProcesses(host, port, processes))
        restoring = threading.Event()
        servers[-1].run(once_started=partial(start_threads, restoring))
        if not restoring.is_set():
            return
        for interruption in (signal.SIGINT, signal.SIGTERM):  # Granian's handlers would now swallow them
            signal.signal(interruption, signal.SIG_DFL)
        restore_handed_over(is_alone=_have_ended(loops))


def _start_loops(*, until: threading.Event) -> list[threading.Thread]:
    if settings.CELERY_BROKER_URL:
        return []
    return [
        # The hall waits for a draw. Asking as often for every kind would keep an idle laptop busy.
        *(
            repeat_beside(kind.run_queued, seconds=0.1 if kind is DRAWS else 0.4, until=until)
            for kind in KINDS
        ),
        repeat_beside(settle_deadlines, seconds=0.5, until=until),
        repeat_beside(queue_reminders, seconds=10, until=until),
        repeat_beside(clear_hidden_events, seconds=5, until=until),
    ]


def _have_ended(loops: list[threading.Thread]) -> bool:
    deadline = time.monotonic() + JOB_PATIENCE_SECONDS
    for loop in loops:
        loop.join(max(0, deadline - time.monotonic()))
    return not any(loop.is_alive() for loop in loops)


def _obey_the_laptop(server: WebProcesses, restoring: threading.Event) -> None:
    """Ends the serving when the laptop's page asks for a stop or a restore."""
    while not (handover.is_asked_to_stop() or handover.backup_to_restore().exists()):
        time.sleep(0.25)
    time.sleep(ANSWER_SECONDS)
    if handover.backup_to_restore().exists():
        restoring.set()
    server.stop_at_once()


def _once_listening(host: str, port: int, then: Callable[[], object]) -> None:
    """Calls ``then`` once the web process accepts connections, so that a printed link works at once."""
    while True:
        with suppress(OSError), socket.create_connection((own_address(host), port), timeout=1):
            break
        time.sleep(0.1)
    then()
