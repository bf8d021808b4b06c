"""Ends the wait for a PostgreSQL server that is frozen, or that the network has lost.

No setting does that: the frozen server would enforce ``statement_timeout`` itself, and its kernel answers
keep-alives. A time limit on queries would also end those that rightly wait, for a lock or in a migration.
So while any query is out, a thread asks whether the server still takes a new connection.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import psycopg
from psycopg import Connection
from psycopg.errors import ConnectionTimeout
from psycopg.pq import TransactionStatus

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 2  # a wait ends within this and ``connect_timeout``


class Watchdog:
    def __init__(self) -> None:
        self._connections: WeakSet[Connection[Any]] = WeakSet()
        self._lock = threading.Lock()
        self._parameters: dict[str, Any] = {}
        self._is_silent = False
        threading.Thread(target=self._watch, name="postgres-watchdog", daemon=True).start()

    def watched(self, connect: Callable[[], Connection[Any]], parameters: dict[str, Any]) -> Connection[Any]:
        """A new connection. While the server is silent it fails at once, so that no queue builds up."""
        if self._is_silent:
            raise psycopg.OperationalError("PostgreSQL has stopped answering")
        self._parameters = parameters
        try:
            connection = connect()
        except ConnectionTimeout:
            self._give_up()
            raise
        with self._lock:
            self._connections.add(connection)
        return connection

    def _watch(self) -> None:
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            if not (self._is_silent or any(map(_is_waiting, self._open_connections()))):
                continue
            if self._server_times_out():
                self._give_up()
            else:
                self._is_silent = False

    def _server_times_out(self) -> bool:
        """A refusal is an answer, such as from a server that has no connection to spare."""
        try:
            psycopg.connect(**self._parameters).close()
        except psycopg.Error as error:
            return isinstance(error, ConnectionTimeout)
        return False

    def _give_up(self) -> None:
        if not self._is_silent:
            logger.warning("PostgreSQL has stopped answering. Whatever needs it fails until it answers.")
        self._is_silent = True
        for connection in self._open_connections():
            _cut(connection)

    def _open_connections(self) -> list[Connection[Any]]:
        with self._lock:
            return [connection for connection in self._connections if not connection.closed]


def _is_waiting(connection: Connection[Any]) -> bool:
    return connection.pgconn.transaction_status == TransactionStatus.ACTIVE


def _cut(connection: Connection[Any]) -> None:
    """Shuts the socket down, so that its own thread wakes with an error. Closing it under that is unsafe."""
    with suppress(psycopg.Error, OSError), socket.socket(fileno=socket.dup(connection.fileno())) as copy:
        copy.shutdown(socket.SHUT_RDWR)


_by_process: dict[int, Watchdog] = {}
_starting = threading.Lock()


def watchdog() -> Watchdog:
    """This process's own. Celery forks its workers, and a thread does not survive that."""
    with _starting:
        if os.getpid() not in _by_process:
            _by_process[os.getpid()] = Watchdog()
        return _by_process[os.getpid()]
