from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.answers import EventAnswer, StandingAnswer, list_of, listing
from hall.api.authentication import event_and_caller, event_creator
from hall.api.bodies import NewEvent
from hall.api.schema import PAGED
from rulepacks.shipped import shipped_pack
from tournament.models import Event
from tournament.queries import standings as ranking
from tournament.queries.play import load_play
from tournament.queries.results_file import results_file
from tournament.queries.snapshots import snapshot_of
from tournament.services.events import EventDetails, create_event, finish_event, reopen_event

PUBLIC_LAG_SECONDS = 2


@extend_schema(methods=["GET"], parameters=PAGED, responses=list_of(EventAnswer))
@extend_schema(methods=["POST"], request=NewEvent, responses={201: EventAnswer})
@api_view(["GET", "POST"])
def events(request: Request) -> Response:
    """Lists the events, newest first. An organiser can create one from a shipped pack."""
    if request.method == "GET":
        return listing(request, Event.objects.order_by("-pk"), EventAnswer, size=50)
    user, body = event_creator(request), NewEvent.read(request)
    changes = {"points_limit": body["points_limit"], "first_stage.rounds": body["rounds"]}
    pack = shipped_pack(body["pack"]).changed({key: value for key, value in changes.items() if value})
    created = create_event(EventDetails(body["name"]), pack, user=user, slug=body["slug"])
    return Response(EventAnswer(created).data, 201)


@extend_schema(responses=EventAnswer)
@api_view(["GET"])
def event(request: Request, slug: str) -> Response:
    """`version` rises with every change to the event."""
    return Response(EventAnswer(Event.objects.get(slug=slug)).data)


@extend_schema(parameters=PAGED, responses=list_of(StandingAnswer))
@api_view(["GET"])
def standings(request: Request, slug: str) -> Response:
    """Finalists show their final-stage figures. In a large event, the public's may be four seconds behind."""
    ranked, by = event_and_caller(request, slug)
    snapshot = snapshot_of(ranked, lag=0 if by.is_staff else PUBLIC_LAG_SECONDS)
    return listing(request, snapshot.derive(ranking.standings), StandingAnswer)


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def results(request: Request, slug: str) -> Response:
    """The results file, which `musterhall rank` reads."""
    return Response(results_file(load_play(Event.objects.get(slug=slug))))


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
