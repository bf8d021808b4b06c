"""Saving an archive's rows as a hidden event, in short transactions."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import BinaryField, CharField, Field, ForeignKey, JSONField, Model, TextField
from django.utils import timezone
from django.utils.translation import gettext as _

from exchange.archives import limits
from exchange.archives.contents import archived_columns, has_uuid, is_set_later, loading_order
from exchange.archives.ids import masked, masked_within, new_mask
from exchange.archives.players import unsaved_player
from exchange.archives.reading import Archive, require_likely_size
from exchange.archives.spool import Row
from exchange.archives.stand_ins import new_staff_placeholder, new_stand_in
from exchange.event_rows import target
from exchange.models import Arrival, CarriedCode, PlayingStaff
from exchange.short_transactions import Step, in_short_transactions
from exchange.zips import Damaged, FromNewerVersion
from rosters.models import CatalogueVersion
from rosters.services.catalogues import store_catalogue
from rulepacks.errors import Refusal
from tournament.errors import Conflict
from tournament.keys import digest
from tournament.models import Entry, Event, User
from tournament.services.events import lock_slugs

Progress = Callable[[int, int], None]  # rows done, and due

ABANDONED_AFTER = timedelta(minutes=10)  # of silence; far longer than checking the largest event takes
_BATCH = 500


def keep_from_clearing(event: Event) -> None:
    """Begins each transaction of an import. It holds the hidden event's row, and puts its clearing off."""
    row = Event.with_hidden.filter(pk=event.pk, clear_after__gt=Event.AT_ONCE)
    if not row.update(clear_after=timezone.now() + ABANDONED_AFTER):
        raise Conflict(_("The import stood still for too long, and was given up. Try again."))


