"""Handing encrypted messages to push services, many at once and within a time limit."""

import asyncio
import ssl
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from types import TracebackType
from typing import Self
from urllib.parse import urlsplit

import aiohttp
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPusher

from hall.notifications.keys import private_key
from hall.notifications.messages import Parcel
from hall.notifications.push_services import is_push_service
from tournament.keys import digest

SECONDS_TO_ANSWER = 5.0
KEPT_FOR = timedelta(minutes=30)  # by a service, for a phone that is out of reach
GONE = 410


class Sender:
    """Keeps its connections from one batch to the next. Use it in a ``with``."""

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self._session: aiohttp.ClientSession | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._session:
            self._runner.run(self._session.close())
        self._runner.close()

    def send(self, parcels: Sequence[Parcel]) -> list[int | None]:
        """Each parcel's HTTP status, or None if its service did not answer in time."""
        return self._runner.run(self._send_all(parcels)) if parcels else []

    async def _send_all(self, parcels: Sequence[Parcel]) -> list[int | None]:
        self._session = self._session or aiohttp.ClientSession(
            # The limit is for each host, so that one that hangs takes no connection from the others.
            connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(), limit=0, limit_per_host=100),
            timeout=aiohttp.ClientTimeout(total=SECONDS_TO_ANSWER),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        return await asyncio.gather(*(_post(self._session, parcel) for parcel in parcels))


async def _post(session: aiohttp.ClientSession, parcel: Parcel) -> int | None:
    """pywebpush only encrypts here, since its own sending follows redirects."""
    to = parcel.subscription
    if not is_push_service(to.endpoint):  # the list may have changed since it was stored
        return GONE
    browser = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.public_key, "auth": to.secret}})
    headers = {
        "Authorization": _authorization(to.service, int(time.time()) // 3600),
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_FOR.seconds),
        "Topic": digest(f"{to.pk} {parcel.tag}")[:32],
        "Urgency": "high",  # or a sleeping phone is left to sleep
    }
    body = browser.encode(parcel.payload)["body"]
    try:
        async with session.post(to.endpoint, data=body, headers=headers, allow_redirects=False) as answer:
            return answer.status
    except (aiohttp.ClientError, OSError):  # which a timeout is too
        return None


@lru_cache(maxsize=64)
def _authorization(service: str, hour: int) -> str:
    """One token an hour for each service. Its contact is this site."""
    contact = f"https://{urlsplit(settings.PUBLIC_URL).hostname}"
    claims = {"aud": f"https://{service}", "sub": contact, "exp": (hour + 12) * 3600}
    return str(Vapid(private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])
