"""The public pages of players and their rosters."""

from uuid import UUID

from django.http import HttpResponse

from hall.rosters.presenters import roster_table
from hall.web.decorators import public_page
from hall.web.downloads import as_download
from hall.web.event_request import EventRequest
from rosters.models import RosterVersion, Upload
from rosters.queries.reports import Checker, checked
from rosters.queries.versions import fetch_upload_facts, latest_versions
from tournament.access import (
    can_see_all_rosters,
    can_see_findings,
    require_sight_of_all_rosters,
    require_sight_of_replaced_roster,
    require_sight_of_roster,
    rosters_are_public,
    visible_entries,
    visible_with_members,
)
from tournament.queries.entrants import expelled_among, has_withdrawn
from tournament.queries.lookups import get_or_not_found

SHOWN_AS_IMAGES = ("image/jpeg", "image/png", "image/gif", "image/webp")


@public_page
def rosters(request: EventRequest) -> HttpResponse:
    """Who has signed up and, once they are public, their rosters."""
    latest = latest_versions(request.event) if can_see_all_rosters(request.by, request.event) else {}
    entries = visible_entries(request.by, request.event).order_by("folded_name", "namesake")
    handed_in = {version.entry.seated_id: version for version in latest.values()}
    listed = [(entry, handed_in.get(entry.pk)) for entry in entries if request.matches_search(entry)]
    unnamed = request.event.entries.filter(~has_withdrawn()).exclude(pk__in=entries.values("pk"))
    revealed = rosters_are_public(request.event)
    page = request.page_of(listed)
    return request.render(
        "rosters/rosters.html",
        page=page,
        expelled=expelled_among(entry for entry, _version in page),
        revealed=revealed,
        has_flights=not revealed and request.event.flights.exists(),
        unnamed=unnamed.count(),
    )


@public_page
def roster(request: EventRequest, entry_id: UUID) -> HttpResponse:
    """A player's roster, or both of a pair's."""
    entry = get_or_not_found(visible_with_members(request.by, request.event), pk=entry_id)
    require_sight_of_roster(request.by, request.event, entry)
    with_findings = can_see_findings(request.by, entry)
    versions = [(person, person.rosters.last()) for person in entry.persons]
    tables = [
        (
            person,
            roster_table(checked(request.event, version), with_findings=with_findings) if version else None,
        )
        for person, version in versions
    ]
    return request.render("rosters/roster.html", entry=entry, tables=tables)


@public_page
def roster_file(request: EventRequest, entry_id: UUID, number: int) -> HttpResponse:
    """A roster's uploaded file. A photo is sent as an image, anything else as a download, none as a page."""
    entry = get_or_not_found(visible_with_members(request.by, request.event), pk=entry_id)
    require_sight_of_roster(request.by, request.event, entry)
    if entry.rosters.filter(number__gt=number).exists():
        require_sight_of_replaced_roster(request.by, entry)
    upload = get_or_not_found(Upload.objects, version__entry=entry, version__number=number)
    if upload.media_type in SHOWN_AS_IMAGES:
        return HttpResponse(bytes(upload.content), content_type=upload.media_type)
    return as_download(
        HttpResponse(bytes(upload.content), content_type="application/octet-stream"), upload.name
    )


@public_page
def all_rosters(request: EventRequest) -> HttpResponse:
    require_sight_of_all_rosters(request.by, request.event)
    named = set(visible_entries(request.by, request.event).values_list("pk", flat=True))
    versions = sorted(
        (version for version in latest_versions(request.event).values() if version.entry.seated_id in named),
        key=lambda version: str(version.entry).casefold(),
    )
    page, checker = request.page_of(versions, size=50), Checker(request.event)
    whole = RosterVersion.objects.select_related("entry__event").in_bulk([version.pk for version in page])
    fetch_upload_facts(list(whole.values()))
    reports = checker.of_each([whole[version.pk] for version in page])
    tables = [roster_table(report, with_findings=False, with_text=False) for report in reports]
    return request.render("rosters/all_rosters.html", page=page, tables=tables)
