"""API views for events, their standings and their results file."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.views.decorators.http import conditional_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.authentication import event_and_caller, event_creator
from hall.api.event_pages import EventChanges, EventWithPageAnswer
from hall.api.schema import PAGED
from hall.api.serializers.requests import NewEvent
from hall.api.serializers.responses import EventAnswer, StandingAnswer, list_of, listing
from rulepacks.shipped import shipped_pack
from tournament.access import Duty, require
from tournament.models import Entry, Event, User
from tournament.queries import standings as ranking
from tournament.queries.event_state import load_event_state
from tournament.queries.lookups import get_or_not_found
from tournament.queries.results_file import results_file
from tournament.queries.state_cache import cached_state
from tournament.services.event_pages import WORDS, change_page
from tournament.services.events import EventDetails, change_switches, create_event, finish_event, reopen_event

PUBLIC_LAG_SECONDS = 2


@extend_schema(methods=["GET"], parameters=PAGED, responses=list_of(EventAnswer))
@extend_schema(methods=["POST"], request=NewEvent, responses={201: EventAnswer})
@api_view(["GET", "POST"])
def events(request: Request) -> Response:
    """Lists the events that are `listed`, and the caller's own, newest first.

    An organiser can create one from a shipped pack.
    """
    if request.method == "GET":
        return listing(request, _known_to(request.auth).order_by("-pk"), EventAnswer, size=50)
    user, body = event_creator(request), NewEvent.read(request)
    changes = {
        "points_limit": body["points_limit"],
        "first_stage.rounds": body["rounds"],
        "teams.size": body["team_size"],
        "teams.doubles": body["doubles"],
    }
    pack = shipped_pack(body["pack"])
    if body["league"]:
        pack = pack.as_league(body["league"])
    pack = pack.changed({key: value for key, value in changes.items() if value})
    details = EventDetails(body["name"], listed=body["listed"])
    created = create_event(details, pack, user=user, slug=body["slug"])
    return Response(EventAnswer(created).data, 201)


def _known_to(caller: object) -> QuerySet[Event]:
    known = Q(listed=True)
    if isinstance(caller, User):
        known |= Q(pk__in=caller.posts.values("event"))
    if isinstance(caller, Entry):
        known |= Q(pk=caller.event_id)
    return Event.objects.filter(known)


@conditional_page  # programs poll this, and a description can be long
@extend_schema(methods=["GET"], responses=EventWithPageAnswer)
@extend_schema(methods=["PATCH"], request=EventChanges, responses=EventWithPageAnswer)
@api_view(["GET", "PATCH"])
def event(request: Request, slug: str) -> Response:
    """One event, whose `version` rises with every change.

    An organiser can set whether it is listed, whether sign-up is open and whether its entrants are public,
    and write its public page.
    """
    found, by = event_and_caller(request, slug)
    if request.method == "PATCH":
        require(by, Duty.RUN)
        body = EventChanges(data=request.data, partial=True)  # or a form's missing switch would mean "off"
        body.is_valid(raise_exception=True)
        changes = dict(body.validated_data)
        words = {key: changes.pop(key) for key in WORDS if key in changes}
        with transaction.atomic():
            change_switches(found, by=by, **changes)
            change_page(found, by=by, **words)
    return Response(EventWithPageAnswer(found).data)


@extend_schema(parameters=PAGED, responses=list_of(StandingAnswer))
@api_view(["GET"])
def standings(request: Request, slug: str) -> Response:
    """The standings, in which finalists have their final-stage figures.

    In a large event they may be four seconds behind, except for staff.
    """
    ranked, by = event_and_caller(request, slug)
    cached = cached_state(ranked, lag=0 if by.is_staff else PUBLIC_LAG_SECONDS)
    return listing(request, cached.derive(ranking.standings), StandingAnswer)


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def results(request: Request, slug: str) -> Response:
    """The results file, which `musterhall rank` reads."""
    return Response(results_file(load_event_state(get_or_not_found(Event.objects, slug=slug))))


@extend_schema(request=None, responses=EventAnswer)
@api_view(["POST"])
def finish(request: Request, slug: str) -> Response:
    """An organiser publishes the final ranking."""
    finished, by = event_and_caller(request, slug)
    finish_event(finished, by=by)
    return Response(EventAnswer(finished).data)


@extend_schema(request=None, responses=EventAnswer)
@api_view(["POST"])
def reopen(request: Request, slug: str) -> Response:
    """An organiser reopens a finished event, to correct it."""
    reopened, by = event_and_caller(request, slug)
    reopen_event(reopened, by=by)
    return Response(EventAnswer(reopened).data)
