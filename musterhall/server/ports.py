"""Finding a port, and keeping it to one server."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from rulepacks.errors import Refusal

PORTS_TRIED = 100


def own_address(host: str) -> str:
    """Where this computer reaches a server that listens on ``host``."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


@contextmanager
def sole_use_of_port(host: str, port: int) -> Iterator[None]:
    """Refuses a port that is in use, or that another Musterhall is about to use.

    Granian binds with SO_REUSEPORT, so two servers would share a port in silence, and it binds seconds
    after this check. So each server also holds the UDP port of the same number, which only one process can,
    whatever its data folder. Nothing is read from it.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with ExitStack() as held:
        try:
            held.enter_context(socket.socket(family, socket.SOCK_DGRAM)).bind((host, port))
            # Windows and macOS give out a port on every interface while another program has it on loopback.
            for address in {host, own_address(host)}:
                with socket.socket(family) as probe:
                    if os.name == "posix":
                        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                    probe.bind((address, port))
        except OSError as error:
            raise Refusal(
                f"Musterhall cannot listen on {host}, port {port}: {error.strerror}. "
                "If it is not running already, choose another with --port."
            ) from error
        yield


def first_free_port(host: str, wanted: int) -> int:
    """``wanted``, or the next that is free. If none is, it gives ``wanted``, and serving says why."""
    for port in range(wanted, min(wanted + PORTS_TRIED, 2**16)):
        with suppress(Refusal), sole_use_of_port(host, port):
            return port
    return wanted
