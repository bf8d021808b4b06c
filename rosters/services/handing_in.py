"""Handing a roster in."""

from django.db.models import Q
from django.utils.translation import gettext as _

from rosters.models import RosterVersion, Upload
from rosters.queries import Checker, deadline_has_passed, is_locked
from rosters.readers import Roster, Unrecognised, read_roster, roster_from_json, roster_to_json
from tournament.access import Actor, Duty, require_self_or
from tournament.errors import Conflict
from tournament.models import Entry
from tournament.services.change import changing

MOST_VERSIONS = 50


def hand_in_file(entry: Entry, content: bytes, name: str, *, by: Actor) -> RosterVersion:
    """What no reader understands is kept for the judge. What is empty or broken is refused."""
    require_self_or(by, Duty.DESK, entry)
    upload = Upload(name=name[-120:], media_type="application/octet-stream", content=content)
    try:
        roster = read_roster(content)
    except Unrecognised as unknown:
        upload.media_type = unknown.media_type
        return _add_version(entry, None, by=by, text=unknown.text, upload=upload)
    return _add_version(entry, roster, by=by, upload=upload)


def hand_in_roster(entry: Entry, roster: Roster, *, by: Actor) -> RosterVersion:
    require_self_or(by, Duty.DESK, entry)
    return _add_version(entry, roster, by=by)


def _add_version(
    entry: Entry, roster: Roster | None, *, by: Actor, text: str = "", upload: Upload | None = None
) -> RosterVersion:
    with changing(entry.event, by) as change:
        change.require_unfinished()
        event, last = change.event, entry.rosters.last()
        if last and last.state != RosterVersion.State.RETURNED and _is_repeat(last, roster, upload):
            return last
        if not by.is_judge and is_locked(event, entry):
            raise Conflict(_("The deadline has passed, so this roster is locked. Ask a judge to return it."))
        if last and last.number >= MOST_VERSIONS and not by.is_judge:
            raise Conflict(
                _("{most} versions have been handed in already. Take the next to a judge.").format(
                    most=MOST_VERSIONS
                )
            )
        version = RosterVersion.objects.create(
            entry=entry,
            number=last.number + 1 if last else 1,
            roster=roster_to_json(roster) if roster else None,
            text=text,
            is_late=last.is_late if last else deadline_has_passed(event, entry),
            barred=_still_barred(entry, entry.rosters.filter(roster__isnull=False).last(), roster),
        )
        if upload:
            upload.version = version
            upload.save()
        change.log("roster.handed_in", entry, version=version.number)
        change.refresh_phones_where(Q(pk=entry.pk) | Q(seats__game__seats__entry=entry))
        return version


def _is_repeat(last: RosterVersion, roster: Roster | None, upload: Upload | None) -> bool:
    """Sending the same again, as bad wifi makes people do, must not undo an approval."""
    if roster:
        return last.roster is not None and roster_from_json(last.roster) == roster
    return upload is not None and Upload.objects.filter(version=last, content=upload.content).exists()


def _still_barred(entry: Entry, last: RosterVersion | None, roster: Roster | None) -> dict[str, str]:
    """A bar is on a miniature, so it follows that model into the new version."""
    if not (last and last.barred and roster):
        return {}
    checker, barred = Checker(entry.event), dict[str, str]()
    old, roster = checker.of(last).report.roster.units, checker.check(entry, roster).roster
    for index, reason in last.barred.items():
        model = old[int(index)]
        namesakes = [
            n for n, unit in enumerate(roster.units) if unit.name == model.name and str(n) not in barred
        ]
        namesakes.sort(key=lambda n: (roster.units[n].specialism != model.specialism, n != int(index)))
        if namesakes:
            barred[str(namesakes[0])] = reason
    return barred
