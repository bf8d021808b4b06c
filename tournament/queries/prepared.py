"""Queries whose SQL is built once, for the pages that a whole hall opens at the same moment.

Django takes several times longer to build a small query than the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Row = TypeVar("Row")


class _Slot(Value):
    """Stands in for an argument, and turns up among the SQL's parameters wherever that is used."""

    def __init__(self, value: object, position: int) -> None:
        super().__init__(value)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[M, Row]]) -> Callable[P, list[Row]]:
    """``build`` is called once. It may only hand its arguments (ids, text, times) to lookups."""
    built: list[tuple[Any, Any, str, Any]] = []

    def fetch(*values: P.args, **named: P.kwargs) -> list[Row]:
        assert not named, "a prepared query takes its arguments by position"
        if not built:
            slots: Any = [_Slot(value, position) for position, value in enumerate(values)]
            template = build(*slots, **named)
            made = template.query.get_compiler(DEFAULT_DB_ALIAS)
            built.append((template, made, *made.as_sql()))
        queryset, compiler, sql, params = built[0]
        connection = connections[DEFAULT_DB_ALIAS]
        bound = tuple(
            p.output_field.get_db_prep_value(values[p.position], connection) if isinstance(p, _Slot) else p
            for p in params
        )
        # Copies, since threads share what was built. Django makes the rows from them as it always does.
        compiler, query, rows = copy(compiler), copy(queryset.query), queryset._iterable_class
        compiler.connection, compiler.as_sql = connection, lambda: (sql, bound)
        query.get_compiler = lambda *_, **__: compiler
        fresh = object.__new__(type(queryset))
        fresh.__dict__ = queryset.__dict__ | {"_query": query}
        return list(rows(fresh))

    return fetch


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
