"""Taking an erased person out of a snapshot.

A snapshot may have an older schema, in which an erasure cannot be made again. So one that holds the person
loses their event, and keeps every other event and account.
"""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus
from uuid import UUID

from django.apps import apps
from django.db.models import BinaryField, CharField, Field, JSONField, Model, TextField

from exchange.backups.editing import OpenBackup, RowIds, id_column, models_of, open_backup, remove_rows
from exchange.erasure.mentions import Kind, Person
from exchange.erasure.passages import ERASED_NAME
from exchange.erasure.texts import is_plain_text, texts_within
from exchange.event_rows import columns, links, target
from exchange.models import UnfinishedErasure

_EVENT, _ENTRY, _PLAYER = "tournament.event", "tournament.entry", "tournament.player"
_OUTSIDE_RESULT = "tournament.outsideresult"
_IMPORT, _IMPORT_FILE = "exchange.importjob", "exchange.importfile"
_SUBMISSION, _SUBMISSION_BEFORE_0007 = "tournament.formsubmission", "tournament.press"
_NOT_SEARCHED = {"rosters.storedcatalogue", "rosters.unreadfile"}  # a game's data; the first is 0.1.0's


def erase_from_snapshot(path: Path, erasure: UnfinishedErasure) -> bool:
    """Removes the person's event from a snapshot that holds them, and returns whether it did.

    Any other snapshot loses only stored searches for their name.
    """
    _remove_unfinished_work(path)
    if erasure.player_ids:
        return _erase_players(path, set(map(UUID, erasure.player_ids)))
    person = Person(erasure.names, others=())
    with open_backup(path) as (backup, _manifest):
        models = models_of(backup)
        if not (event := _event_rows(backup, models, erasure)):
            return False
        submission = models.get(_SUBMISSION) or models[_SUBMISSION_BEFORE_0007]
        searches = _searches(backup, submission, erasure.event_slug)
        is_held = _holds_entry(backup, models[_ENTRY], erasure) or any(
            _holds_erased_text(backup, model, ids, person) for model, ids in event.items()
        )
        players = _players_only_there(backup, models, event)
    if is_held:
        remove_rows(path, {**event, **players, submission: set(searches)})
        _mark_event_removed(path)
    elif for_them := {id_ for id_, sought in searches.items() if person.mentions_in(sought)}:
        remove_rows(path, {submission: for_them})
    return is_held


def _remove_unfinished_work(path: Path) -> None:
    """Removes hidden events and uploaded archives, which may hold anyone and which no erasure can name."""
    with open_backup(path) as (backup, _manifest):
        if _IMPORT not in (models := models_of(backup)):
            return
        hidden = {id_ for id_, when in backup.rows(models[_EVENT], ["id", "clear_after"]) if when}
        jobs = {id_ for (id_,) in backup.rows(models[_IMPORT_FILE], ["job_id"])}
        if not (hidden or jobs):
            return
        rows = _with_linked(backup, models, {models[_EVENT]: hidden, models[_IMPORT]: jobs})
        rows = {**rows, **_players_only_there(backup, models, rows)}
    remove_rows(path, rows)


def _erase_players(path: Path, ids: set[UUID]) -> bool:
    """Removes lasting players, with their results in seasons and any event in which they still have an entry.

    Returns whether an event went. It can be one that has been deleted since.
    """
    with open_backup(path) as (backup, _manifest):
        if _PLAYER not in (models := models_of(backup)):
            return False
        players = {id_ for (id_,) in backup.rows(models[_PLAYER], ["id"]) if UUID(id_) in ids}
        entries = backup.rows(models[_ENTRY], ["event_id", "player_id"])
        events = {event for event, player in entries if player in players}
        rows = _with_linked(backup, models, {models[_EVENT]: events, models[_PLAYER]: players})
        rows = {**rows, **_players_only_there(backup, models, rows)}
    if players:
        remove_rows(path, rows)
    if events:
        _mark_event_removed(path)
    return bool(events)


def _mark_event_removed(path: Path) -> None:
    """The new name warns whoever restores the snapshot that an event is missing."""
    path.replace(path.with_name(re.sub("(-event-removed)?-(?=before|after)", "-event-removed-", path.name)))


