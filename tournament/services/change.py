"""``changing``, the transaction in which every write to an event runs: it locks, logs and raises versions."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, require
from tournament.errors import Conflict, Forbidden, NotFound
from tournament.models import Entry, Event, LogLine, Match, Round
from tournament.queries.prepared import first, prepared, prepared_update
from tournament.queries.seasons import is_in_a_season
from tournament.queries.summaries import summarise
from tournament.services.doubles import keep_pairs_together


class Change:
    """Collects the log lines of one write, and whose pages it makes out of date."""

    def __init__(self, event: Event, by: Actor) -> None:
        self.event = event
        self.by = by
        self._lines: list[LogLine] = []
        self._stale: list[Q] = []
        self._stale_tables: list[tuple[UUID, UUID]] = []
        self._standings_stale = False

    def require(self, duty: Duty) -> None:
        require(self.by, duty)

    def require_neutral(self, *players: Entry) -> None:
        """Refuses staff who play in this game. The only member of staff may go on, and the log says so."""
        if not (self.by.is_staff and (own := self.by.among(players))):
            return
        if self.event.staff.count() > 1:
            raise Forbidden(
                _("You play in this game, so use your player link, or ask other staff to see to it.")
            )
        self.log("staff.own_game", own, public=True)

    def require_unfinished(self) -> None:
        if self.event.is_finished:
            raise Conflict(
                _("This event has finished. The organiser must reopen it before anything can change.")
            )
        if self.event.is_in_ceremony:
            raise Conflict(
                _("The ceremony has begun. The organiser must stop it before anything can change.")
            )

    def log(self, action: str, *entries: Entry, public: bool = False, **details: object) -> None:
        self._lines.append(
            LogLine(
                event=self.event,
                action=action,
                by_user=self.by.user,
                by_entry=self.by.person,
                entry_ids=[str(entry.pk) for entry in entries],
                details=details,
                reason=self.by.reason,
                is_public=public,
            )
        )

    def refresh_phones(self, *entries: Entry) -> None:
        if len(entries) == 2:  # as for every result
            self._stale_tables.append((entries[0].pk, entries[1].pk))
        else:
            self.refresh_phones_where(Q(pk__in=[entry.pk for entry in entries]))

    def refresh_phones_where(self, entries: Q) -> None:
        self._stale.append(entries)

    def refresh_standings(self) -> None:
        self._standings_stale = True

    def refresh_everything(self) -> None:
        self.refresh_phones_where(Q())
        self.refresh_standings()

    def save(self) -> None:
        if not (self._lines or self._stale or self._stale_tables or self._standings_stale):
            return
        self.event.version += 1
        if self._standings_stale:
            self.event.standings_version = self.event.version
        _set_versions(self.event.pk, self.event.version, self.event.standings_version)
        LogLine.objects.bulk_create(self._lines)
        for entries in self._stale:
            Entry.with_members.filter(entries, event=self.event).update(version=self.event.version)
        for a, b in self._stale_tables:
            _set_table_version(a, b, self.event.version)
        if self._lines and (self._stale or self._stale_tables) and self.event.pack.team_size:
            self._refresh_matches()
        if self.event.pack.doubles:
            keep_pairs_together(self.event)
        if self._standings_stale and self.event.is_finished and is_in_a_season(self.event):
            summarise(self.event)  # now, so that no reader of the season's table has to

    def _refresh_matches(self) -> None:
        """A player's phone shows their whole match, so what is logged of one player reaches both teams."""
        refreshed = self.event.entries.filter(version=self.event.version, team__isnull=False)
        teams = set(refreshed.values_list("team", flat=True))
        playing = Match.objects.filter(Q(a__in=teams) | Q(b__in=teams), round__state=Round.State.PUBLISHED)
        teams.update(*playing.exclude(b=None).values_list("a", "b"))
        self.event.entries.filter(team__in=teams).update(version=self.event.version)


@contextmanager
def changing(event: Event, by: Actor) -> Iterator[Change]:
    """Runs one write in a transaction that locks the event's row, so that writes happen one at a time.

    The event is read afresh. Any other row that was loaded earlier must be read again inside the block. Pages
    learn of a write only if it logs or refreshes something.
    """
    with transaction.atomic():
        lock_event(event)
        change = Change(event, by)
        yield change
        change.save()


def lock_event(event: Event) -> None:
    """Holds the event's row until the transaction ends, and reads it afresh into ``event``."""
    if (fresh := first(_locked(event.pk))) is None:
        raise NotFound(Event)
    for field in Event._meta.concrete_fields:
        setattr(event, field.attname, getattr(fresh, field.attname))


@prepared
def _locked(event_id: int) -> QuerySet[Event]:
    return Event.objects.filter(pk=event_id).select_for_update(no_key=True)


@prepared_update
def _set_versions(event_id: int, version: int, standings: int) -> tuple[QuerySet[Event], dict[str, int]]:
    return Event.objects.filter(pk=event_id), {"version": version, "standings_version": standings}


@prepared_update
def _set_table_version(a: UUID, b: UUID, version: int) -> tuple[QuerySet[Entry], dict[str, int]]:
    return Entry.with_members.filter(Q(pk=a) | Q(pk=b)), {"version": version}
