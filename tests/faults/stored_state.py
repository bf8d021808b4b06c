"""The whole database: put back between trials, and compared without what differs by chance."""

import re
from collections import Counter
from itertools import compress

from django.apps import apps
from django.db import connection, transaction

# What a second sending may add without the event being any different.
# An erasure clears files after its commit, and its own tests kill that part.
NOT_COMPARED = {
    "exchange.unfinishederasure",
    "sessions.session",
    "tournament.formsubmission",
    "contenttypes.contenttype",
    "auth.permission",
}
COUNTERS = {"version", "standings_version"}
BY_CHANCE = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\d[ T][\d:.+]+|[\w-]{22,}|\d{9,}")


class Baseline:
    """Keeps a copy of each table, and has the database find the rows that differ from it."""

    def __init__(self):
        self._models = {model._meta.db_table: model for model in apps.get_models()}
        rows = [(model, row) for model in filter(_is_compared, apps.get_models()) for row in _rows(model)]
        self._known = set(BY_CHANCE.findall(repr([row for _, row in rows])))
        self._ids = {(model, row["id"]) for model, row in rows if "id" in row}
        with connection.cursor() as cursor:
            for table in self._models:
                cursor.execute(f"CREATE TABLE kept_{table} AS SELECT * FROM {table}")

    def restore(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table, model in self._touched():
                key = model._meta.pk.column
                cursor.execute(
                    f"DELETE FROM {table} WHERE {key} IN (SELECT {key} FROM ({_come(table)}) AS t)"
                )
                cursor.execute(f"INSERT INTO {table} {_gone(table)}")

    def changes(self):
        """The rows that were added, and those that went, with each new id, key or time as "new"."""
        come, gone = Counter(), Counter()
        for table, model in self._touched():
            if _is_compared(model):
                come.update(self._describe(model, row) for row in _rows(model, _come(table)))
                gone.update(self._describe(model, row) for row in _rows(model, _gone(table)))
        return sorted([*(f"+{row}" for row in (come - gone).elements()),
                       *(f"-{row}" for row in (gone - come).elements())])  # fmt: skip

    def _touched(self):
        """If a table has as many rows as its copy and none is new, none has gone."""
        count = "(SELECT COUNT(*) FROM {})".format
        tests = (
            f"EXISTS ({_come(table)}) OR {count(table)} <> {count(f'kept_{table}')}" for table in self._models
        )
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(tests)}")
            return list(compress(self._models.items(), cursor.fetchone()))

    def _describe(self, model, row):
        values = {}
        for field in model._meta.concrete_fields:
            value = row[field.attname]
            is_id = (field.is_relation or field.primary_key) and value is not None
            is_new = is_id and (field.related_model or model, value) not in self._ids
            if field.name not in COUNTERS:
                values[field.name] = "new" if is_new else value
        return BY_CHANCE.sub(
            lambda found: found[0] if found[0] in self._known else "new",
            f"{model._meta.label_lower} {values}",
        )


def _come(table):
    return f"SELECT * FROM {table} EXCEPT SELECT * FROM kept_{table}"


def _gone(table):
    return f"SELECT * FROM kept_{table} EXCEPT SELECT * FROM {table}"


def _is_compared(model):
    return model._meta.label_lower not in NOT_COMPARED


def _rows(model, sql=None):
    for row in model._base_manager.raw(sql) if sql else model._base_manager.all():
        yield {field.attname: _as_text(getattr(row, field.attname)) for field in model._meta.concrete_fields}


def _as_text(value):
    return value if value is None else str(bytes(value) if isinstance(value, memoryview) else value)