def _event_rows(backup: OpenBackup, models: dict[str, type[Model]], erasure: UnfinishedErasure) -> RowIds:
    """The ids of the event and of every row that links to it, however indirectly.

    The time of its creation is matched too, since a deleted event may have had the same slug.
    """
    if _EVENT not in models:
        return {}
    events = {
        id_
        for id_, slug, created_at in backup.rows(models[_EVENT], ["id", "slug", "created_at"])
        if slug == erasure.event_slug and _moment(created_at) == erasure.event_created_at
    }
    return _with_linked(backup, models, {models[_EVENT]: events})


def _with_linked(backup: OpenBackup, models: dict[str, type[Model]], rows: RowIds) -> RowIds:
    found = newest = rows
    while any(newest.values()):
        newest = {
            model: _linked_to(backup, model, newest) - found.get(model, set()) for model in models.values()
        }
        found = {model: found.get(model, set()) | ids for model, ids in newest.items()}
    return {model: ids for model, ids in found.items() if ids}


def _players_only_there(backup: OpenBackup, models: dict[str, type[Model]], event: RowIds) -> RowIds:
    """The lasting players with no entry or result but in this event, and every row that links to them."""
    if _PLAYER not in models:
        return {}
    inside, outside, entries = set[Any](), set[Any](), event.get(models[_ENTRY], set())
    for id_, player in backup.rows(models[_ENTRY], ["id", "player_id"]):
        (inside if id_ in entries else outside).add(player)
    if _OUTSIDE_RESULT in models:
        outside.update(player for (player,) in backup.rows(models[_OUTSIDE_RESULT], ["player_id"]))
    players = {models[_PLAYER]: inside - outside - {None}}
    return {
        model: ids | event.get(model, set()) for model, ids in _with_linked(backup, models, players).items()
    }


def _linked_to(backup: OpenBackup, model: type[Model], parents: RowIds) -> set[Any]:
    return {
        id_
        for link in links(model)
        if (ids := parents.get(target(link)))
        for id_, parent in backup.rows(model, [id_column(model), str(link.column)])
        if parent in ids
    }


def _moment(written: str) -> datetime:
    moment = datetime.fromisoformat(written)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _searches(backup: OpenBackup, submission: type[Model], slug: str) -> dict[Any, str]:
    """The query strings that the event's form submissions redirected to. One can hold a name."""
    return {
        id_: unquote_plus(address.partition("?")[2])
        for id_, address in backup.rows(submission, ["id", "leads_to"])
        if f"/e/{slug}/" in address and "?" in address
    }


def _holds_entry(backup: OpenBackup, entry: type[Model], erasure: UnfinishedErasure) -> bool:
    rows = backup.rows(entry, ["id", "name"])
    return any(UUID(id_) == erasure.entry_id and name != ERASED_NAME for id_, name in rows)


def _holds_erased_text(backup: OpenBackup, model: type[Model], ids: set[Any], person: Person) -> bool:
    """Whether these rows hold text that names the person and has been erased from the live event.

    A text that the event still has does not count: it was kept on purpose, or is about a namesake.
    """
    if model._meta.label_lower in _NOT_SEARCHED:
        return False
    for column in columns(model):
        if column.choices or not isinstance(column, CharField | TextField | JSONField | BinaryField):
            continue
        for id_, value in backup.rows(model, [id_column(model), str(column.column)]):
            texts = _texts(column, _as_django_gives(column, value)) if id_ in ids else ()
            if naming := set(filter(person.mentions_in, texts)):
                now = set(_texts_now(model, column, id_))
                was_rewritten = any(ERASED_NAME in text for text in now)
                kinds = {mention.kind for text in naming - now for mention in person.mentions_in(text)}
                if kinds - {Kind.PART} or (kinds and was_rewritten):
                    return True
    return False


def _as_django_gives(column: "Field[Any, Any]", value: Any) -> Any:
    if isinstance(value, str) and isinstance(column, BinaryField):
        return bytes.fromhex(value.removeprefix(r"\x"))  # from PostgreSQL
    return json.loads(value) if isinstance(value, str) and isinstance(column, JSONField) else value


def _texts_now(model: type[Model], column: "Field[Any, Any]", id_: Any) -> Iterator[str]:
    for today in apps.get_models():
        if today._meta.label == model._meta.label and column.name in (c.name for c in columns(today)):
            for value in today._base_manager.filter(pk=id_).values_list(column.name, flat=True):
                yield from _texts(column, value)


def _texts(column: "Field[Any, Any]", value: Any) -> list[str]:
    if isinstance(column, BinaryField):
        value = bytes(value).decode(errors="replace") if is_plain_text(bytes(value)) else None
    return texts_within(json.loads(value) if column.name == "pack_json" else value)
