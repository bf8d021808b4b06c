"""The commands of a hosted installation, beside the web server."""

import socket
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click
from celery.signals import task_prerun
from django.conf import settings
from django.db import close_old_connections
from kombu.exceptions import KombuError
from redis import RedisError

from exchange.commands import command
from musterhall import startup
from musterhall.celery import app
from musterhall.cli.exits import WANTING
from musterhall.data_folder import data_folder
from musterhall.server.loops import repeat, repeat_beside
from rulepacks.errors import Refusal

SILENT_SECONDS = 30


@click.command()
def migrate() -> None:
    """Bring the database up to this version, and stop. `serve` does it too."""
    startup.start_django()
    with startup.alone_on_a_laptop(otherwise="Stop it first."):
        startup.migrate()
    click.echo("The database is up to date.")


@click.command()
@click.option("--concurrency", default=2, type=click.IntRange(1, 64), show_default=True)
def worker(concurrency: int) -> None:
    """Hosted mode: run a Celery worker, which makes the draws and does other slow work."""
    _start_hosted()
    task_prerun.connect(_drop_dead_connections)
    app.worker_main(["worker", "--loglevel=INFO", f"--concurrency={concurrency}", "--without-mingle"])


@click.command()
def sweeper() -> None:
    """Hosted mode: send again the jobs that a broker or a worker has lost, start mail, and end musters."""
    _start_hosted()
    from exchange.services.clearing import clear_hidden_events
    from musterhall.jobs import KINDS
    from rosters.services.reminders import queue_reminders
    from tableside.services.reveals import settle_deadlines

    def sweep_and_say_so() -> None:
        for kind in KINDS:
            kind.sweep()
        _heartbeat().touch()

    repeat_beside(settle_deadlines, seconds=0.5)
    repeat_beside(queue_reminders, seconds=10)
    repeat_beside(clear_hidden_events, seconds=5)
    repeat(sweep_and_say_so, seconds=1)


@click.command()
@click.argument("process", type=click.Choice(["web", "worker", "sweeper"]))
@click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True, help="Of `web`.")
def health(process: str, port: int) -> None:
    """Exit with 0 if that process is at work on this machine, and 1 if not."""
    checks = {"web": lambda: _web_answers(port), "worker": _worker_answers, "sweeper": _sweeper_sweeps}
    if not checks[process]():
        click.echo(f"The {process} process is not answering.", err=True)
        raise SystemExit(WANTING)


def _drop_dead_connections(**task: object) -> None:
    """Closes dead connections before each task, so that a worker recovers when the database restarts."""
    close_old_connections()


def _web_answers(port: int) -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as server:
            server.request("GET", "/healthz")
            return server.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _worker_answers() -> bool:
    _start_hosted()
    try:
        return bool(app.control.ping([f"celery@{socket.gethostname()}"], timeout=5))
    except (KombuError, RedisError, OSError):
        return False


def _sweeper_sweeps() -> bool:
    return _heartbeat().exists() and time.time() - _heartbeat().stat().st_mtime < SILENT_SECONDS


def _heartbeat() -> Path:
    return data_folder() / "sweeper-heartbeat"


def _start_hosted() -> None:
    startup.start_django()
    if not settings.CELERY_BROKER_URL:
        raise Refusal(f"REDIS_URL is not set. Without it, `{command('serve')}` makes the draws by itself.")
