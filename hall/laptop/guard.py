"""Deciding whether a browser is on the laptop itself.

A loopback address does not prove it: a proxy or a tunnel on the same machine has one too, and need leave no
other trace. So the browser must also have been given a key, in the link that Musterhall opens as it starts.
"""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

COOKIE = "laptop"
COOKIE_SECONDS = 365 * 24 * 3600
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
_OF_PROXIES = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")

View = Callable[..., HttpResponseBase]


def is_a_laptop() -> bool:
    """Whether this installation has the laptop's pages. A hosted one has not, even on SQLite."""
    is_hosted = settings.PUBLIC_URL or settings.PROXIES or settings.CELERY_BROKER_URL
    return connection.vendor == "sqlite" and not (is_hosted or settings.IS_DEMO)


def opening_path() -> str:
    """The link that lets a browser in. It is the same at every start of one data folder."""
    return reverse("open_laptop", args=[_secret("link")])


def seems_on_laptop(request: HttpRequest) -> bool:
    """Whether the request came straight from this machine, as far as it shows. Enough to offer a link."""
    return (
        request.META.get("REMOTE_ADDR") in (*_LOOPBACK, settings.BOUND_HOST)
        and is_a_laptop()
        and request.headers.get("Host") in _own_hosts()
        and not any(name in request.headers for name in _OF_PROXIES)
    )


def is_opening_key(request: HttpRequest, key: str) -> bool:
    return _is_direct(request) and constant_time_compare(key, _secret("link"))


def let_in(response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE, _secret("cookie"), COOKIE_SECONDS, path=reverse("laptop"), httponly=True, samesite="Lax"
    )
    return response


def laptop_page(view: View) -> View:
    """For a page that only the laptop's own browser may open. It needs no account."""

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if _is_direct(request) and constant_time_compare(request.COOKIES.get(COOKIE, ""), _secret("cookie")):
            return require_http_methods(["GET", "HEAD", "POST"])(view)(request, **kwargs)
        return refuse(request)

    return never_cache(page)


def refuse(request: HttpRequest) -> HttpResponse:
    return render(request, "laptop/refused.html", status=403)


def _is_direct(request: HttpRequest) -> bool:
    """Another origin may link here, and no more. Another port of localhost would be sent the cookie."""
    is_own_page = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    is_a_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return seems_on_laptop(request) and (is_own_page or is_a_link)


def _own_hosts() -> set[str]:
    bound = ip_address(settings.BOUND_HOST)
    names = {"localhost", "127.0.0.1", "[::1]"}
    if not bound.is_unspecified:
        names.add(f"[{bound}]" if bound.version == 6 else str(bound))
    return names if settings.BOUND_PORT == 80 else {f"{name}:{settings.BOUND_PORT}" for name in names}


def _secret(purpose: str) -> str:
    return salted_hmac("laptop", purpose, algorithm="sha256").hexdigest()[:32]
