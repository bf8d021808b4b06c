"""What an archive holds: the tables and columns that are declared for it."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models import BinaryField, Field, ForeignKey, Model, UUIDField

from exchange.archives.declared import ARCHIVED, COLUMNS_LEFT_OUT, TABLES_LEFT_OUT
from exchange.event_rows import columns, event_models, links, target
from rosters.models import CatalogueVersion

FORMAT = 2
CONTENT = "event.json"
UPLOADS = "uploads/"
PADDING = "padding"
IMPORTED = "archive.imported"  # the one log line that stays behind
# Links to rows that themselves link back. An import saves them empty, and sets them at the end.
_CLOSING_A_CIRCLE = frozenset(
    {"tournament.game.sheet", "tournament.team.captain", "tournament.team.deputy", "tournament.entry.pair"}
)


@cache
def archived_models() -> dict[str, type[Model]]:
    """The models that an archive holds, by label, in the order in which they are written.

    Each comes after those that it links to, unless their ids are UUIDs and so known beforehand.
    """
    models = {m._meta.label_lower: m for m in event_models() if m._meta.label_lower not in TABLES_LEFT_OUT}
    needs = {
        label: {
            target(link)._meta.label_lower
            for link in links(models[label])
            if target(link) in models.values() and not has_uuid(target(link))
        }
        for label in sorted(models)
    }
    order = TopologicalSorter({label: sorted(needed) for label, needed in needs.items()}).static_order()
    return {label: models[label] for label in order}


@cache
def loading_order() -> list[type[Model]]:
    """The archived models, each after all that it links to, so that any part of the rows can be committed."""
    models = archived_models().values()
    needs = {
        model: [target(link) for link in links(model) if target(link) in models and not is_set_later(link)]
        for model in models
    }
    return list(TopologicalSorter(needs).static_order())


def is_set_later(column: "Field[Any, Any]") -> bool:
    return f"{column.model._meta.label_lower}.{column.name}" in _CLOSING_A_CIRCLE


@cache
def archived_columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """A model's archived columns, by name.

    Its id is not among them: each archive numbers its own rows, unless the id is a UUID.
    """
    label = model._meta.label_lower
    kept = {
        column.name: column
        for column in columns(model)
        if f"{label}.{column.name}" not in COLUMNS_LEFT_OUT and (column.is_relation or not column.primary_key)
    }
    if undeclared := kept.keys() - ARCHIVED.get(label, "").split():
        raise ImproperlyConfigured(
            f"Say in exchange/archives/declared.py whether these columns of {label} are archived, "
            f"or are secret: {', '.join(sorted(undeclared))}."
        )
    return kept


def content_lookup(column: "Field[Any, Any]") -> str | None:
    """For a column that is archived as a file, the lookup that gives its bytes."""
    if isinstance(column, ForeignKey) and target(column) is CatalogueVersion:
        return f"{column.name}__content"
    return column.attname if isinstance(column, BinaryField) else None


def has_uuid(model: type[Model]) -> bool:
    return isinstance(model._meta.pk, UUIDField)
