"""Importing an archive: at once, or as a job for a page that would otherwise keep its organiser waiting."""

import io
from datetime import timedelta
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from exchange.archives.contents import FORMAT
from exchange.models import ImportFile, ImportJob
from exchange.services.archives import import_archive, require_may_import
from exchange.zips import Container
from hall.log.sentences import log_sentence
from hall.rounds.briefing import primary_lines
from hall.rounds.match_reasons import why_matched
from hall.rounds.reasons import why_paired
from tournament.errors import Conflict
from tournament.models import Entry, Event, User
from tournament.queries.event_state import load_event_state
from tournament.services.accounts import lock_account
from tournament.services.jobs import JobKind

MOST_BYTES_AT_ONCE = 2**20  # unpacked; about a second's work


def open_archive(file: IO[bytes], *, user: User, slug: str) -> Event:
    return import_archive(file, user=user, slug=slug, also_check=_put_into_words)


@transaction.atomic
def open_or_queue(file: IO[bytes], *, user: User, slug: str) -> Event | ImportJob:
    """Imports a small archive in one transaction, and starts a job for any other."""
    lock_account(user)
    require_may_import(user, slug)
    is_small = Container(file, "archive", FORMAT).unpacked_bytes <= MOST_BYTES_AT_ONCE
    file.seek(0)
    user.import_jobs.filter(state=ImportJob.State.FAILED).delete()
    if is_small:
        return open_archive(file, user=user, slug=slug)
    if user.import_jobs.filter(state__in=ImportJob.ACTIVE).exists():
        raise Conflict(
            _("Your last archive is still being imported. If this is another, send it after that.")
        )
    user.import_jobs.all().delete()
    job = IMPORTS.start(user=user, slug=slug)
    ImportFile.objects.create(job=job, content=file.read())
    return job


def _import(job: ImportJob) -> None:
    file = io.BytesIO(job.file.content)
    import_archive(file, user=job.user, slug=job.slug, also_check=_put_into_words, job=job)


def _put_into_words(event: Event) -> None:
    names = {str(entry.pk): str(entry) for entry in Entry.with_members.filter(event=event)}
    for line in event.log.iterator(chunk_size=20):
        log_sentence(line, names, event.pack)
    pods = [pod for stage in load_event_state(event).stages for pod in stage.pods]
    for round_state in (each for pod in pods for each in pod.rounds):
        primary_lines(event.pack, round_state.round)
        for game in round_state.games:
            why_paired(game, event.pack)
        for match in round_state.matches:
            why_matched(match, event.pack)


# Reading a large archive, and checking its event, each pass without a heartbeat.
IMPORTS = JobKind("exchange.import_archive", ImportJob, _import, dead_after=timedelta(minutes=1))
