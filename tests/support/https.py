"""An HTTPS proxy on loopback, such as a hosted installation stands behind."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress


@contextmanager
def https_proxy(certificate, port):
    """Gives the port at which it passes requests on to ``port``."""

    async def copy(reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                writer.write(chunk.replace(b" HTTP/1.1\r\n", b" HTTP/1.1\r\nX-Forwarded-Proto: https\r\n"))
        writer.close()

    async def connect(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(from_client, to_server), copy(from_server, to_client))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    runner, closing = asyncio.Runner(loop_factory=asyncio.new_event_loop), asyncio.Event()
    server, loop = runner.run(asyncio.start_server(connect, "127.0.0.1", 0, ssl=tls)), runner.get_loop()

    def serve():
        with runner:
            runner.run(closing.wait())
            server.close()

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(closing.set)
        thread.join()
