"""The web process."""

import gc
import multiprocessing
import os
import threading
from importlib import import_module

from django.conf import settings

from musterhall.server.poll_queue import PollQueue
from musterhall.server.threads import DjangoThreads
from musterhall.server.whole_body import WholeBody
from musterhall.startup import start_django

THREADS, THREADS_FOR_POLLS = 4, 2
UPLOAD_PATIENCE_SECONDS = 30
POLL_PATIENCE_SECONDS = 9  # live.js gives up after ten


def application() -> WholeBody:
    start_django()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    threaded = DjangoThreads(THREADS)
    import_module(settings.ROOT_URLCONF)
    # Reading a large event makes many objects, and the collector would keep walking all that is loaded.
    gc.freeze()
    gc.set_threshold(20_000)
    return WholeBody(
        PollQueue(threaded, at_once=THREADS_FOR_POLLS, patience=POLL_PATIENCE_SECONDS),
        most_bytes=settings.MAX_REQUEST_BYTES,
        most_without_files=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        patience=UPLOAD_PATIENCE_SECONDS,
    )


def _exit_with_parent() -> None:
    """An orphan would keep the port, and go on taking requests for draws that nobody makes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
