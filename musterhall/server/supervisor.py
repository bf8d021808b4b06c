"""Starts the web processes and, with no broker, runs stored jobs and settles deadlines beside them.

The jobs run here and not in the web process because a large draw holds the GIL for seconds.
"""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.common import AbstractServer

from exchange.services.clearing import clear_hidden_events
from hall.laptop import handover
from hall.laptop.guard import is_a_laptop
from musterhall.jobs import KINDS
from musterhall.server.loops import repeat_beside
from musterhall.server.ports import own_address
from musterhall.server.restoring import restore_handed_over
from musterhall.server.web import application
from pairing.services.jobs import DRAWS
from rosters.services.reminders import queue_reminders
from tableside.services.reveals import settle_deadlines

CONNECTIONS = 12_000  # every phone holds one open
IDLE_MILLISECONDS = 8000  # then a connection with no request is closed, since thousands would fill the memory
MACOS_OPEN_FILES = 10_240  # some versions refuse more, though they report no limit
ANSWER_SECONDS = 1  # for the page that asked for a stop to be sent, and shown
JOB_PATIENCE_SECONDS = 30


def supervise(host: str, port: int, *, when_ready: Callable[[], object], processes: int) -> None:
    """Serves until it is interrupted or asked to stop. For a restore it pauses, and then serves again."""
    multiprocessing.set_start_method("spawn", force=True)
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # glibc would keep a heap for each thread
    _allow_many_connections()
    if is_a_laptop():
        handover.clear()
    threading.Thread(target=_once_listening, args=(host, port, when_ready), daemon=True).start()
    servers = []  # kept, so that an old one never closes a socket whose number a new one has been given
    loops: list[threading.Thread] = []  # of every spell, since a job may outlast a refused restore
    while True:
        handover.begin_run()
        servers.append(server := _server(host, port, processes))
        restoring = threading.Event()
        loops += _start_loops(until=restoring)
        if is_a_laptop():
            threading.Thread(target=_obey_the_laptop, args=(server, restoring), daemon=True).start()
        server.serve(target_loader=application, wrap_loader=False)  # its own would search the working folder
        if not restoring.is_set():
            return
        for interruption in (signal.SIGINT, signal.SIGTERM):  # Granian's handlers would now swallow them
            signal.signal(interruption, signal.SIG_DFL)
        restore_handed_over(is_alone=_have_ended(loops))


def _server(host: str, port: int, processes: int) -> AbstractServer[Any]:
    return Granian(
        "musterhall.server.web:application",
        address=host,
        port=port,
        workers=processes,
        interface=Interfaces.ASGINL,
        websockets=False,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_MILLISECONDS),
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=1 if is_a_laptop() else 3,  # a phone's stream never ends by itself
        log_level=LogLevels.error,
    )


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


def _obey_the_laptop(server: AbstractServer[Any], restoring: threading.Event) -> None:
    """Ends the serving when the laptop's page asks for a stop or a restore."""
    while not (handover.is_asked_to_stop() or handover.backup_to_restore().exists()):
        time.sleep(0.25)
    time.sleep(ANSWER_SECONDS)
    if handover.backup_to_restore().exists():
        restoring.set()
    # Every write that was answered is on disk, so it waits for nobody. To Granian, 0 would mean for ever.
    server.workers_kill_timeout = 0.01  # type: ignore[assignment]
    server.signal_handler_interrupt()  # type: ignore[no-untyped-call]


def _once_listening(host: str, port: int, then: Callable[[], object]) -> None:
    """Calls ``then`` once the web process accepts connections, so that a printed link works at once."""
    while True:
        with suppress(OSError), socket.create_connection((own_address(host), port), timeout=1):
            break
        time.sleep(0.1)
    then()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for files in (MACOS_OPEN_FILES, 2 * CONNECTIONS):
            wanted = files if hard == resource.RLIM_INFINITY else min(hard, files)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
