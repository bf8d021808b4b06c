"""Rendering a page that keeps itself current: live.js listens to a stream, and fetches the page again."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse, HttpResponseNotModified

from hall.live.versions import Watching, etag_of, version_of
from hall.web.event_request import EventRequest
from tournament.keys import digest


def live_page(
    request: EventRequest,
    version: Watching | str,
    template: str,
    context: Callable[[], dict[str, Any]],
    *,
    is_for_the_room: bool = False,
) -> HttpResponse:
    """Renders a page with an ETag. While ``version`` is unchanged, a refresh gets 304 without ``context``.

    A page that shows more than one version covers, such as a job's progress, gives a string that changes
    whenever it does. It follows the event, and marks a running job ``data-busy`` to be refreshed meanwhile.
    A page that ``is_for_the_room`` is told at once, and does not wait with the crowd on other public pages.
    """
    watching = version if isinstance(version, Watching) else Watching.EVENT
    etag, number = _etag(request, version), version_of(watching, request.event, request.by.person)
    if has_seen(request, etag):
        return not_modified(etag, number)
    # With is_refresh, the template renders only the live regions.
    response = request.render(
        template,
        etag=etag,
        stream=request.url("stream", watching) + ("?room" if is_for_the_room else ""),
        live_version=number,
        is_refresh=request.is_from_script,
        **context(),
    )
    response["ETag"] = etag
    return response


def has_seen(request: EventRequest, etag: str) -> bool:
    return request.is_from_script and request.http.META.get("HTTP_IF_NONE_MATCH") == etag


def not_modified(etag: str, version: int) -> HttpResponse:
    """Tells a page that what it shows is right for this version too."""
    return HttpResponseNotModified(headers={"ETag": etag, "X-Version": version})


def _etag(request: EventRequest, version: Watching | str) -> str:
    """The page's ETag. That of staff names their role, so that the page follows a change of it."""
    event, by = request.event, request.by
    if isinstance(version, Watching):
        version = etag_of(version, event, by.person)
        if not by.is_staff:
            return version
    viewer = f"{event.created_at} {by.role} {by.person and by.person.pk}"
    return 'W/"' + digest(f"{viewer} {version}")[:24] + '"'
