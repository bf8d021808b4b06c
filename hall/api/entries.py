"""API views for entries: signing up, checking in, dropping and private links."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.authentication import event_and_caller
from hall.api.schema import PAGED
from hall.api.serializers.requests import NewEntry, Reinstating
from hall.api.serializers.responses import (
    EntryAnswer,
    EntryListAnswer,
    LinkAnswer,
    NewEntryAnswer,
    ReinstatedAnswer,
    listing,
)
from hall.web.throttles import count_sign_up
from tournament.access import Actor, Duty, require, require_self_or, visible_entries
from tournament.errors import Invalid
from tournament.models import Entry
from tournament.queries.doubles import person_called, with_their_members
from tournament.queries.entrants import has_withdrawn
from tournament.queries.lookups import get_or_not_found
from tournament.services import attendance, private_links
from tournament.services import entries as service
from tournament.services.deleting_entries import delete_entry
from tournament.services.links import show_link
from tournament.services.players import own_player
from tournament.services.registering import register


@extend_schema(methods=["GET"], parameters=PAGED, responses=EntryListAnswer)
@extend_schema(methods=["POST"], request=NewEntry, responses={201: NewEntryAnswer})
@api_view(["GET", "POST"])
def entries(request: Request, slug: str) -> Response:
    """Lists the entries, or signs a player up. `checked_in`, `spare` and `player` are for staff.

    Staff see every entry. Others see their own, whoever has a published game and, if the event
    has `entrants_public`, the rest who have not withdrawn.
    """
    event, by = event_and_caller(request, slug)
    if request.method == "GET":
        visible = visible_entries(by, event)
        answer = listing(request, with_their_members(event, visible.order_by("sign_up_number")), EntryAnswer)
        answer.data["unnamed"] = event.entries.filter(~has_withdrawn()).exclude(pk__in=visible).count()
        return answer
    body = NewEntry.read(request)
    count_sign_up(request, by)
    flight = event.flights.filter(name=body["flight"]).first() if "flight" in body else None
    if "flight" in body and flight is None:
        raise Invalid(f"This event has no flight called “{body['flight']}”.", field="flight")
    sides = {name.casefold(): number for number, name in enumerate(event.pack.pairing.sides, 1)}
    if (side := (body["side"] or "").casefold()) and side not in sides:
        raise Invalid(f"This event has no side called “{body['side']}”.", field="side")
    if body["player"]:
        require(by, Duty.DESK)
    name, faction, club, email = (body[part] or "" for part in ("name", "faction", "club", "email"))
    second = body.get("partner")
    partner = second and service.Partner(*(second[part] or "" for part in ("name", "faction", "email")))
    make = partial(
        service.sign_up,
        event,
        service.EntryDetails(name, faction, club, email, flight, sides.get(side), partner=partner),
        by=by,
        request_id=body["request_id"] or "",
        checked_in=body["checked_in"],
        spare=body["spare"],
        player=body["player"] and own_player(event, body["player"]),
    )
    entry = register(event, make, body["answers"], by=by, mails_link=not by.is_staff)
    return _with_links(entry.persons, by, 201)


@extend_schema(request=None, responses=EntryAnswer)
@api_view(["POST"])
def check_in(request: Request, slug: str, entry_id: UUID) -> Response:
    """Checks a player in. Staff can, and so can the player if the event allows it."""
    event, by = event_and_caller(request, slug)
    entry = get_or_not_found(event.entries, pk=entry_id)
    attendance.check_in(entry, by=by)
    return Response(EntryAnswer(entry).data)


@extend_schema(request=None, responses=EntryAnswer)
@api_view(["POST"])
def drop(request: Request, slug: str, entry_id: UUID) -> Response:
    """Drops a player from the event, whose results stay. Staff or the player can."""
    event, by = event_and_caller(request, slug)
    entry = get_or_not_found(event.entries, pk=entry_id)
    attendance.drop_entry(entry, by=by)
    return Response(EntryAnswer(entry).data)


@extend_schema(methods=["GET"], responses=NewEntryAnswer)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "DELETE"])
def entry(request: Request, slug: str, entry_id: UUID) -> Response:
    """An entry with its private link, for the player, or for staff other than their opponent.

    The log says which staff were shown it. Staff can delete an entry that has had no published game.
    """
    event, by = event_and_caller(request, slug)
    found = get_or_not_found(event.entries, pk=entry_id)
    if request.method == "DELETE":
        delete_entry(found, by=by)
        return Response(status=204)
    require_self_or(by, Duty.DESK, found)
    return _with_links([by.member] if by.member else found.persons, by)


def _with_links(people: list[Entry], by: Actor, status: int = 200) -> Response:
    """One entry with these people's links, of which the first also stands as the entry's own."""
    for person in people if by.is_staff else ():
        show_link(person, by=by)
    links = {str(person.pk): LinkAnswer(person).data for person in people}
    answer = EntryAnswer(people[0].seated).data | links[str(people[0].pk)]
    for member in answer.get("members", ()):
        member |= links.get(member["id"], {})
    return Response(answer, status)


@extend_schema(request=Reinstating, responses=ReinstatedAnswer)
@api_view(["POST"])
def reinstate(request: Request, slug: str, entry_id: UUID) -> Response:
    """Staff bring back a player who dropped, or give a place to one who is waiting.

    In a full event, bringing a player back needs `force`. Giving a place does not, but `warnings` then says
    that there are too many players.
    """
    event, by = event_and_caller(request, slug)
    entry = get_or_not_found(event.entries, pk=entry_id)
    require(by, Duty.DESK)
    attendance.reinstate_entry(entry, by=by, force=Reinstating.read(request)["force"] or entry.is_waiting)
    return Response(ReinstatedAnswer(entry).data)


@extend_schema(request=None, responses=NewEntryAnswer)
@api_view(["POST"])
def link(request: Request, slug: str, entry_id: UUID) -> Response:
    """Staff replace a player's link, key and return code. The old ones stop working."""
    event, by = event_and_caller(request, slug)
    entry = person_called(event, entry_id, asking=by.member)
    private_links.replace_link(entry, by=by)
    return _with_links([entry], by)
