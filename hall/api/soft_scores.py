"""API views for criteria, marks, votes and rankings."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.authentication import event_and_caller
from hall.api.schema import PAGED
from hall.api.serializers.requests import RequestSerializer
from hall.api.serializers.responses import Number, ResponseSerializer, list_of, listing
from tournament.access import Duty, require
from tournament.errors import Invalid
from tournament.models import Criterion
from tournament.queries.event_state import load_event_state
from tournament.queries.lookups import get_or_not_found
from tournament.queries.soft_rankings import rankings_shown, require_sight_of_rankings
from tournament.services import soft_marks
from tournament.services.criteria import CriterionDetails, save_criterion
from tournament.services.soft_rankings import (
    HEAVIEST,
    MOST_PARTS,
    MOST_TIEBREAKS,
    Of,
    RankingDetails,
    details_of,
    save_ranking,
)


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string", "maxLength": 80}]})
class KeyOrCriterion(serializers.CharField):
    """A tie-break's key, or a criterion's id."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        text = super().run_validation(data)
        return int(text) if text.isascii() and text.isdigit() else text

    def to_representation(self, value: Of) -> Any:
        return value


class NewCriterion(RequestSerializer):
    name = serializers.CharField(max_length=60)
    given_by = serializers.ChoiceField(Criterion.GivenBy.values)
    most = serializers.IntegerField(
        min_value=1,
        max_value=Criterion.HIGHEST,
        required=False,
        help_text="The highest mark; for a vote, the number of picks. A checklist gives its own",
    )
    checklist = serializers.CharField(
        max_length=Criterion.LONGEST_CHECKLIST,
        default="",
        allow_blank=True,
        help_text="Lines like `Bases: 5`",
    )
    among_opponents = serializers.BooleanField(default=False, help_text="For a vote")


