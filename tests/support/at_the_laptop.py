"""The laptop's own pages, on a real server."""

import re
import sys

import httpx

from tests.support.processes import wait_until


def serve_on_wifi(laptop, processes):
    """Starts the laptop. Returns its process, and the link that it prints."""
    laptop.program = [sys.executable, "-m", "tests.support.laptop_on_wifi"]
    server = laptop.serve("serve", "--processes", str(processes))
    return server, wait_until(lambda: re.findall(r"http\S+/laptop/open/\S+/", laptop.output()), "the link")[0]


def client_from(address, url, **options):
    """Each request has a connection of its own, and so may go to any web process."""
    transport = httpx.HTTPTransport(local_address=address, limits=httpx.Limits(max_keepalive_connections=0))
    return httpx.Client(base_url=url, transport=transport, timeout=60, trust_env=False, **options)


def scan(laptop, link):
    """Opens a QR code's link as a phone would, from another address."""
    link = httpx.URL(link)
    with client_from("127.0.0.2", laptop.url) as phone:
        return phone.get(link.path, headers={"Host": link.netloc.decode()})
