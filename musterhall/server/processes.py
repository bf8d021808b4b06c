"""The web processes, which Granian starts, and starts again if they die."""

import gc
import multiprocessing
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import connections
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.mp import MPServer

from hall.laptop.guard import is_a_laptop
from musterhall.server.web import application

CONNECTIONS = 12_000  # every phone holds one open
IDLE_MILLISECONDS = 8000  # then a connection with no request is closed, since thousands would fill the memory
MACOS_OPEN_FILES = 10_240  # some versions refuse more, though they report no limit


class WebProcesses(MPServer):
    def __init__(self, host: str, port: int, processes: int) -> None:
        super().__init__(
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

    def run(self, *, once_started: Callable[[], object]) -> None:
        """Serves until it is interrupted."""
        self._once_started = once_started
        self.serve(target_loader=application, wrap_loader=False)  # its own would search the working folder

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        # From here on other threads hold locks and connections, which a fork would copy.
        multiprocessing.set_start_method("spawn", force=True)
        self._once_started()

    def stop_at_once(self) -> None:
        """Every write that was answered is on disk, so it waits for nobody."""
        self.workers_kill_timeout = 0.01  # type: ignore[assignment]  # to Granian, 0 would mean for ever
        self.signal_handler_interrupt()  # type: ignore[no-untyped-call]


def prepare_for_web_processes() -> None:
    """On Linux the first are forked, so that they share this one's imports and start at once."""
    _allow_many_connections()
    multiprocessing.set_start_method("fork" if sys.platform == "linux" else "spawn", force=True)
    if sys.platform == "linux":
        import_module(settings.ROOT_URLCONF)
        connections.close_all()
        gc.freeze()  # or the collector would write to every shared page


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for files in (MACOS_OPEN_FILES, 2 * CONNECTIONS):
            wanted = files if hard == resource.RLIM_INFINITY else min(hard, files)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
