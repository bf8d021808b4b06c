"""The two processes that a hosted installation runs beside the web server."""

import click
from django.conf import settings

from musterhall.celery import app
from musterhall.server.loops import repeat, repeat_beside
from musterhall.startup import start_django
from rulepacks.errors import Refusal


@click.command()
@click.option("--concurrency", default=2, type=click.IntRange(1, 64), show_default=True)
def worker(concurrency: int) -> None:
    """Hosted mode: run a Celery worker, which makes the draws."""
    _start_hosted()
    app.worker_main(["worker", "--loglevel=INFO", f"--concurrency={concurrency}", "--without-mingle"])


@click.command()
def sweeper() -> None:
    """Hosted mode: send again the jobs that a broker or a worker has lost, and end musters on time."""
    _start_hosted()
    from pairing.services.jobs import sweep
    from tableside.services.reveals import settle_deadlines

    repeat_beside(settle_deadlines, seconds=0.5)
    repeat(sweep, seconds=1)


def _start_hosted() -> None:
    start_django()
    if not settings.CELERY_BROKER_URL:
        raise Refusal("REDIS_URL is not set. Without it, `musterhall serve` makes the draws by itself.")
