"""One reading of an event, shared by everyone who is only looking."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from tournament.models import Event
from tournament.queries.play import Play, load_play

T = TypeVar("T")
LAGS_ABOVE = 256  # entries; a smaller event is quick enough to read after every result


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

    def will_do(self, event: Event, lag: float) -> bool:
        is_recent = len(self.play.entries) > LAGS_ABOVE and monotonic() - self.taken_at < lag
        return is_recent or self.play.event.version == event.version


@dataclass
class _Shelf:
    lock: threading.Lock = field(default_factory=threading.Lock)
    snapshot: Snapshot | None = None


@lru_cache(maxsize=8)
def _shelf(event_id: int, created_at: datetime) -> _Shelf:
    return _Shelf()


def snapshot_of(event: Event, *, lag: float = 0) -> Snapshot:
    """A large event's may be ``lag`` seconds old. Not for use inside a change, which others would see."""
    shelf = _shelf(event.pk, event.created_at)
    with shelf.lock:
        if not (shelf.snapshot and shelf.snapshot.will_do(event, lag)):
            now, shelf.snapshot = monotonic(), None  # so that the two are not in memory at once
            shelf.snapshot = Snapshot(load_play(Event.objects.get(pk=event.pk)), now)
        return shelf.snapshot
