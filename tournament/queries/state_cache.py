"""An in-memory cache of each event's ``EventState``, shared by the requests that only read."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from django.db.models import Count, QuerySet, Sum

from tournament.models import Event, Round
from tournament.queries.event_state import EventState, load_event_state
from tournament.queries.prepared import prepared

T = TypeVar("T")
LAGS_ABOVE = 256  # entries; a smaller event is quick enough to load after every result
ENTRIES_A_SECOND = 200  # of lag, which keeps ranking an event of any size to a small share of a core
GRACE_SECONDS = 2  # how long an expired cache entry may be served while it is rebuilt


@dataclass(frozen=True)
class CachedState:
    """A cached ``EventState``, and what has been worked out from it.

    Threads share it, so nothing in it may be changed.
    """

    state: EventState
    loaded_at: float
    progress: object
    _derived: dict[object, Any] = field(default_factory=dict)
    _deriving: threading.Lock = field(default_factory=threading.Lock)

    def derive(self, work: Callable[[EventState], T]) -> T:
        """The result of ``work(state)``. The first caller works it out, and later ones reuse it."""
        with self._deriving:
            if work not in self._derived:
                self._derived[work] = work(self.state)
            result: T = self._derived[work]
        return result

    def can_serve(self, event: Event, lag: float, grace: float = 0) -> bool:
        """Whether this can be served for ``event``, given that it may be up to ``lag`` seconds old.

        Only a large event's results may lag. A newly published round, or the end of the event, never does.
        """
        ahead, age = self.state.event.version - event.version, monotonic() - self.loaded_at
        if ahead >= 0:  # an old one that is ahead is of a database that has since been restored
            return ahead == 0 or age < GRACE_SECONDS
        size = len(self.state.entries)
        if size <= LAGS_ABOVE or age >= min(lag, size / ENTRIES_A_SECOND) + grace:
            return False
        return self.progress == _progress(event)


def _progress(event: Event) -> object:
    return event.state, _rounds_shown_at(event.pk, event.created_at, event.version)


@lru_cache(maxsize=64)
def _rounds_shown_at(event_id: int, created_at: datetime, version: int) -> object:
    """Asked once for each version, however many are reading."""
    return _rounds_shown(event_id)


@prepared
def _rounds_shown(event_id: int) -> QuerySet[Round, Any]:
    shown = Round.objects.filter(pod__stage__event=event_id, state__in=Round.SHOWN)
    return shown.order_by().values_list("pod__stage__event").annotate(Count("pk"), Sum("pk"))


@dataclass
class _CacheSlot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    cached: CachedState | None = None


@lru_cache(maxsize=8)
def _cache_slot(event_id: int, created_at: datetime) -> _CacheSlot:
    return _CacheSlot()


def cached_state(event: Event, *, lag: float = 0) -> CachedState:
    """The event's state from the cache, loaded again if it has to be.

    For a large event it may be up to ``lag`` seconds old. Do not call this inside ``changing``: other
    requests would be served the uncommitted write.
    """
    slot = _cache_slot(event.pk, event.created_at)
    seen, grace = slot.cached, GRACE_SECONDS if lag and slot.lock.locked() else 0
    if seen and seen.can_serve(event, lag, grace):
        return seen
    with slot.lock:
        if not (slot.cached and slot.cached is not seen and slot.cached.can_serve(event, lag)):
            now = monotonic()
            event = Event.objects.get(pk=event.pk)  # a copy of its own, since a write updates the caller's
            progress = _progress(event)
            slot.cached = CachedState(load_event_state(event), now, progress)
        return slot.cached
