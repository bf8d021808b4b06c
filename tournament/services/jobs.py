"""Running stored jobs, and running them again if a message or a worker is lost."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, Generic, TypeVar

from celery import shared_task
from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import KombuError

from rulepacks.errors import Refusal
from tournament.models.jobs import StoredJob

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=StoredJob)
State = StoredJob.State

MOST_ATTEMPTS = 3
RESEND_AFTER = timedelta(seconds=5)
# Multiplied by the square of the attempt: a dead worker is soon replaced, and a slow one gets longer each
# time.
PRESUMED_DEAD_AFTER = timedelta(seconds=10)


class Superseded(Exception):
    """The sweeper presumed this attempt dead, and another attempt has the job now."""


def heartbeat(job: StoredJob, **progress: object) -> None:
    """Shows that the job is alive, and saves its ``progress``. It ends an attempt that has lost the job."""
    if not _held(job).update(heard_at=timezone.now(), **progress):
        raise Superseded


def finish(job: StoredJob, **progress: object) -> None:
    """Marks the job as done. Call it in the transaction that saves the work, so that it is saved once."""
    heartbeat(job, state=State.DONE, **progress)


def _held(job: StoredJob) -> QuerySet[Any]:
    return type(job)._default_manager.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)


class JobKind(Generic[J]):
    """The jobs of one model. ``work`` does one, and calls ``finish``. If it raises, the job has failed.

    ``dead_after`` is how long its first attempt may go without a heartbeat.
    """

    def __init__(
        self,
        task_name: str,
        model: type[J],
        work: Callable[[J], None],
        *,
        dead_after: timedelta | None = None,
    ) -> None:
        def run(job_id: str) -> None:
            self.run(job_id)

        self._jobs, self._work, self._dead_after = model._default_manager, work, dead_after
        self.task = shared_task(name=task_name)(run)

    def start(self, **fields: object) -> J:
        """Stores a job, which is sent once the caller's transaction has been committed."""
        job = self._jobs.create(**fields)
        transaction.on_commit(partial(self._send, job))
        return job

    def run(self, job_id: object) -> None:
        """Runs a queued job. It ignores any other, so a task that is delivered twice is harmless."""
        if (job := self._claim(job_id)) is None:
            return
        try:
            self._work(job)
        except Superseded:
            return
        except Refusal as refusal:
            _held(job).update(state=State.FAILED, error=str(refusal))
        except OperationalError:
            raise  # the database is away: the job stays running, and is queued again
        except Exception:
            _held(job).update(state=State.FAILED, error=_("It failed on a fault in Musterhall; see its log."))
            raise

    def run_queued(self) -> None:
        """Runs the waiting jobs where there is no broker, as on a laptop.

        One thread does this for each kind, so a job that is already marked as running was interrupted.
        """
        if not self._jobs.filter(state__in=StoredJob.ACTIVE).exists():
            return
        self._requeue_dead(silent_for=timedelta(0))
        for job in self._jobs.filter(state=State.QUEUED).order_by("created_at"):
            self.task.apply(args=(str(job.pk),))

    def sweep(self) -> None:
        """Sends again the jobs that were never picked up, or whose worker has died.

        A broker can lose a message, and delivers a dead worker's again only after an hour.
        """
        self._requeue_dead(silent_for=self._dead_after or PRESUMED_DEAD_AFTER)
        for job in self._jobs.filter(state=State.QUEUED, heard_at__lte=timezone.now() - RESEND_AFTER):
            self._jobs.filter(pk=job.pk).update(heard_at=timezone.now())
            self._send(job)

    def _send(self, job: J) -> None:
        """Sends the job to the broker. If there is none, ``run_queued`` finds its row instead."""
        if settings.CELERY_BROKER_URL:
            from redis import RedisError  # seven megabytes that a laptop's processes have no use for

            try:
                self.task.delay(str(job.pk))
            except (KombuError, RedisError, OSError) as error:
                logger.warning(
                    "The broker is not answering (%s); the sweeper will send the job again.", error
                )

    def _claim(self, job_id: object) -> J | None:
        waiting = self._jobs.filter(pk=job_id, state=State.QUEUED)
        if (job := waiting.first()) is None:
            return None
        unclaimed = waiting.filter(attempt=job.attempt)
        job.attempt += 1
        return (
            job
            if unclaimed.update(state=State.RUNNING, attempt=job.attempt, heard_at=timezone.now())
            else None
        )

    def _requeue_dead(self, *, silent_for: timedelta) -> None:
        """Queues again the jobs whose worker has died, until they have had their attempts."""
        for job in self._jobs.filter(state=State.RUNNING):
            dead = _held(job).filter(heard_at__lte=timezone.now() - silent_for * job.attempt**2)
            if job.attempt < MOST_ATTEMPTS:
                dead.update(state=State.QUEUED)
            else:
                error = _("It was interrupted {times} times, and was not finished. Try again.")
                dead.update(state=State.FAILED, error=error.format(times=MOST_ATTEMPTS))
