"""Clearing away hidden events: large ones that were deleted, and imports that were refused or cut off."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from exchange.archives.stand_ins import spent_stand_ins, staff_of_unfinished
from exchange.event_rows import rows_of
from exchange.models import ImportFile, ImportJob
from exchange.short_transactions import let_others_write
from rosters.models import CatalogueVersion, RosterVersion
from rosters.services.catalogues import delete_if_unused
from tournament.models import Entry, Event, Game, LogLine, Membership, Player

_BATCH = 200
_LARGE_TABLES = (LogLine, RosterVersion, Game, Membership, Entry)  # the others go with them, or the event


def clear_hidden_events() -> None:
    """Clears all whose time has come. It can be cut off anywhere, and run in two processes at once."""
    for event in Event.with_hidden.filter(clear_after__lte=timezone.now()):
        _clear(event)
    clear_spent_stand_ins()
    for job_id in ImportFile.objects.exclude(job__state__in=ImportJob.ACTIVE).values_list("pk", flat=True):
        ImportFile.objects.filter(pk=job_id).delete()


def clear_now(hidden_slug: str) -> None:
    """Clears an unfinished import without waiting for its time. One that has finished has another slug."""
    for event in Event.with_hidden.filter(slug=hidden_slug).exclude(clear_after=None):
        Event.with_hidden.filter(pk=event.pk, slug=hidden_slug).update(clear_after=Event.AT_ONCE)
        _clear(event)
    clear_spent_stand_ins()


def clear_spent_stand_ins() -> None:
    for stand_in in spent_stand_ins():
        _delete_in_batches(Player.objects.filter(owner=stand_in))
        for version in CatalogueVersion.objects.filter(uploaded_by=stand_in).defer("content"):
            delete_if_unused(version)
        stand_in.delete()


def _clear(event: Event) -> None:
    row = Event.with_hidden.filter(pk=event.pk, clear_after__lte=timezone.now())
    if not row.update(clear_after=Event.AT_ONCE):  # its import has gone on after all; from here it cannot
        return
    for model in _LARGE_TABLES:
        _delete_in_batches(rows_of(event, model))
    with transaction.atomic():
        row.delete()
        staff_of_unfinished(event).delete()


def _delete_in_batches(rows: QuerySet[Any]) -> None:
    pks = list(rows.values_list("pk", flat=True))
    for start in range(0, len(pks), _BATCH):
        if start:
            let_others_write()
        rows.filter(pk__in=pks[start : start + _BATCH]).delete()
