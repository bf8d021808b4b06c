from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.answers import EventAnswer, StandingAnswer, list_of, listing
from hall.api.authentication import event_and_caller
from hall.api.bodies import NewEvent
from rulepacks.shipped import shipped_pack
from tournament.errors import Forbidden
from tournament.models import Event, User
from tournament.queries import standings as ranking
from tournament.queries.play import load_play
from tournament.queries.results_file import results_file
from tournament.services.events import EventDetails, create_event, finish_event


@extend_schema(request=NewEvent, responses={201: EventAnswer})
@api_view(["POST"])
def events(request: Request) -> Response:
    """Creates an event from one of the shipped packs."""
    if not isinstance(request.user, User):
        raise Forbidden("Only an organiser can create an event.")
    body = NewEvent.read(request)
    changes = {"points_limit": body["points_limit"], "first_stage.rounds": body["rounds"]}
    pack = shipped_pack(body["pack"]).changed({key: value for key, value in changes.items() if value})
    created = create_event(EventDetails(body["name"]), pack, user=request.user, slug=body["slug"])
    return Response(EventAnswer(created).data, 201)


@extend_schema(responses=EventAnswer)
@api_view(["GET"])
def event(request: Request, slug: str) -> Response:
    """`version` rises with every change to the event."""
    return Response(EventAnswer(Event.objects.get(slug=slug)).data)


@extend_schema(responses=list_of(StandingAnswer))
@api_view(["GET"])
def standings(request: Request, slug: str) -> Response:
    """Finalists show their final-stage figures."""
    return listing(request, ranking.standings(load_play(Event.objects.get(slug=slug))), StandingAnswer)


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def results(request: Request, slug: str) -> Response:
    """The results file, which `musterhall rank` reads."""
    return Response(results_file(load_play(Event.objects.get(slug=slug))))


@extend_schema(request=None, responses=EventAnswer)
@api_view(["POST"])
def finish(request: Request, slug: str) -> Response:
    """Publishes the final ranking."""
    finished, by = event_and_caller(request, slug)
    finish_event(finished, by=by)
    return Response(EventAnswer(finished).data)