class CriterionAnswer(ResponseSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    given_by = serializers.ChoiceField(Criterion.GivenBy.values)
    most = serializers.IntegerField()
    checklist = serializers.CharField()
    among_opponents = serializers.BooleanField()


class NewScore(RequestSerializer):
    criterion = serializers.IntegerField(min_value=1, max_value=2**31 - 1)
    value = Number(min_value=0, max_value=Criterion.HIGHEST, help_text="For a vote, the worth of this pick")
    game = serializers.UUIDField(default=None, allow_null=True, help_text="From an opponent")
    giver = serializers.UUIDField(
        default=None, help_text="From staff who do not play: the entry that handed this in on paper"
    )


class ScoreAnswer(ResponseSerializer):
    criterion = serializers.IntegerField()
    value = Number()


class WeightedPart(RequestSerializer):
    of = KeyOrCriterion(max_length=80)
    weight = Number(min_value=-HEAVIEST, max_value=HEAVIEST)


class NewRanking(RequestSerializer):
    name = serializers.CharField(max_length=60)
    parts = serializers.ListField(child=WeightedPart(), max_length=MOST_PARTS)
    scaled = serializers.BooleanField(default=False)
    tiebreaks = serializers.ListField(
        child=KeyOrCriterion(max_length=80), max_length=MOST_TIEBREAKS, default=list
    )
    award = serializers.BooleanField(default=True, help_text="Whoever comes first gets an award of this name")


class RankingAnswer(ResponseSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    parts = WeightedPart(many=True)
    scaled = serializers.BooleanField(source="is_scaled")
    tiebreaks = serializers.ListField(child=KeyOrCriterion())
    award = serializers.BooleanField(source="gives_award")


class RankedAnswer(ResponseSerializer):
    rank = serializers.IntegerField()
    entry = serializers.UUIDField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    total = Number(allow_null=True, help_text="Null, like a part, where it would show what one person gave")
    parts = serializers.ListField(child=Number(allow_null=True), help_text="What each adds to the total")
    expelled = serializers.BooleanField(source="is_expelled")


@extend_schema(methods=["GET"], parameters=PAGED, responses=list_of(CriterionAnswer))
@extend_schema(methods=["POST"], request=NewCriterion, responses={201: CriterionAnswer})
@api_view(["GET", "POST"])
def criteria(request: Request, slug: str) -> Response:
    """Lists what players are marked for, or lets an organiser add a criterion."""
    event, by = event_and_caller(request, slug)
    if request.method == "GET":
        return listing(request, event.criteria.all(), CriterionAnswer)
    require(by, Duty.RUN)
    criterion = save_criterion(event, CriterionDetails(**NewCriterion.read(request)), by=by)
    return Response(CriterionAnswer(criterion).data, 201)


@extend_schema(request=NewScore, responses=ScoreAnswer)
@api_view(["POST"])
def scores(request: Request, slug: str, entry_id: UUID) -> Response:
    """Marks this player, or votes for them, in place of the caller's earlier mark. It cannot be read back."""
    event, by = event_and_caller(request, slug)
    if by.entry is None:
        require(by, Duty.DESK)
    entry, body = get_or_not_found(event.entries, pk=entry_id), NewScore.read(request)
    if (criterion := event.criteria.filter(pk=body["criterion"]).first()) is None:
        raise Invalid("This event has no such criterion.", field="criterion")
    value = _decimal(body["value"], places=2, field="value")
    giver = None
    if body["giver"]:
        soft_marks.require_may_enter_paper(by, event)
        giver = get_or_not_found(event.entries, pk=body["giver"])
    if criterion.is_from_staff:
        if giver:
            raise Invalid("Staff give this mark themselves, so leave the giver out.", field="giver")
        soft_marks.judge(entry, criterion.pk, value, by=by)
    elif criterion.is_vote:
        if value % 1:
            raise Invalid("A pick is worth a whole number.", field="value")
        soft_marks.vote(event, criterion.pk, {int(value): entry.pk}, is_whole=False, giver=giver, by=by)
    elif body["game"] is None:
        raise Invalid("Say which game the mark is for.", field="game")
    else:
        soft_marks.mark_opponent(entry, criterion.pk, body["game"], value, giver=giver, by=by)
    return Response(ScoreAnswer({"criterion": criterion.pk, "value": value}).data)


@extend_schema(methods=["GET"], parameters=PAGED, responses=list_of(RankingAnswer))
@extend_schema(methods=["POST"], request=NewRanking, responses={201: RankingAnswer})
@api_view(["GET", "POST"])
def rankings(request: Request, slug: str) -> Response:
    """Lists how each ranking is made, or lets an organiser add one."""
    event, by = event_and_caller(request, slug)
    if request.method == "GET":
        every = event.rankings.prefetch_related("parts")
        return listing(request, [_described(each.pk, details_of(each)) for each in every], RankingAnswer)
    require(by, Duty.RUN)
    body = NewRanking.read(request)
    parts = [(part["of"], _decimal(part["weight"], places=4, field="parts")) for part in body["parts"]]
    details = RankingDetails(body["name"], parts, body["tiebreaks"], body["scaled"], body["award"])
    saved = save_ranking(event, details, by=by)
    return Response(RankingAnswer(_described(saved.pk, details_of(saved))).data, 201)


@extend_schema(parameters=PAGED, responses=list_of(RankedAnswer))
@api_view(["GET"])
def ranking(request: Request, slug: str, ranking_id: int) -> Response:
    """The players in this ranking's order.

    Until the event has finished it is only for staff who do not play, unless a league shows it as it goes.
    """
    event, by = event_and_caller(request, slug)
    require_sight_of_rankings(by, event)
    wanted = get_or_not_found(event.rankings, pk=ranking_id)
    tables = rankings_shown(load_event_state(event), by)
    return listing(
        request, [row for each in tables if each.ranking == wanted for row in each.rows], RankedAnswer
    )


def _described(ranking_id: int, details: RankingDetails) -> dict[str, object]:
    parts = [{"of": of, "weight": weight} for of, weight in details.parts]
    return vars(details) | {"id": ranking_id, "parts": parts}


def _decimal(number: float, *, places: int, field: str) -> Decimal:
    if not (exact := Decimal(str(number))).is_finite():
        raise Invalid("That is not a number.", field=field)
    return round(exact, places)
