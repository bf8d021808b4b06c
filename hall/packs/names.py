"""The names by which one rule refers to another: making a key from a label, and finding what uses one."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from hall.packs.schema import is_list, named_by, sections_in, words_in
from rulepacks.base import Section
from rulepacks.pack import Pack
from rulepacks.sheet_fields import CONCEDED
from rulepacks.tiebreaks import CUT, DIFFERENCE, EXPELLED, OPPONENTS, POD, SEED, TIEBREAKS
from rulepacks.words import unaccented

_RESERVED = {*TIEBREAKS, SEED, POD, CUT, EXPELLED, CONCEDED}
_LONGEST_STEM = 32


def key_for(label: str, taken: Collection[str]) -> str:
    """A key for a new field or option. It is made once, so stored sheets outlive any change of wording."""
    words = re.findall(r"[a-z0-9]+", unaccented(label))
    stem = "_".join(words if words and words[0][0].isalpha() else ["field", *words])[:_LONGEST_STEM].strip(
        "_"
    )
    unusable = {*_RESERVED, *taken, *(tiebreak for key in taken for tiebreak in _tiebreaks_on(key))}
    keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in keys if unusable.isdisjoint(_tiebreaks_on(key)))


def _tiebreaks_on(key: str) -> set[str]:
    return {key, key + DIFFERENCE, OPPONENTS + key}


def uses_of_field(key: str, values: dict[str, Any]) -> list[str]:
    """The dotted key of each rule, among a pack's values, that names this field of the sheet."""
    tiebreaks = _tiebreaks_on(key) - TIEBREAKS.keys()
    return [
        place
        for place, what, names in _names_in(Pack, values)
        if (not tiebreaks.isdisjoint(names) if "tiebreaks" in what else what == "fields" and key in names)
    ]


def _names_in(
    table: type[Section], values: dict[str, Any], path: str = ""
) -> Iterator[tuple[str, str, list[str]]]:
    for key, value in values.items():
        annotation = table.model_fields[key].annotation
        if not value:
            continue
        if kinds := sections_in(annotation):
            for inner in value if is_list(annotation) else [value]:
                yield from _names_in(_kind_of(inner, kinds), inner, f"{path}{key}.")
        elif what := "tiebreaks" if path + key == "ranking" else named_by(table, key):
            yield path + key, what, [value] if isinstance(value, str) else list(value)


def _kind_of(values: dict[str, Any], kinds: list[type[Section]]) -> type[Section]:
    if len(kinds) == 1:
        return kinds[0]
    return next(kind for kind in kinds if values["kind"] in words_in(kind.model_fields["kind"].annotation))
