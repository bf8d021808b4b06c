from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.authentication import event_and_caller
from hall.api.bodies import NewRoster, Ruling
from rosters.models import RosterVersion
from rosters.queries import checked
from rosters.readers import MAX_BYTES
from rosters.services import judging
from rosters.services.handing_in import hand_in_file
from tournament.access import Duty, can_see_findings, require, require_sight_of_roster
from tournament.models import Entry, Event


@extend_schema(methods=["GET"], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=NewRoster, responses={201: OpenApiTypes.OBJECT})
@api_view(["GET", "POST"])
def roster(request: Request, slug: str, entry_id: UUID) -> Response:
    """The roster report of an entry's latest roster, or of the one that is sent.

    Only staff and its player see the `verdict` and the `findings`.
    """
    event, by = event_and_caller(request, slug)
    entry = event.entries.get(pk=entry_id)
    if request.method == "GET":
        require_sight_of_roster(by, event, entry)
        return _report(event, _latest(entry), with_findings=can_see_findings(by, entry))
    body = NewRoster.read(request)
    if "file" in body:
        version = hand_in_file(entry, body["file"].read(MAX_BYTES + 1), body["file"].name, by=by)
    else:
        version = hand_in_file(entry, body["text"].encode(), "pasted.txt", by=by)
    return _report(event, version, 201)


@extend_schema(request=Ruling, responses=OpenApiTypes.OBJECT)
@api_view(["POST"])
def approve(request: Request, slug: str, entry_id: UUID) -> Response:
    """An illegal roster needs a `note` that says why it is approved."""
    event, by = event_and_caller(request, slug)
    require(by, Duty.JUDGE)
    version = _latest(event.entries.get(pk=entry_id))
    judging.approve(version, by=by, reason=Ruling.read(request)["note"])
    return _report(event, version)


@extend_schema(request=Ruling, responses=OpenApiTypes.OBJECT)
@api_view(["POST"])
def send_back(request: Request, slug: str, entry_id: UUID) -> Response:
    """Returns the roster to its player, with a `note`."""
    event, by = event_and_caller(request, slug)
    require(by, Duty.JUDGE)
    version = _latest(event.entries.get(pk=entry_id))
    judging.send_back(version, Ruling.read(request)["note"], by=by)
    return _report(event, version)


def _latest(entry: Entry) -> RosterVersion:
    if version := entry.rosters.last():
        return version
    raise NotFound(f"{entry} has not handed in a roster.")


def _report(
    event: Event, version: RosterVersion, status: int = 200, *, with_findings: bool = True
) -> Response:
    facts = {"version": version.number, "state": version.state, "late": version.is_late}
    report = checked(event, version).report.to_json() | facts
    hidden = () if with_findings else ("verdict", "findings")
    return Response({key: value for key, value in report.items() if key not in hidden}, status)
