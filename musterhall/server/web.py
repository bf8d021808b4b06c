"""The ASGI application of each web process: Django, inside the wrappers of this package."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from importlib import import_module

from django.conf import settings

from musterhall.startup import start_django

SWITCH_SECONDS = 0.0005  # beside a thread that is ranking an event, each query would wait Python's usual 5 ms


def application() -> Callable[..., Awaitable[None]]:
    start_django()
    from musterhall.server.stack import wrapped_django  # it needs the models

    threading.Thread(target=_exit_with_parent, daemon=True).start()
    server = wrapped_django()
    import_module(settings.ROOT_URLCONF)
    # Loading a large event makes many objects, and the garbage collector would keep walking all that is
    # imported.
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    return server


def _exit_with_parent() -> None:
    """Exits when the supervisor does. An orphan would keep the port, and accept draws that nobody makes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
