"""A server's database, copied table by table. It needs no pg_dump, whose version must match the server's."""

import json
import zipfile
from collections.abc import Callable

import psycopg
from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from exchange.backups.schema import LEFT_EMPTY, Migrations, applied, require_known
from exchange.backups.versions import version_jump
from exchange.zips import Container, Damaged, member

CONTENTS = "contents.json"
_RECORD = "django_migrations"
_CHUNK = 2**20


def is_in_use() -> bool:
    """Whether any other client is connected: web processes and workers may be on other machines.

    The type of another role's process is hidden. PostgreSQL's own, such as autovacuum, have no user.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
            " AND (backend_type = 'client backend' OR backend_type IS NULL)"
        )
        return cursor.fetchone() is not None


def dump(container: zipfile.ZipFile, *, compressed: bool) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = {table: _columns(table) for table in _own_tables()}
        contents = {"migrations": sorted(applied()), "tables": tables}
        container.writestr(member(CONTENTS), json.dumps(contents))
        for table, columns in tables.items():
            with (
                container.open(member(f"{table}.copy", compressed=compressed), "w", force_zip64=True) as file,
                cursor.copy(f"COPY {_named(table, columns)} TO STDOUT") as rows,
            ):
                for chunk in rows:
                    if table != LEFT_EMPTY:
                        file.write(chunk)


def contents_of(container: Container) -> tuple[Migrations, dict[str, list[str]]]:
    """The migrations that the backup's database had applied, and each table's columns."""
    contents = container.json(CONTENTS, most_bytes=_CHUNK)
    try:
        migrations = {(str(app), str(name)) for app, name in contents["migrations"]}
        tables = {str(table): list(map(str, columns)) for table, columns in contents["tables"].items()}
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Damaged("backup", "its list of contents cannot be read") from error
    return migrations, tables


def load(container: Container, *, before_replacing: Callable[[], None]) -> None:
    """Builds the schema as it was, then fills it. It is one transaction, so a failure changes nothing."""
    migrations, tables = contents_of(container)
    require_known(migrations)
    before_replacing()
    with transaction.atomic(), connection.cursor() as cursor:
        for table in [*_own_tables(), _RECORD]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        _build_schema(migrations)
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # adding a foreign key leaves it immediate
        for table, columns in tables.items():
            _fill(container, table, columns)
        for statement in version_jump():
            cursor.execute(statement)
        connection.check_constraints()


def _build_schema(migrations: set[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(step for last in sorted(migrations) for step in graph.forwards_plan(last))
    executor.migrate(None, plan=[(graph.nodes[step], False) for step in in_order])


def _fill(container: Container, table: str, columns: list[str]) -> None:
    quoted = connection.ops.quote_name(table)
    if table not in connection.introspection.table_names() or set(columns) != set(_columns(table)):
        raise Damaged("backup", f"its table {table[:80]} does not match its migrations")
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quoted}")  # a migration may have put rows there
        try:
            with (
                container.open(f"{table}.copy") as file,
                cursor.copy(f"COPY {_named(table, columns)} FROM STDIN") as rows,
            ):
                while chunk := file.read(_CHUNK):
                    rows.write(chunk)
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            raise Damaged("backup", f"its table {table} cannot be read") from error
        for sequence in connection.introspection.get_sequences(cursor, table):
            column = connection.ops.quote_name(sequence["column"])
            cursor.execute(f"SELECT setval(%s, MAX({column})) FROM {quoted}", [sequence["name"]])


def _own_tables() -> list[str]:
    """Musterhall's tables, found by their app's prefix, since an earlier version's may have no model now."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [
        name
        for name in connection.introspection.table_names()
        if name.startswith(prefixes) and name != _RECORD
    ]


def _columns(table: str) -> list[str]:
    with connection.cursor() as cursor:
        return [column.name for column in connection.introspection.get_table_description(cursor, table)]


def _named(table: str, columns: list[str]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(table)} ({', '.join(map(quote, columns))})"
