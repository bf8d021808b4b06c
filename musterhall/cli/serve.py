"""``musterhall serve``: migrates the database and starts the server."""

import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address

import click
import segno
from django.conf import settings
from django.urls import reverse

from musterhall.data_folder import data_folder, require_writable
from musterhall.running import Note, Serving
from musterhall.server.ports import sole_use_of_port
from musterhall.startup import alone_on_a_laptop, migrate, start_django
from rulepacks.errors import Refusal

PROCESSES = 1 if os.name == "nt" else 2  # Granian cannot run more than one on Windows


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on; every interface by default.")
@click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)
@click.option(
    "--processes", default=PROCESSES, type=click.IntRange(1, 64), show_default=True, help="Web processes."
)
def serve(host: str, port: int, processes: int) -> None:
    """Serve Musterhall, and say where to find it."""
    run_server(host, port, prepare=lambda: None, when_ready=say_where, processes=processes)


def run_server(
    host: str,
    port: int,
    *,
    prepare: Callable[[], object],
    when_ready: Callable[[], object],
    processes: int = 1,
) -> None:
    """Migrates and serves. ``prepare`` runs after migrating, and before any request is taken."""
    host = listening_address(host)
    os.environ.update(MUSTERHALL_BOUND_HOST=host, MUSTERHALL_BOUND_PORT=str(port))
    if not (os.environ.get("DATABASE_URL") or settings.configured):  # loading the settings writes a key
        require_writable(data_folder())
    start_django()
    from exchange.backups.snapshots import is_laptop
    from exchange.erasure.copies import finish_erasures
    from hall.web.addresses import local_url
    from musterhall.server.supervisor import supervise

    note = Note(settings.DATA_DIR)

    def once_listening() -> None:
        if is_laptop():
            note.put_up(Serving(local_url(), port))
        when_ready()

    with (
        alone_on_a_laptop(otherwise="Use that one, or give this one its own MUSTERHALL_DATA_DIR."),
        sole_use_of_port(host, port),
        closing(note),
    ):
        migrate()
        finish_erasures()
        prepare()
        supervise(host, port, when_ready=once_listening, processes=processes)


def listening_address(host: str) -> str:
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host))
    except ValueError:
        raise Refusal(f"--host takes an IP address, such as 127.0.0.1, and not '{host}'.") from None


def say_where() -> str:
    """Prints the addresses, and gives the one at which the organiser begins."""
    from hall.laptop.guard import is_a_laptop, opening_path
    from hall.web.addresses import local_url, phone_urls
    from tournament.services.staff import invite_first_organiser

    phones = phone_urls()
    click.echo(f"Musterhall keeps its data in {settings.DATA_DIR}. Press Ctrl+C to stop it.\n")
    if phones:
        with suppress(UnicodeEncodeError):  # a console with no block characters still gets the addresses
            "▀▄█".encode(sys.stdout.encoding)
            segno.make_qr(phones[0]).terminal(compact=True, border=2)
        click.echo(f"\nOn phones:        {'  or  '.join(phones)}")
    else:
        click.echo("Phones cannot reach this computer until it is on a network and listening there.")
    if is_a_laptop():
        link = local_url() + opening_path()
        click.secho(f"\nStart here, on this computer:\n{link}", bold=True)
        return link
    click.echo(f"On this computer: {local_url()}")
    if invitation := invite_first_organiser():
        link = local_url() + reverse("invitation", args=[invitation.key])
        click.secho(f"\nStart here. This link works once, and makes you the organiser:\n{link}", bold=True)
        return link
    return local_url()
