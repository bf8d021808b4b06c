"""A bare HTTP client. It shares the cores with the server it measures, so it must cost next to nothing."""

import asyncio
import gzip
import json
import re
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any

GIVE_UP_SECONDS = 10  # as the pages do

_MESSAGE = re.compile(rb"(?:event: (\w+)\n)?data: (.*)\n\n")


@dataclass(frozen=True)
class Answer:
    status: int  # 0 if there was none
    headers: Mapping[str, str]
    body: bytes
    seconds: float

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "content-encoding" in self.headers else self.body).decode()


class Connection:
    """An HTTP connection that is kept open, as a browser's is."""

    def __init__(self, port: int, cookies: str = "") -> None:
        self.port, self._cookies = port, cookies
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._is_busy = False

    def request(self, path: str, headers: Mapping[str, str] | None = None, form: str = "") -> bytes:
        sent = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Cookie": self._cookies, **(headers or {})}
        if form:
            sent |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(form))}
        lines = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        return f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n{form}".encode()

    async def ask(self, path: str, headers: Mapping[str, str] | None = None, *, form: str = "") -> Answer:
        if self._is_busy:  # a browser would open another
            with closing(Connection(self.port, self._cookies)) as other:
                return await other.ask(path, headers, form=form)
        request, began, self._is_busy = self.request(path, headers, form), perf_counter(), True
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                return Answer(*await self._on_any_connection(request), perf_counter() - began)
        except (OSError, asyncio.IncompleteReadError):
            self.close()
            return Answer(0, {}, b"", perf_counter() - began)
        except asyncio.CancelledError:  # its page has been left, and the answer must reach no other
            self.close()
            raise
        finally:
            self._is_busy = False

    async def _on_any_connection(self, request: bytes) -> tuple[int, dict[str, str], bytes]:
        """Like a browser, it opens a new connection if the server has closed the idle one."""
        if self._streams and not self._streams[0].at_eof():
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                return await _exchange(*self._streams, request)
        self.close()
        self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        return await _exchange(*self._streams, request)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def _exchange(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, request: bytes
) -> tuple[int, dict[str, str], bytes]:
    writer.write(request)
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    status = int(first.split()[1])
    length = 0 if status in (204, 304) else int(headers["content-length"])
    return status, headers, await reader.readexactly(length)


class Stream(asyncio.Protocol):
    """Reads server-sent events. None is split between chunks, so the chunks' lengths are passed over."""

    def __init__(self, hear: Callable[[str, Any], None]) -> None:
        self._hear, self._unread = hear, b""
        self._ended = asyncio.Event()
        self._patience = asyncio.timeout(GIVE_UP_SECONDS)

    async def listen(self, connection: Connection, path: str) -> None:
        """Returns when the stream ends, or cannot be opened in time."""
        with suppress(OSError):
            async with self._patience:
                loop = asyncio.get_running_loop()
                transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", connection.port)
                with closing(transport):
                    transport.write(connection.request(path, {"Accept": "text/event-stream"}))
                    await self._ended.wait()

    def data_received(self, data: bytes) -> None:
        if self._patience.when() and not self._patience.expired():
            self._patience.reschedule(None)
        is_refused = data.startswith(b"HTTP/") and not data.startswith(b"HTTP/1.1 200")
        whole, end, self._unread = (self._unread + data).rpartition(b"\n\n")
        for name, value in _MESSAGE.findall(whole + end):
            self._hear(name.decode() or "version", json.loads(value))
        if is_refused or data.endswith(b"\r\n0\r\n\r\n") or data == b"0\r\n\r\n":
            self._ended.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended.set()
