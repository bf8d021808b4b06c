"""Saving many rows without keeping anyone else waiting. On SQLite, all events share one write lock."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic, sleep

from django.db import connection, transaction

Step = Callable[[], None]

# A writer that waits for SQLite's lock tries again every 25 ms at first, so it finds a gap of this length.
GAP_SECONDS = 0.03
MOST_STEPS = 200


def in_short_transactions(steps: Iterable[Step], *, before_each: Callable[[int], None]) -> None:
    """Runs the steps, a batch to a transaction. ``before_each`` begins each one, and is told its size.

    The next batch is drawn from ``steps`` in the gap, so that is the place for any slow preparation.
    """
    waiting = iter(steps)
    while batch := _next_batch(waiting):
        with transaction.atomic():
            before_each(len(batch))
            for step in batch:
                step()


def _next_batch(waiting: Iterator[Step]) -> list[Step]:
    batch, gap_ends = [], monotonic() + GAP_SECONDS
    for step in waiting:
        batch.append(step)
        if len(batch) == MOST_STEPS:
            let_others_write(gap_ends - monotonic())
            break
        if monotonic() > gap_ends:
            break
    return batch


def let_others_write(seconds: float = GAP_SECONDS) -> None:
    if seconds > 0 and not connection.in_atomic_block:  # inside one, they cannot
        sleep(seconds)
