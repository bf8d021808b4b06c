"""Every text that an event holds, found from the models so that a new column is never missed."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.db.models import CharField, JSONField, Model, TextField
from django.utils.translation import gettext as _

from exchange.erasure.mentions import Person
from exchange.erasure.team_names import refold_team_names
from exchange.event_rows import columns, event_models, links, rows_of, target
from exchange.models import CarriedCode, PlayingStaff
from pairing.models import Draw
from rosters.models import RosterVersion, StoredReport, Upload
from rulepacks.errors import BadPack
from rulepacks.pack import parse_pack
from rulepacks.shipped import shipped_packs
from tournament.errors import Conflict
from tournament.models import Entry, Event, LogLine, PushSubscription

ERASED_TEXT = "(erased)"
# Columns, and keys of a log line, in which staff or players write what they like about someone.
FREE_TEXT = frozenset({"note", "reason"})
# Columns and keys that are never rewritten here: the program chose their values, or looks things up by them.
_CODES = frozenset(
    {"action", "basis", "digest", "request_digest", "request_id", "key", "id", "format", "slug", "time_zone"}
    | {"entry_ids", "media_type", "role", "result", "tournament.game.reason", "tournament.sheet.sides"}
    | {"tournament.entry.name", "tournament.entry.folded_name", "tournament.entry.email"}
    | {"tournament.team.folded_name"}
)
# Columns and keys that hold sentences. The rest hold the names of things, which other rows may refer to.
_PROSE = FREE_TEXT | {"text", "title", "house_rules", "briefing", "summary", "help", "error", "description"}
_AFFILIATIONS = frozenset({"club", "faction"})
_PROSE |= {"before", "after", "barred", "venue", "fee", "contact"} | _AFFILIATIONS
# Erasing deals with each of these in its own way.
_NOT_SEARCHED = (Draw, StoredReport, CarriedCode, PlayingStaff, PushSubscription)
_LONGEST_IN_A_PACK = 1000
_MOST_SEARCHED_BYTES = 2**20


@dataclass(frozen=True, slots=True)
class TextLocation:
    """Where a text is stored."""

    model: type[Model]
    key: str  # its column, or its key within that
    is_theirs: bool  # its row is about the person, and about no other player

    @property
    def is_prose(self) -> bool:
        return self.key in _PROSE or self.key.isdigit()  # a barred unit's reason is under its number

    @property
    def is_their_change(self) -> bool:
        """Whether it is in the log of a change to their entry. "Ariadna" is then a name, not the faction."""
        return self.is_theirs and self.model is LogLine and self.key in ("before", "after")

    @property
    def is_anothers_club_or_faction(self) -> bool:
        return self.key in _AFFILIATIONS and not self.is_theirs


Rewrite = Callable[[str, TextLocation], str]


def rewrite_texts(event: Event, entry: Entry | None, person: Person, rewrite: Rewrite, *, save: bool) -> None:
    """Passes through ``rewrite`` each text of the rows that mention the person.

    A note about ``entry`` is erased whole: it could identify them.
    """
    models = [model for model in event_models() if model not in _NOT_SEARCHED]
    for model in sorted(models, key=lambda model: model is LogLine):  # the log only repeats the others
        for pk, changes in list(_changes_in(event, model, entry, person, rewrite)):
            if save:
                model._base_manager.filter(pk=pk).update(**_fitted(model, changes))
    if save:
        refold_team_names(event)
    for upload in _text_files(event, entry):
        text = bytes(upload.content).decode(errors="surrogateescape")
        if (clean := rewrite(text, TextLocation(Upload, "text", is_theirs=False))) != text and save:
            Upload.objects.filter(pk=upload.pk).update(content=clean.encode(errors="surrogateescape"))


def _changes_in(
    event: Event, model: type[Model], entry: Entry | None, person: Person, rewrite: Rewrite
) -> Iterator[tuple[Any, dict[str, Any]]]:
    texts = [
        column.name
        for column in columns(model)
        if isinstance(column, CharField | TextField | JSONField)
        and not column.choices
        and not {column.name, f"{model._meta.label_lower}.{column.name}"} & _CODES
    ]
    if not texts:
        return
    to_entries = (
        ["pk"] if model is Entry else [link.attname for link in links(model) if target(link) is Entry]
    )
    rows, own = rows_of(event, model), str(entry.pk) if entry else ""
    if entry and model in (RosterVersion, Upload):  # theirs are deleted
        rows = rows.exclude(**{"entry" if model is RosterVersion else "version__entry": entry})
    for row in rows.values(
        *{"pk", *texts, *to_entries, *(["entry_ids"] if model is LogLine else [])}
    ).iterator():
        players = {str(row[link]) for link in to_entries if row[link]} | set(row.get("entry_ids", ()))
        old = {name: json.loads(row[name]) if name == "pack_json" else row[name] for name in texts}
        new = _without_notes(old, model) if own in players else old
        if any(map(person.mentions_in, texts_within(new))):  # far quicker than rewriting every row
            new = _rewritten(new, TextLocation(model, "", is_theirs=players == {own}), rewrite)
        if changes := {name: value for name, value in new.items() if value != old[name]}:
            yield row["pk"], changes


def _without_notes(row: dict[str, Any], model: type[Model]) -> dict[str, Any]:
    if model is Entry:
        return {"faction": row["faction"]}  # the rest is emptied
    blanked = {key: ERASED_TEXT for key in FREE_TEXT if isinstance(row.get(key), str) and row[key]}
    if model is LogLine:
        details = row["details"]
        keys = {key for key in FREE_TEXT | {"unit"} if details.get(key)}
        keys |= {"before", "after"} if details.get("key") in ("fixed_table", "user") else set()
        return row | blanked | {"details": details | dict.fromkeys(keys, ERASED_TEXT)}
    return row | blanked


def _rewritten(value: Any, place: TextLocation, rewrite: Rewrite) -> Any:
    if isinstance(value, dict):
        return {
            key: inner
            if key in _CODES
            else _rewritten(inner, replace(place, key=_key_of_value(value, key)), rewrite)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [_rewritten(inner, place, rewrite) for inner in value]
    is_typed = isinstance(value, str) and (place.is_their_change or value not in _own_words())
    return rewrite(value, place) if is_typed else value


def _key_of_value(details: dict[str, Any], key: str) -> str:
    """The key that says what a value is.

    In a log line about a faction, "before" and "after" hold factions.
    """
    changed = str(details.get("key"))
    return changed if key in ("before", "after") and changed in _AFFILIATIONS else key


@cache
def _own_words() -> frozenset[str]:
    """Musterhall's own texts, which are left alone: a player called Major is not named in them."""
    packs = [pack.model_dump(mode="json") for pack in shipped_packs().values()]
    return frozenset(texts_within(["", ERASED_TEXT, *packs]))


