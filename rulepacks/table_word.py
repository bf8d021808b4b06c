"""A league has no tables, so what a tournament calls "table 4" it calls "game 4".

Like the word for a roster, it is changed as a message is translated, before a user's words are put in.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Only where a number follows, since "table" has other meanings.
_NUMBERED = re.compile(r"(?:\b(at) )?\b([Tt])able(s?)(?= (?:\{|%\(|</span>))")

_has_tables: ContextVar[bool] = ContextVar("has_tables", default=True)


@contextmanager
def numbered_for(*, is_league: bool) -> Iterator[None]:
    token = _has_tables.set(not is_league)
    try:
        yield
    finally:
        _has_tables.reset(token)


def renumbered(message: str) -> str:
    return message if _has_tables.get() else _NUMBERED.sub(_as_game, message)


def _as_game(found: re.Match[str]) -> str:
    at, initial, plural = found.groups()
    return f"{'in ' if at else ''}{'Game' if initial == 'T' else 'game'}{plural}"
