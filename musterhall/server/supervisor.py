"""Starts the web process and, with no broker, runs pairing jobs beside it.

The jobs run here and not in the web process because a large draw holds Python's lock for seconds.
"""

import multiprocessing
import os
import socket
import sys
import threading
from contextlib import suppress

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from musterhall.server.loops import repeat
from pairing.services.jobs import run_queued
from rulepacks.errors import Refusal

CONNECTIONS = 4096


def require_free_port(host: str, port: int) -> None:
    """The server binds with SO_REUSEPORT, so a second one would share the port in silence."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        raise Refusal(
            f"Musterhall cannot listen on {host}, port {port}: {error.strerror}. "
            "If it is not running already, choose another with --port."
        ) from error


def supervise(host: str, port: int) -> None:
    multiprocessing.set_start_method("spawn", force=True)
    _allow_many_connections()
    if not settings.CELERY_BROKER_URL:
        threading.Thread(target=repeat, args=(run_queued,), kwargs={"seconds": 0.1}, daemon=True).start()
    Granian(
        "musterhall.server.web:application",
        factory=True,
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * CONNECTIONS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
