"""Erasing a person and keeping their results. It is the one write that changes history."""

import re
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.models import CharField, JSONField, Max, Model, TextField
from django.utils.translation import gettext as _

from exchange.event_rows import columns, event_models, links, rows_of, target
from exchange.models import CarriedCode
from pairing.models import Draw
from rosters.models import RosterVersion, StoredCatalogue, Upload
from tableside.models import Muster, Stack
from tournament.access import Actor, Duty
from tournament.errors import Conflict
from tournament.keys import new_key
from tournament.models import Entry, Event, LogLine
from tournament.services.change import changing
from tournament.services.entries import fold_name

ERASED_NAME, ERASED_TEXT = "Erased player", "(erased)"
Scrub = Callable[[str], str]

# Columns, and keys of a log line, in which staff or players write what they like.
FREE_TEXT = frozenset({"note", "reason"})
# What the program or the rules chose, where a player called "Lots" or "Major" is a coincidence.
_NOT_ABOUT_PEOPLE = frozenset(
    {"action", "basis", "digest", "key_digest", "request_id", "key", "mission", "rolls", "entry_ids"}
    | {"roster", "names", "tournament.game.reason", "tableside.mark.name", "tournament.pod.name"}
)
_NAMES_OF_ROUNDS = frozenset({"round", "rounds", "pod"})  # in a log line: "Pod A" is not a player called A
_HANDLED_APART = (Event, Entry, Draw, Upload, StoredCatalogue)


def can_be_erased(entry: Entry) -> bool:
    return entry.has_dropped or entry.event.is_finished


def erase_entry(entry: Entry, *, by: Actor) -> None:
    with changing(entry.event, by) as change:
        change.require(Duty.RUN)
        event = change.event
        entry.refresh_from_db()
        if not can_be_erased(entry):
            raise Conflict(
                _("{player} is still in the event. Drop them first, or wait until it has finished.").format(
                    player=entry
                )
            )
        if connection.vendor == "sqlite":  # otherwise deleted text stays in the file's free pages
            connection.cursor().execute("PRAGMA secure_delete = ON")
        _delete_rosters(entry)
        _blank_what_is_about(entry)
        _hide_club_in_draws(entry)
        scrub = _scrubber(entry)
        for model in event_models().keys() - _HANDLED_APART:
            _scrub_table(event, model, scrub)
        _make_anonymous(entry)
        change.log("entry.erased", entry)
        change.refresh_everything()


def _delete_rosters(entry: Entry) -> None:
    """A muster is a choice from a roster, so it goes too."""
    RosterVersion.objects.filter(entry=entry).delete()
    Stack.objects.filter(seat__entry=entry).delete()
    Muster.objects.filter(game__seats__entry=entry).update(state=Muster.State.CARDS)


def _blank_what_is_about(entry: Entry) -> None:
    """A judge's note can identify someone without naming them."""
    for model in event_models().keys() - _HANDLED_APART:
        texts = [
            c.name for c in columns(model) if c.name in FREE_TEXT and isinstance(c, CharField | TextField)
        ]
        for link in (link for link in links(model) if target(link) is Entry):
            for name in texts:
                model._base_manager.filter(**{link.name: entry}).exclude(**{name: ""}).update(
                    **{name: ERASED_TEXT}
                )
    for line in LogLine.objects.filter(event=entry.event, entry_ids__icontains=str(entry.pk)):
        line.details |= {key: ERASED_TEXT for key in FREE_TEXT | {"unit"} if line.details.get(key)}
        if line.details.get("key") in ("fixed_table", "user"):
            line.details |= {"before": ERASED_TEXT, "after": ERASED_TEXT}
        line.reason = line.reason and ERASED_TEXT
        line.save(update_fields=["details", "reason"])


def _hide_club_in_draws(entry: Entry) -> None:
    """A replay needs to know only who were clubmates, so the club takes another name for all of them."""
    for draw in rows_of(entry.event, Draw):
        players = draw.file["players"]
        clubs = {player["id"]: fold_name(player.get("club") or "") for player in players}
        if club := clubs.get(str(entry.pk)):
            for player in (player for player in players if clubs[player["id"]] == club):
                player["club"] = f"Club {draw.pk}-{list(clubs.values()).index(club)}"
            draw.save(update_fields=["file"])


def _scrubber(entry: Entry) -> Scrub:
    """Replaces their name and address. "Ann" is not found in "Joanna", nor in another player's "Ann Lee"."""
    own = [text for text in (entry.email, entry.name) if text]
    longer = entry.event.entries.filter(folded_name__contains=entry.folded_name).exclude(
        folded_name=entry.folded_name
    )
    spared = [*longer.values_list("name", flat=True), ERASED_NAME]

    def either(texts: list[str]) -> str:
        # One word must match in case too, or erasing Will would spoil "he will forfeit".
        spaced = ((r"\s+".join(map(re.escape, text.split())), text.isalpha()) for text in texts)
        return "|".join(f"(?-i:{words})" if is_one_word else words for words, is_one_word in spaced)

    # Chinese, Japanese, Korean and Thai put no space around a name.
    letter = r"[^\W_\u0e00-\u0e7f\u3040-\ud7af]"
    pattern = re.compile(rf"(?<!{letter})(?:({either(spared)})|{either(own)})(?!{letter})", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: found[1] or ERASED_NAME, text)


def _scrub_table(event: Event, model: type[Model], scrub: Scrub) -> None:
    for column in columns(model):
        is_text = isinstance(column, CharField | TextField | JSONField) and not column.choices
        if not is_text or {column.name, f"{model._meta.label_lower}.{column.name}"} & _NOT_ABOUT_PEOPLE:
            continue
        for pk, value in list(rows_of(event, model).values_list("pk", column.name)):
            if (clean := _scrubbed(value, scrub)) != value:
                fitted = clean[: column.max_length] if isinstance(clean, str) else clean
                model._base_manager.filter(pk=pk).update(**{column.name: fitted})


def _scrubbed(value: Any, scrub: Scrub) -> Any:
    if isinstance(value, dict):
        return {
            key: inner if key in _NAMES_OF_ROUNDS else _scrubbed(inner, scrub) for key, inner in value.items()
        }
    if isinstance(value, list):
        return [_scrubbed(inner, scrub) for inner in value]
    return scrub(value) if isinstance(value, str) else value


def _make_anonymous(entry: Entry) -> None:
    folded = fold_name(ERASED_NAME)
    if entry.folded_name != folded:
        last = entry.event.entries.filter(folded_name=folded).aggregate(last=Max("namesake"))["last"]
        entry.name, entry.folded_name, entry.namesake = ERASED_NAME, folded, (last or 0) + 1
    entry.club = entry.email = entry.request_digest = ""
    entry.user, entry.fixed_table, entry.key = None, None, new_key()  # a fixed table can tell of a disability
    entry.save()
    CarriedCode.objects.filter(entry=entry).delete()
