"""One reading of an event, shared by everyone who is only looking."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from tournament.access import Actor
from tournament.models import Event
from tournament.queries.play import Play, load_play

T = TypeVar("T")
LAG_SECONDS = 2  # for the public, and only where an event is too large to read after every result
LAGS_ABOVE = 256  # entries


@dataclass(frozen=True)
class Snapshot:
    """Threads share it, so nothing in it may be changed."""

    play: Play
    taken_at: float
    _derived: dict[object, Any] = field(default_factory=dict)
    _deriving: threading.Lock = field(default_factory=threading.Lock)

    def derive(self, work: Callable[[Play], T]) -> T:
        """Worked out once, by whoever asks first."""
        with self._deriving:
            if work not in self._derived:
                self._derived[work] = work(self.play)
            result: T = self._derived[work]
        return result

    def will_do(self, event: Event, by: Actor) -> bool:
        may_lag = not by.is_staff and len(self.play.entries) > LAGS_ABOVE
        is_recent = monotonic() - self.taken_at < LAG_SECONDS
        return self.play.event.version == event.version or (may_lag and is_recent)


@dataclass
class _Shelf:
    lock: threading.Lock = field(default_factory=threading.Lock)
    snapshot: Snapshot | None = None


@lru_cache(maxsize=8)
def _shelf(event_id: int, created_at: datetime) -> _Shelf:
    return _Shelf()


def snapshot_of(event: Event, by: Actor) -> Snapshot:
    """Not for use inside a change, whose writes it would show to others."""
    shelf = _shelf(event.pk, event.created_at)
    with shelf.lock:
        if not (shelf.snapshot and shelf.snapshot.will_do(event, by)):
            now = monotonic()
            shelf.snapshot = Snapshot(load_play(Event.objects.get(pk=event.pk)), now)
        return shelf.snapshot
