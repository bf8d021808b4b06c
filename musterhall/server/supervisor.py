"""Starts the web processes and, with no broker, runs stored jobs and settles deadlines beside them.

The jobs run here and not in the web process because a large draw holds the GIL for seconds.
"""

import multiprocessing
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from musterhall.jobs import KINDS
from musterhall.server.loops import repeat_beside
from rosters.services.reminders import queue_reminders
from rulepacks.errors import Refusal
from tableside.services.reveals import settle_deadlines

CONNECTIONS = 12_000  # every phone holds one open
MACOS_OPEN_FILES = 10_240  # some versions refuse more, though they report no limit


@contextmanager
def sole_use_of_port(host: str, port: int) -> Iterator[None]:
    """Refuses a port that is in use, or that another Musterhall is about to use.

    Granian binds with SO_REUSEPORT, so two servers would share a port in silence, and it binds seconds
    after this check. So each server also holds the UDP port of the same number, which only one process can,
    whatever its data folder. Nothing is read from it.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with ExitStack() as held:
        try:
            held.enter_context(socket.socket(family, socket.SOCK_DGRAM)).bind((host, port))
            with socket.socket(family) as probe:
                if os.name == "posix":
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((host, port))
        except OSError as error:
            raise Refusal(
                f"Musterhall cannot listen on {host}, port {port}: {error.strerror}. "
                "If it is not running already, choose another with --port."
            ) from error
        yield


def supervise(host: str, port: int, *, when_ready: Callable[[], None], processes: int) -> None:
    multiprocessing.set_start_method("spawn", force=True)
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # glibc would keep a heap for each thread
    _allow_many_connections()
    if not settings.CELERY_BROKER_URL:
        for kind in KINDS:
            repeat_beside(kind.run_queued, seconds=0.1)
        repeat_beside(settle_deadlines, seconds=0.5)
        repeat_beside(queue_reminders, seconds=10)
    threading.Thread(target=_once_listening, args=(host, port, when_ready), daemon=True).start()
    Granian(
        "musterhall.server.web:application",
        factory=True,
        address=host,
        port=port,
        workers=processes,
        interface=Interfaces.ASGINL,
        websockets=False,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


def _once_listening(host: str, port: int, then: Callable[[], None]) -> None:
    """Calls ``then`` once the web process accepts connections, so that a printed link works at once."""
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), socket.create_connection((own_address, port), timeout=1):
            return then()
        time.sleep(0.1)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for files in (MACOS_OPEN_FILES, 2 * CONNECTIONS):
            wanted = files if hard == resource.RLIM_INFINITY else min(hard, files)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
