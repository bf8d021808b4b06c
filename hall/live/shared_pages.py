"""Pages that many people open at once. Each is rendered once for everyone who would see the same."""

import gzip
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers

from hall.live.pages import has_seen, live_page, not_modified
from hall.live.versions import Watching, etag_of, is_ahead_of, version_of
from hall.web.event_request import EventRequest
from tournament.access import Actor
from tournament.keys import digest
from tournament.queries.state_cache import CachedState, cached_state

KEPT_SECONDS = 60


def state_for(request: EventRequest) -> CachedState:
    """The event's cached state. In a large event its results may lag, except for staff."""
    return cached_state(request.event, lag=0 if request.by.is_staff else inf)


def shared_page(
    request: EventRequest, watching: Watching, template: str, context: Callable[[CachedState], dict[str, Any]]
) -> HttpResponse:
    """Like ``live_page``, but rendered from the cached state, and cached for other readers.

    The template's live regions may depend on whether the reader is staff, but not on who they are. It is
    given ``fragment``, the key under which to cache them.
    """
    http, by = request.http, request.by
    if not by.is_staff and has_seen(request, current := etag_of(watching, request.event, None)):
        return not_modified(current, version_of(watching, request.event, None))
    cached = state_for(request)
    event = cached.state.event
    key = digest(f"{etag_of(Watching.EVENT, event, None)} {by.is_staff} {http.get_full_path()}")

    def render_for(reader: Actor) -> HttpResponse:
        seen = replace(request, event=event, by=reader)
        with _render_lock(key):
            return live_page(seen, watching, template, lambda: context(cached) | {"fragment": key})

    # A poll uses only the live regions, so a player's poll can get the same response as a stranger's.
    is_anyone = request.is_from_script or not (by.entry or get_messages(http))
    etag, takes_gzip = etag_of(watching, event, None), "gzip" in http.META.get("HTTP_ACCEPT_ENCODING", "")
    if event.version < request.event.version and request.is_from_script and is_ahead_of(http, etag):
        return HttpResponseNotModified()
    if by.is_staff or has_seen(request, etag) or not (is_anyone and takes_gzip):
        return render_for(by)
    if (gzipped := cache.get(key)) is None:
        gzipped = gzip.compress(render_for(Actor()).content, compresslevel=6)
        cache.set(key, gzipped, KEPT_SECONDS)
    response = HttpResponse(gzipped, headers={"Content-Encoding": "gzip", "ETag": etag})
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


@lru_cache(maxsize=64)
def _render_lock(key: str) -> threading.Lock:
    """The lock for rendering one page.

    Without it, everyone who asked before it was cached would render it.
    """
    return threading.Lock()
