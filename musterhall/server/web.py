"""The web process."""

import multiprocessing
import os
import threading
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from musterhall.server.whole_body import WholeBody
from musterhall.startup import start_django

THREADS = 4
PATIENCE_SECONDS = 30


def application() -> WholeBody:
    start_django()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    threaded = WSGIMiddleware(cast(Any, WSGIHandler()), workers=THREADS)
    return WholeBody(
        threaded,
        most_bytes=settings.MAX_REQUEST_BYTES,
        most_without_files=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        patience=PATIENCE_SECONDS,
    )


def _exit_with_parent() -> None:
    """An orphan would keep the port, and go on taking requests for draws that nobody makes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