def texts_within(value: Any) -> list[str]:
    texts, values = [], [value]
    for each in values:  # which grows as it is read
        if isinstance(each, str):
            texts.append(each)
        elif isinstance(each, dict):
            values += each.values()
        elif isinstance(each, list):
            values += each
    return texts


def _fitted(model: type[Model], changes: dict[str, Any]) -> dict[str, Any]:
    """The changes, cut to their columns' lengths, since what replaces a name can be longer than it."""
    most = {column.name: column.max_length for column in columns(model)}
    fitted = {name: new[: most[name]] if isinstance(new, str) else new for name, new in changes.items()}
    return fitted | ({"pack_json": _pack_json(changes["pack_json"])} if "pack_json" in changes else {})


def _pack_json(pack: dict[str, Any]) -> str:
    cut = _rewritten(
        pack, TextLocation(Event, "", is_theirs=False), lambda text, place: text[:_LONGEST_IN_A_PACK]
    )
    try:
        return parse_pack(cut).model_dump_json()
    except BadPack as fault:
        raise Conflict(
            _(
                "Nothing was erased, since the event's rules would be left with a fault: {fault} "
                "Take the name out of the rules yourself, or choose to keep that text."
            ).format(fault=fault)
        ) from fault


def _text_files(event: Event, entry: Entry | None) -> Iterator[Upload]:
    """Other players' lists that were sent as plain text. A zip file or a photo cannot be rewritten."""
    uploads = rows_of(event, Upload).exclude(media_type__regex="^image/|pdf$").exclude(version__entry=entry)
    for upload in uploads.iterator(chunk_size=10):
        if is_plain_text(bytes(upload.content)):
            yield upload


def is_plain_text(content: bytes) -> bool:
    return len(content) <= _MOST_SEARCHED_BYTES and b"\0" not in content
