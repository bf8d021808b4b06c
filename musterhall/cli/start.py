"""``musterhall start``: what a double-click on the download does."""

import time
import traceback
import webbrowser
from typing import NoReturn

import click

from musterhall.cli.exits import UNUSABLE
from musterhall.cli.serve import PROCESSES, listening_address, run_server, say_where
from musterhall.data_folder import data_folder
from musterhall.fault_page import show_in_browser
from musterhall.running import Note
from musterhall.server.ports import first_free_port
from musterhall.startup import AlreadyRunning, start_django
from rulepacks.errors import Refusal

USUAL_PORT = 8000
PATIENCE_SECONDS = 120  # for another start, which may be upgrading the database


@click.command()
@click.option(
    "--host",
    default="0.0.0.0",
    envvar="MUSTERHALL_BOUND_HOST",
    help="The address to listen on; every interface by default.",
)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    envvar="MUSTERHALL_BOUND_PORT",
    help=f"The first port to try; by default the one used last time, or {USUAL_PORT}.",
)
def start(host: str, port: int | None) -> None:
    """Serve on a free port and open the browser. If Musterhall is running already, open that one."""
    click.echo("Musterhall is starting, and will open in your browser. Leave this window open.")
    try:
        _serve_or_open(listening_address(host), port)
    except Refusal as refusal:
        _give_up(str(refusal))
    except (Exception, SystemExit) as error:  # Granian exits if the web processes keep failing
        traceback.print_exc()
        _give_up(f"Musterhall met a fault that it did not expect: {error!r}.")


def _serve_or_open(host: str, port: int | None) -> None:
    note = Note(data_folder())
    latest = note.latest()  # links on players' phones and printed codes hold its port
    port = first_free_port(host, port or (latest.port if latest else USUAL_PORT))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (running := note.running()):
        try:
            return run_server(host, port, prepare=lambda: None, when_ready=_open, processes=PROCESSES)
        except AlreadyRunning:  # and not yet listening
            if time.monotonic() > deadline:
                raise
    click.echo(f"Musterhall is running already, at {running.url}")
    start_django()
    from hall.laptop.guard import is_a_laptop, opening_path

    webbrowser.open(running.url + (opening_path() if is_a_laptop() else ""))
    return None


def _open() -> None:
    webbrowser.open(say_where())


def _give_up(sentence: str) -> NoReturn:
    click.echo(f"\n{sentence}", err=True)
    show_in_browser(sentence)
    click.pause("\nPress any key to close this window.")  # only in a terminal
    raise SystemExit(UNUSABLE)
