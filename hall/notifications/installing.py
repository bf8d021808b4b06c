"""What makes an event an app on a phone's home screen: its manifest, its service worker and its start."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.translation import get_language

from hall.notifications.cookies import subscription_here
from hall.notifications.passes import holder_of, pass_for
from hall.web.cookies import remember
from hall.web.decorators import public_page
from hall.web.event_request import EventRequest
from hall.web.markup import asset
from tournament.services.push import use_pass

HALL_GREEN = "#11332e"
ICON_SIZES = (192, 512)
_KEPT_AN_HOUR = {"Cache-Control": "private, max-age=3600"}  # a browser asks again with every page
_KEEPS_APPS_APART = re.compile("iPhone|iPad|Macintosh")  # an iPad calls itself a Macintosh


@public_page
def manifest(request: EventRequest) -> HttpResponse:
    """Only Apple's devices get a pass. Others share their cookies, and Android shows Google the manifest."""
    _require_https()
    start, headers = request.url("start_app"), _KEPT_AN_HOUR | {"Vary": "Cookie, User-Agent"}
    if request.by.entry and _KEEPS_APPS_APART.search(request.http.headers.get("User-Agent", "")):
        start += f"?pass={pass_for(request.person)}"
        headers["Cache-Control"] = "no-store"
    icons = [
        {
            "src": asset(f"icons/app-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ]
    app = {
        "id": request.url("event"),
        "name": request.event.name,
        "lang": get_language(),
        "start_url": start,
        "scope": request.url("event"),
        "display": "standalone",
        "theme_color": HALL_GREEN,
        "background_color": HALL_GREEN,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


@public_page
def service_worker(request: EventRequest) -> HttpResponse:
    """It is served under the event, which gives each event a subscription of its own."""
    _require_https()
    script = Path(str(finders.find("js/service-worker.js"))).read_bytes()
    return HttpResponse(script, "text/javascript", headers=_KEPT_AN_HOUR)


@public_page
def start_app(request: EventRequest) -> HttpResponse:
    """A pass is used by a button, since whatever fetches the address to preview it would use it up."""
    token = request.http.GET.get("pass", "")
    if request.by.entry or not token:
        return request.redirect("now" if request.by.entry else "event")
    person = holder_of(request.event, token)
    if person and not request.is_post:
        return request.render("notifications/start.html", person=person)
    if person and use_pass(token):
        subscription_here(request).exclude(entry=person).delete()
        return remember(request.redirect("my_notifications"), person)
    return request.redirect("come_back")


def _require_https() -> None:
    if not settings.IS_HTTPS:
        raise Http404