class Loader:
    def __init__(self, archive: Archive, progress: Progress) -> None:
        self._container, self._tables, self._people = archive.container, archive.tables, archive.people
        self._progress = progress
        self._upload_bytes = self._mask = self._done = 0
        self._ids = {model: self._uuids_of(model) for model in loading_order() if has_uuid(model)}
        self._uuids = {id_ for ids in self._ids.values() for id_ in ids}
        # From the archive's ids to this database's. A link is looked up here, so none can leave the archive.
        self._pks: dict[type[Model], dict[Any, Any]] = {model: {} for model in loading_order()}
        self._pks[User] = {}
        self._identities: set[UUID] = set()
        self._later: list[Step] = []

    def load(self, hidden_slug: str) -> Event:
        """Saves everything, for a stand-in. If it raises, the caller clears what it has left."""
        with transaction.atomic():
            lock_slugs()
            event = self._start(hidden_slug)
            copies = Event.with_hidden.filter(identity=event.identity).exclude(clear_after=None)
            has_twin = copies.exclude(pk=event.pk).exists()  # which may yet take the same ids
        if has_twin or any(_any_taken(model, ids) for model, ids in self._ids.items()):
            self._mask = new_mask()
        for model, ids in self._ids.items():
            self._pks[model] = {id_: masked(id_, self._mask) for id_ in ids}
        begin = partial(self._begin_batch, event)
        for model in loading_order():
            if model is not Event:
                in_short_transactions(self._inserts(model), before_each=begin)
        in_short_transactions(self._later, before_each=begin)
        in_short_transactions(self._people_of(event), before_each=lambda size: keep_from_clearing(event))
        return Event.with_hidden.get(pk=event.pk)

    def _start(self, hidden_slug: str) -> Event:
        self._stand_in = new_stand_in()
        [row] = self._tables.rows("tournament.event")
        with _faults_refused(_place(Event, 1)):
            event = Event(**self._values(Event, row), slug=hidden_slug, owner=self._stand_in)
            event.clear_after = timezone.now() + ABANDONED_AFTER
            self._save(event, row["id"])
        for person in self._people.staff:
            self._pks[User][person.id] = new_staff_placeholder(event, person.name).pk
        return event

    def _begin_batch(self, event: Event, size: int) -> None:
        keep_from_clearing(event)
        self._done += size
        rows = sum(map(self._tables.count, self._tables.labels)) - 1  # the event's own is saved first
        self._progress(self._done, rows + len(self._later))

    def _people_of(self, event: Event) -> Iterator[Step]:
        yield Arrival(event=event, id_mask=self._mask, code_salt=self._people.return_code_salt).save
        entries = self._pks[Entry]
        keys = dict(Entry.with_members.filter(event=event).values_list("pk", "key"))
        for id_, code in self._people.return_codes.items():
            if id_ in entries:
                yield CarriedCode(
                    entry_id=entries[id_], key_digest=digest(keys[entries[id_]]), digest=code
                ).save
        for id_, person in self._people.playing_staff.items():
            if id_ in entries:
                yield PlayingStaff(entry_id=entries[id_], **person.model_dump()).save

    def _uuids_of(self, model: type[Model]) -> list[str]:
        with _faults_refused(_("an id of {table}").format(table=model._meta.label_lower)):
            return [str(UUID(row["id"])) for row in self._tables.rows(model._meta.label_lower)]

    def _inserts(self, model: type[Model]) -> Iterator[Step]:
        for number, row in enumerate(self._tables.rows(model._meta.label_lower), 1):
            with _faults_refused(where := _place(model, number)):
                made = self._unsaved(model, row, where)
            yield _faults_refused(where)(partial(self._save, made, row["id"]))

    def _unsaved(self, model: type[Model], row: Row, where: str) -> Model:
        values = self._values(model, row)
        later = (column.attname for column in archived_columns(model).values() if is_set_later(column))
        links = {name: value for name in later if (value := values.pop(name, None))}
        made = model(**values)
        if has_uuid(model):
            made.pk = self._pks[model][row["id"]]
        if links:
            self._later.append(_faults_refused(where)(partial(_set_links, model, made.pk, links)))
        if isinstance(made, Entry) and row.get("player") is not None:
            identity = UUID(row["player"])
            if identity not in self._identities:
                made.player = unsaved_player(made, identity, self._stand_in)
            self._identities.add(identity)
        return made

    def _save(self, made: Model, id_in_archive: Any) -> None:
        if isinstance(made, Entry) and made.player:
            made.player.save(force_insert=True)
        made.save_base(raw=True, force_insert=True)  # as loaddata does, so that created_at is kept
        self._pks[type(made)][id_in_archive] = made.pk

    def _values(self, model: type[Model], row: Row) -> dict[str, Any]:
        """A column that the archive lacks is newer than the archive, and takes its default."""
        columns = archived_columns(model)
        if unknown := row.keys() - columns.keys() - {"id"}:
            why = _("{label} has a column, {column}, that this version lacks")
            raise FromNewerVersion(
                "archive", why.format(label=model._meta.label_lower, column=min(unknown)[:80])
            )
        given = {name: c for name, c in columns.items() if name in row and (model, name) != (Entry, "player")}
        return {column.attname: self._value(column, row[name]) for name, column in given.items()}

    def _value(self, column: "Field[Any, Any]", value: Any) -> Any:
        if value is None:
            return None
        if isinstance(column, ForeignKey) and target(column) is CatalogueVersion:
            return self._catalogue(value).pk
        if isinstance(column, ForeignKey):
            if value not in self._pks[target(column)]:
                raise ValidationError(_("its {column} is not in the archive").format(column=column.name))
            return self._pks[target(column)][value]
        if isinstance(column, JSONField):
            json.dumps(value, allow_nan=False)
            return masked_within(value, self._uuids, self._mask)
        if isinstance(column, BinaryField):
            return self._upload(value)
        if isinstance(column, CharField | TextField) and not isinstance(value, str):
            raise ValidationError(_("its {column} must be text").format(column=column.name))
        try:
            return (
                value
                if value == "" and isinstance(column, CharField | TextField)
                else column.clean(value, None)
            )
        except ValidationError as error:
            raise ValidationError(_("its {column} is not valid").format(column=column.name)) from error

    def _catalogue(self, value: Any) -> CatalogueVersion:
        """Stores a pinned catalogue. Format 1 held it in its row, where later ones name a file."""
        is_in_row = isinstance(value, dict)
        content = (
            zlib.compress(json.dumps(value, sort_keys=True).encode()) if is_in_row else self._upload(value)
        )
        try:
            return store_catalogue(content, self._stand_in)
        except (Refusal, ValueError, zlib.error) as error:
            raise Damaged("archive", _("its {part} cannot be read").format(part=_("catalogues"))) from error

    def _upload(self, name: str) -> bytes:
        """An upload's bytes.

        They count towards the limit for each row that names them, since each stores a copy.
        """
        content = self._container.read(name, most_bytes=limits.MOST_UPLOAD_BYTES)
        self._upload_bytes += len(content)
        require_likely_size(self._upload_bytes, self._container)
        return content


def _any_taken(model: type[Model], ids: list[str]) -> bool:
    batches = (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
    return any(model._base_manager.filter(pk__in=batch).exists() for batch in batches)


def _set_links(model: type[Model], pk: Any, links: dict[str, Any]) -> None:
    model._base_manager.filter(pk=pk).update(**links)


def _place(model: type[Model], number: int) -> str:
    return _("row {number} of {table}").format(number=number, table=model._meta.label_lower)


@contextmanager
def _faults_refused(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Damaged("archive", _("in {where}, {why}").format(where=where, why=error.messages[0])) from error
    except IntegrityError as error:
        raise Damaged(
            "archive", _("{where} is incomplete, or repeats another").format(where=where)
        ) from error
    except (AttributeError, DataError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise Damaged("archive", _("{where} cannot be read").format(where=where)) from error
