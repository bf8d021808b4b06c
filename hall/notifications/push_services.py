"""The browsers' push services. An endpoint comes from a player, so the server sends to no other address."""

import re

HOSTS = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers that are built on it
    r"jmt17\.google\.com",  # Chromium's other channels
    r"updates\.push\.services\.mozilla\.com",  # Firefox
    r"[a-z0-9-]{1,63}\.push\.apple\.com",  # Safari
    r"[a-z0-9-]{1,63}\.notify\.windows\.com",  # Edge on Windows
)


def is_push_service(endpoint: str) -> bool:
    """The host must stand alone between ``https://`` and a slash, so that no parser can read another."""
    return any(re.fullmatch(rf"https://{host}/[!-~]*", endpoint) for host in HOSTS)
