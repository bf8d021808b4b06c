"""API views for seasons."""

from dataclasses import replace

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from exchange.result_sheets import guess_result_columns, read_results
from exchange.services.outside_results import import_results
from exchange.signups.encodings import encoding_called
from exchange.signups.grid import MOST_BYTES, read_grid
from hall.api.schema import PAGED
from hall.api.serializers.requests import RequestSerializer
from hall.api.serializers.responses import Number, ResponseSerializer, list_of, listing
from tournament.errors import Forbidden, Invalid
from tournament.models import Event, Season, User
from tournament.queries.lookups import get_or_not_found
from tournament.queries.seasons import season_table
from tournament.services.seasons import add_event, create_season, require_owner


class NewSeason(RequestSerializer):
    name = serializers.CharField(max_length=120)
    slug = serializers.SlugField(max_length=60)
    points_by_place = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=Season.MOST_POINTS),
        max_length=Season.MOST_PLACES,
        default=list,
        help_text="From first place. Left out, points go by the size of the field",
    )
    best = serializers.IntegerField(min_value=1, max_value=Season.MOST_EVENTS, default=None, allow_null=True)
    listed = serializers.BooleanField(default=False)


class NewSeasonEvent(RequestSerializer):
    event = serializers.SlugField(max_length=60)


class ResultsSheet(RequestSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="With the columns event, place and name")
    event = serializers.CharField(max_length=120, default="", help_text="Its name, if no column has it")
    match = serializers.BooleanField(default=False, help_text="A name that one of your players has is theirs")
    dry_run = serializers.BooleanField(default=False)
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)


class SeasonAnswer(ResponseSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    points_by_place = serializers.ListField(child=Number())
    best = serializers.IntegerField(allow_null=True)
    listed = serializers.BooleanField()


class ResultsSheetAnswer(ResponseSerializer):
    events = serializers.ListField(child=serializers.CharField())
    results = serializers.IntegerField(help_text="How many were stored; 0 in a dry run")
    encoding = serializers.CharField(allow_null=True, help_text="The code page, if the file was not Unicode")


class SeasonResultAnswer(ResponseSerializer):
    event = serializers.CharField(source="event_name")
    place = serializers.IntegerField()
    points = Number()


class SeasonStandingAnswer(ResponseSerializer):
    rank = serializers.IntegerField()
    player = serializers.UUIDField()
    name = serializers.CharField()
    points = Number()
    all_points = Number()
    counted = SeasonResultAnswer(many=True)
    dropped = SeasonResultAnswer(many=True)


@extend_schema(request=NewSeason, responses={201: SeasonAnswer})
@api_view(["POST"])
def seasons(request: Request) -> Response:
    """An organiser creates a season, and becomes its owner."""
    if not (isinstance(request.user, User) and request.user.creates_events):
        raise Forbidden("Only an organiser can create a season.")
    return Response(SeasonAnswer(create_season(user=request.user, **NewSeason.read(request))).data, 201)


@extend_schema(request=NewSeasonEvent, responses={200: SeasonAnswer, 201: SeasonAnswer})
@api_view(["POST"])
def season_events(request: Request, slug: str) -> Response:
    """The owner adds an event that they organise. It counts once it has finished."""
    season = get_or_not_found(Season.objects, slug=slug)
    user = require_owner(season, request.user)
    if (event := Event.objects.filter(slug=NewSeasonEvent.read(request)["event"]).first()) is None:
        raise Invalid("There is no such event.", field="event")
    return Response(SeasonAnswer(season).data, 201 if add_event(season, event, user=user) else 200)


@extend_schema(request=ResultsSheet, responses=ResultsSheetAnswer)
@api_view(["POST"])
@parser_classes([MultiPartParser])
def season_results(request: Request, slug: str) -> Response:
    """The owner imports results of events run elsewhere. They replace those of events with the same names."""
    season = get_or_not_found(Season.objects, slug=slug)
    user = require_owner(season, request.user)
    body = ResultsSheet.read(request)
    chosen = encoding_called(body["encoding"]) if body["encoding"] else None
    grid = read_grid(body["file"].read(MOST_BYTES + 1), encoding=chosen)
    events = read_results(grid, replace(guess_result_columns(grid), event=body["event"]))
    stored = 0 if body["dry_run"] else import_results(season, events, user=user, match=body["match"])
    answer = {"events": [event.name for event in events], "results": stored, "encoding": grid.encoding}
    return Response(ResultsSheetAnswer(answer).data)


@extend_schema(parameters=PAGED, responses=list_of(SeasonStandingAnswer))
@api_view(["GET"])
def season_standings(request: Request, slug: str) -> Response:
    """The season's table."""
    return listing(request, season_table(get_or_not_found(Season.objects, slug=slug)), SeasonStandingAnswer)
