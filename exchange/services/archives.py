"""Importing an archive, always as a new event."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import IO, Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import DatabaseError, IntegrityError, OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError

from exchange.archives.contents import IMPORTED
from exchange.archives.loading import Loader, keep_from_clearing
from exchange.archives.players import hand_players_over
from exchange.archives.reading import read_archive
from exchange.archives.spool import full_disk_refused, scratch_file
from exchange.models import ImportJob
from exchange.playing_staff import link_to_own_entry
from exchange.services.clearing import clear_now
from exchange.zips import Damaged, FromNewerVersion
from pairing import engine
from pairing.models import Draw
from rosters.models import CatalogueVersion, RosterVersion
from rosters.queries.catalogues import catalogue_of
from rosters.readers import roster_from_json
from rulepacks.errors import NewerPack
from tournament.access import Actor
from tournament.errors import Forbidden, Invalid
from tournament.models import Event, Role, Staff, User
from tournament.queries.event_state import load_event_state
from tournament.queries.standings import standings
from tournament.services.change import changing
from tournament.services.events import free_slug, lock_slugs
from tournament.services.jobs import finish, heartbeat


def import_archive(
    file: IO[bytes],
    *,
    user: User,
    slug: str = "",
    also_check: Callable[[Event], object] = lambda event: None,
    job: ImportJob | None = None,
) -> Event:
    """Imports an archive as a new event, which stays hidden until the whole of it is saved and checked.

    ``also_check`` lets a higher layer try out the new event. If it raises, the archive is refused.
    A ``job`` is told of the progress, and is finished in the transaction that shows the event.
    """
    require_may_import(user, slug)
    hidden_slug = f"importing-{(job.pk if job else uuid4()).hex}"
    for attempt in range(1, job.attempt if job else 0):
        clear_now(f"{hidden_slug}-{attempt}")
    hidden_slug += f"-{job.attempt}" if job else ""

    def progress(done: int, due: int) -> None:
        if job:
            heartbeat(job, done=done, due=due)

    try:
        with full_disk_refused(), scratch_file() as spool:
            archive = read_archive(file, spool=spool)
            event = Loader(archive, progress).load(hidden_slug)
        _require_usable(event, also_check)
        with transaction.atomic():
            _hand_over(event, user, slug)
            if job:
                finish(job, slug=event.slug)
    finally:
        # After an error the rest is cleared in the background. A savepoint keeps it from spoiling the import.
        with suppress(DatabaseError), transaction.atomic() if connection.in_atomic_block else nullcontext():
            clear_now(hidden_slug)
    return event


def require_may_import(user: User, slug: str) -> None:
    if not user.creates_events:
        raise Forbidden(_("Your account helps at events that it is invited to, and cannot import them."))
    if slug and Event.with_hidden.filter(slug=slug).exists():
        raise _taken(slug)


def _taken(slug: str) -> Invalid:
    sentence = _("Another event has the address '{slug}'. Choose a different one.")
    return Invalid(sentence.format(slug=slug), field="slug")


def _hand_over(event: Event, user: User, slug: str) -> None:
    """Gives a hidden event to its importer, and shows it."""
    lock_slugs()
    keep_from_clearing(event)
    assert event.owner
    hand_players_over(event, event.owner, user)
    CatalogueVersion.objects.filter(uploaded_by=event.owner).update(uploaded_by=user)
    event.slug, event.owner, event.clear_after = slug or free_slug(event.name), user, None
    try:
        event.save(update_fields=["slug", "owner", "clear_after"])
    except IntegrityError:
        raise _taken(event.slug) from None
    Staff.objects.create(event=event, user=user, role=Role.ORGANISER)
    link_to_own_entry(event, user)
    with changing(event, Actor(user, Role.ORGANISER)) as change:
        change.log(IMPORTED, public=True)
        change.refresh_everything()


def _require_usable(event: Event, also_check: Callable[[Event], object]) -> None:
    """Refuses an imported event whose JSON columns cannot be used.

    They have no constraints, so each is tried.
    """
    rosters = RosterVersion.objects.filter(entry__event=event).values_list("roster", flat=True)
    draws = Draw.objects.filter(round__pod__stage__event=event).values_list("file", flat=True)
    trials: dict[str, Callable[[], object]] = {
        gettext_noop("rule pack"): lambda: event.pack,
        gettext_noop("time zone"): lambda: ZoneInfo(event.time_zone),
        gettext_noop("games and sheets"): lambda: standings(load_event_state(event)),
        gettext_noop("draws"): lambda: _try_each(engine.from_file, draws),
        gettext_noop("rosters"): lambda: _try_each(
            lambda roster: roster is None or roster_from_json(roster), rosters
        ),
        gettext_noop("catalogues"): lambda: catalogue_of(event),
        gettext_noop("log and pairings"): lambda: also_check(event),
    }
    for part, trial in trials.items():
        try:
            trial()
        except (NewerPack, OperationalError):
            raise
        except Exception as error:  # whatever would have been a fault on a page
            if isinstance(error, ValidationError) and error.errors()[0]["type"] == "extra_forbidden":
                raise FromNewerVersion(
                    "archive", _("there is a key in its {part} that this version lacks").format(part=_(part))
                ) from error
            raise Damaged("archive", _("its {part} cannot be read").format(part=_(part))) from error


def _try_each(reader: Callable[[Any], object], values: QuerySet[Any, Any]) -> None:
    for value in values.iterator(chunk_size=1):  # each can be large
        reader(value)
