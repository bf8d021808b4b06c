"""The database backend. Django looks for ``DatabaseWrapper`` in a module of this name."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection

from musterhall.postgres.watchdog import watchdog


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection[Any]:
        connect = super().get_new_connection
        return watchdog().watched(lambda: connect(conn_params), conn_params)
