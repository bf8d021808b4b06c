"""Roster versions, and whether a player may still replace theirs."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils import timezone

from rosters.models import RosterVersion, Upload
from tournament.models import Entry, Event, Game, Round
from tournament.queries.doubles import people_of
from tournament.queries.leagues import league_round
from tournament.queries.sign_up import can_be_joined


def versions_of(entry_id: UUID) -> QuerySet[RosterVersion]:
    """An entry's roster versions, the latest first."""
    return RosterVersion.objects.filter(entry=entry_id).order_by("-number")


def has_roster(entry: Entry) -> bool:
    """Whether they have handed one in. Of a pair, whether either member has."""
    return RosterVersion.objects.filter(entry__in=entry.persons).exists()


def fetch_upload_facts(versions: Sequence[RosterVersion]) -> None:
    """Prefetches the versions' uploads, without their content, in one query at most."""
    prefetch_related_objects(versions, Prefetch("upload", Upload.objects.defer("content")))


def latest_versions(event: Event) -> dict[UUID, RosterVersion]:
    versions = (
        RosterVersion.objects.filter(entry__event=event).select_related("entry").defer("text", "roster")
    )
    return {version.entry_id: version for version in versions}


def unapproved(event: Event, entries: Iterable[Entry]) -> list[Entry]:
    """Those who have no approved roster. Of a pair, that can be either member."""
    states = dict(RosterVersion.objects.filter(entry__event=event).values_list("entry", "state"))
    return [entry for entry in people_of(entries) if states.get(entry.pk) != RosterVersion.State.APPROVED]


def deadline_has_passed(event: Event, entry: Entry) -> bool:
    number = league_round(event, entry)
    if number and (number > 1 or not event.roster_deadline):  # a round's roster locks once it has been played
        played = entry.seats.filter(game__round__number=number, game__kind=Game.Kind.GAME)
        return played.filter(game__state=Game.State.CONFIRMED, game__is_void=False).exists()
    if event.roster_deadline:
        return timezone.now() >= event.roster_deadline
    # Once no first round is to come, rosters are public, so the deadline has passed even for someone who has
    # not played yet.
    return not can_be_joined(event) or entry.seated.seats.filter(game__round__state__in=Round.SHOWN).exists()


def is_locked(event: Event, entry: Entry) -> bool:
    """Whether the deadline stops a new version.

    A first roster, in a league the first of each round, is always accepted,
    and so is one that corrects what a judge returned.
    """
    number = league_round(event, entry)
    versions = entry.rosters.filter(league_round=number) if number and number > 1 else entry.rosters.all()
    latest = versions.values_list("state", flat=True).last()
    return latest not in (None, RosterVersion.State.RETURNED) and deadline_has_passed(event, entry)
