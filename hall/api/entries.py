from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.answers import EntryAnswer, NewEntryAnswer, list_of, listing
from hall.api.authentication import event_and_caller
from hall.api.bodies import NewEntry
from tournament.services import entries as service


@extend_schema(methods=["GET"], responses=list_of(EntryAnswer))
@extend_schema(methods=["POST"], request=NewEntry, responses={201: NewEntryAnswer})
@api_view(["GET", "POST"])
def entries(request: Request, slug: str) -> Response:
    """Lists the entries, or signs a player up."""
    event, by = event_and_caller(request, slug)
    if request.method == "GET":
        return listing(request, list(event.entries.order_by("created_at", "pk")), EntryAnswer)
    body = NewEntry.read(request)
    entry = service.sign_up(
        event,
        service.EntryDetails(body["name"], body["faction"] or "", body["club"] or ""),
        by=by,
        request_id=body["request_id"] or "",
        checked_in=body["checked_in"],
        spare=body["spare"],
    )
    return Response(NewEntryAnswer(entry).data, 201)


@extend_schema(request=None, responses=EntryAnswer)
@api_view(["POST"])
def check_in(request: Request, slug: str, entry_id: UUID) -> Response:
    event, by = event_and_caller(request, slug)
    entry = event.entries.get(pk=entry_id)
    service.check_in(entry, by=by)
    return Response(EntryAnswer(entry).data)


@extend_schema(request=None, responses=EntryAnswer)
@api_view(["POST"])
def drop(request: Request, slug: str, entry_id: UUID) -> Response:
    event, by = event_and_caller(request, slug)
    entry = event.entries.get(pk=entry_id)
    service.drop_entry(entry, by=by)
    return Response(EntryAnswer(entry).data)
