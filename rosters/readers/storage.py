"""A roster to and from JSON, without loss."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rosters.readers.roster import Roster


@cache
def _adapter() -> TypeAdapter[Roster]:
    return TypeAdapter(Roster)


def roster_to_json(roster: Roster) -> dict[str, Any]:
    stored: dict[str, Any] = _adapter().dump_python(roster, mode="json", exclude_defaults=True)
    return stored


def roster_from_json(stored: dict[str, Any]) -> Roster:
    return _adapter().validate_python(stored)
