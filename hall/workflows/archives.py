"""Importing an archive, from a page or from the API."""

from typing import IO

from exchange.services.archives import import_archive
from hall.wording.log import log_sentence
from tournament.models import Event, User


def bring_in(file: IO[bytes], *, user: User, slug: str) -> Event:
    return import_archive(file, user=user, slug=slug, also_check=_word_the_log)


def _word_the_log(event: Event) -> None:
    names = {str(entry.pk): str(entry) for entry in event.entries.all()}
    for line in event.log.all():
        log_sentence(line, names, event.pack)
