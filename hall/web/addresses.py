"""Where this installation can be reached. Links and QR codes come from here, never from a Host header."""

import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

from hall.web import networks

_EVERYWHERE = ("0.0.0.0", "::")


def listens_on_every_network() -> bool:
    return settings.BOUND_HOST in _EVERYWHERE


def local_url() -> str:
    """The address to open on the computer that is serving."""
    host = "localhost" if listens_on_every_network() else settings.BOUND_HOST
    return settings.PUBLIC_URL or _url(host)


def phone_urls() -> list[str]:
    """The addresses that phones may reach, the chosen or likeliest first.

    They are listed afresh each time, since a laptop may join the venue's wifi late.
    """
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not listens_on_every_network():
        return [] if ip_address(settings.BOUND_HOST).is_loopback else [_url(settings.BOUND_HOST)]
    return [_url(network.address) for network in networks.available()]


def link_to(path: str) -> str:
    return next(iter(phone_urls()), local_url()) + path


@lru_cache(maxsize=64)
def _is_an_address(host: str) -> bool:
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def is_own_host(host: str) -> bool:
    """Whether to answer requests for this host.

    Any IP address is safe, since someone else's page can point only a name at this server (DNS rebinding).
    """
    if host == urlsplit(settings.PUBLIC_URL).hostname or _is_an_address(host):
        return True
    own_name = socket.gethostname().lower().removesuffix(".local")
    return host in ("localhost", own_name, f"{own_name}.local")


def _url(host: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.BOUND_PORT}"
