"""Loops for background work, which log an exception and carry on."""

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections, connections

logger = logging.getLogger(__name__)

_NEVER = threading.Event()


def repeat_beside(
    work: Callable[[], None], *, seconds: float, until: threading.Event = _NEVER
) -> threading.Thread:
    """Repeats ``work`` in a thread of its own, so that no other work can hold it up."""
    thread = threading.Thread(target=lambda: repeat(work, seconds=seconds, until=until), daemon=True)
    thread.start()
    return thread


def repeat(work: Callable[[], None], *, seconds: float, until: threading.Event = _NEVER) -> None:
    while not until.is_set():
        try:
            close_old_connections()
            work()
        except Exception:
            logger.exception("Background work failed, and will be tried again.")
            until.wait(2)
        until.wait(seconds)
    connections.close_all()
