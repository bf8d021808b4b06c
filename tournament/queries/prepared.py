"""Queries whose SQL is built once, for the pages that a whole hall opens at the same moment.

Django takes several times longer to build a small query than the database takes to answer it. This leans on
the inside of its ORM, so check it when Django is upgraded: its tests compare it with ordinary querysets.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Row = TypeVar("Row")


def prepared(build: Callable[P, QuerySet[M, Row]]) -> Callable[P, list[Row]]:
    """``build`` is called once. It may only hand its arguments (ids, text, times) to lookups."""
    statement: _Statement | None = None

    def fetch(*values: object) -> list[Row]:
        nonlocal statement
        if statement is None:
            slots = (_Slot(value, position) for position, value in enumerate(values))
            statement = _Statement(cast(Any, build)(*slots))
        return statement.run(values)

    return cast(Any, fetch)  # type: ignore[no-any-return]


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


class _Slot(Value):
    """Stands in for an argument, and turns up among the SQL's parameters wherever that is used."""

    def __init__(self, value: object, position: int) -> None:
        super().__init__(value)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: Any) -> None:
        self._queryset = queryset
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda columns: converters

    def run(self, values: Sequence[object]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = [
            p.output_field.get_db_prep_value(values[p.position], connection) if isinstance(p, _Slot) else p
            for p in self._params
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, params)
            rows = cursor.fetchall()
        return self._as_the_queryset_would_give(rows) if rows else []

    def _as_the_queryset_would_give(self, rows: list[Any]) -> list[Any]:
        """On copies, since threads share the statement."""
        compiler, query = copy(self._compiler), copy(self._queryset.query)
        compiler.execute_sql = lambda *_, **__: [rows]
        query.get_compiler = lambda *_, **__: compiler
        queryset = object.__new__(type(self._queryset))
        queryset.__dict__ = self._queryset.__dict__ | {"_query": query}
        return list(queryset._iterable_class(queryset))
