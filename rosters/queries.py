"""Rosters with their findings. Findings are worked out when read, so they follow the event's rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from rosters.checks import Finding, Report, check
from rosters.models import RosterVersion
from rosters.readers import Roster, roster_from_json
from tournament.models import Entry, Event, Round

_KEPT = Finding(
    rule="unreadable",
    level="confirm",
    message="This is in no format that Musterhall can check. It has been kept, and a judge will read it.",
    title="A roster is in a form that can be read",
)
_DOUBTFUL_FIRST = ("illegal", "unreadable", "needs_judge", "legal")


@dataclass(frozen=True)
class Checked:
    version: RosterVersion
    report: Report

    @property
    def errors(self) -> int:
        return sum(finding.level == "error" for finding in self.report.findings)

    @property
    def questions(self) -> int:
        return sum(finding.level == "confirm" for finding in self.report.findings)

    @property
    def is_clean(self) -> bool:
        return self.report.verdict == "legal"


@dataclass(frozen=True)
class Queue:
    waiting: list[Checked]  # the doubtful first
    returned: list[RosterVersion]
    approved: list[RosterVersion]
    missing: list[Entry]

    @property
    def size(self) -> int:
        return len(self.waiting) + len(self.returned) + len(self.approved) + len(self.missing)

    @property
    def clean(self) -> list[Checked]:
        """Legal, and with nothing to point out either."""
        return [checked for checked in self.waiting if not checked.report.findings]


def check_roster(event: Event, entry: Entry, roster: Roster, barred: Iterable[int] = ()) -> Report:
    return check(roster, event.pack, registered_faction=entry.faction, barred=set(barred))


def checked(event: Event, version: RosterVersion) -> Checked:
    if version.roster is None:
        return Checked(version, Report("unreadable", Roster(()), (_KEPT,)))
    barred = (int(index) for index in version.barred)
    return Checked(version, check_roster(event, version.entry, roster_from_json(version.roster), barred))


def latest_versions(event: Event, *, with_rosters: bool = False) -> dict[UUID, RosterVersion]:
    versions = RosterVersion.objects.filter(entry__event=event).select_related("entry").defer("text")
    return {version.entry_id: version for version in (versions if with_rosters else versions.defer("roster"))}


def judges_queue(event: Event) -> Queue:
    latest = latest_versions(event, with_rosters=True)
    entries = list(event.entries.filter(status=Entry.Status.ACTIVE).order_by("folded_name", "namesake"))
    versions = [latest[entry.pk] for entry in entries if entry.pk in latest]
    waiting, approved, returned = ([v for v in versions if v.state == state] for state in RosterVersion.State)
    to_check = [checked(event, version) for version in waiting]
    to_check.sort(
        key=lambda c: (_DOUBTFUL_FIRST.index(c.report.verdict), not c.report.findings, c.version.created_at)
    )
    return Queue(to_check, returned, approved, [entry for entry in entries if entry.pk not in latest])


def unapproved(event: Event, entries: Iterable[Entry]) -> list[Entry]:
    states = dict(RosterVersion.objects.filter(entry__event=event).values_list("entry", "state"))
    return [entry for entry in entries if states.get(entry.pk) != RosterVersion.State.APPROVED]


def deadline_has_passed(event: Event, entry: Entry) -> bool:
    if event.roster_deadline:
        return timezone.now() >= event.roster_deadline
    return entry.seats.exclude(game__round__state=Round.State.DRAFT).exists()


def is_locked(event: Event, entry: Entry) -> bool:
    """A first roster is always accepted, and so is one that corrects what a judge returned."""
    latest = entry.rosters.values_list("state", flat=True).last()
    return latest not in (None, RosterVersion.State.RETURNED) and deadline_has_passed(event, entry)
