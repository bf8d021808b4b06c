"""Serializers for the bodies of API requests."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from hall.api.serializers.answers import AnswersField
from rosters.readers import MAX_BYTES
from rulepacks.stage_rules import MOST_ROUNDS
from rulepacks.team_rules import LARGEST_TEAM, SMALLEST_TEAM


class RequestSerializer(serializers.Serializer[Any]):
    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        body = cls(data=request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)


def _optional_text(max_length: int) -> serializers.CharField:
    return serializers.CharField(max_length=max_length, default="", allow_blank=True, allow_null=True)


class NewEvent(RequestSerializer):
    name = serializers.CharField(max_length=120)
    slug = serializers.SlugField(max_length=60, default="")
    pack = serializers.CharField(max_length=60)
    points_limit = serializers.IntegerField(min_value=1, max_value=10**6, default=None, allow_null=True)
    rounds = serializers.IntegerField(min_value=1, max_value=MOST_ROUNDS, default=None, allow_null=True)
    listed = serializers.BooleanField(default=False)
    doubles = serializers.BooleanField(default=False, help_text="Makes an event for pairs")
    league = serializers.ChoiceField(
        ("drawn", "free", "round_robin"), default=None, allow_null=True, help_text="Makes a league"
    )
    team_size = serializers.IntegerField(
        min_value=SMALLEST_TEAM,
        max_value=LARGEST_TEAM,
        default=None,
        allow_null=True,
        help_text="Makes a team event",
    )


class _LikelyTime(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> Any:
        if not 2000 <= (moment := super().to_internal_value(value)).year < 3000:
            raise serializers.ValidationError(f"Check the year: {moment.year} is unlikely.")
        return moment


class EventSwitches(RequestSerializer):
    listed = serializers.BooleanField(required=False)
    sign_up_open = serializers.BooleanField(required=False)
    entrants_public = serializers.BooleanField(required=False)
    sign_up_opens_at = _LikelyTime(required=False, allow_null=True)
    sign_up_closes_at = _LikelyTime(required=False, allow_null=True)


class NewPartner(RequestSerializer):
    name = serializers.CharField(max_length=80)
    faction = _optional_text(80)
    email = serializers.EmailField(max_length=254, default="", allow_blank=True, allow_null=True)


class NewEntry(RequestSerializer):
    name = serializers.CharField(max_length=80)
    faction = _optional_text(80)
    club = _optional_text(80)
    email = serializers.EmailField(max_length=254, default="", allow_blank=True, allow_null=True)
    flight = serializers.CharField(
        max_length=40, required=False, help_text="By name, where the event has flights"
    )
    side = _optional_text(120)
    partner = NewPartner(required=False, allow_null=True, help_text="In doubles")
    answers = AnswersField(default=dict)
    player = serializers.UUIDField(default=None, allow_null=True, help_text="From staff: a lasting player")
    request_id = _optional_text(128)
    checked_in = serializers.BooleanField(default=False)
    spare = serializers.BooleanField(default=False)


class Reinstating(RequestSerializer):
    force = serializers.BooleanField(default=False, help_text="Even though every place is taken")


class NewRoster(RequestSerializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(max_length=MAX_BYTES, required=False, trim_whitespace=False)
    replaces = serializers.IntegerField(
        min_value=0,
        max_value=99_999,
        required=False,
        help_text="The latest `version` that you know of, or 0 for none",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError("Send the roster as either file or text.")
        return attrs


class Ruling(RequestSerializer):
    note = serializers.CharField(max_length=1000, default="", allow_blank=True)
    seen = serializers.CharField(
        max_length=64, default="", help_text="The `stamp` of the report that you read"
    )


class NewPairing(RequestSerializer):
    publish = serializers.BooleanField(default=False)
    force = serializers.BooleanField(default=False)


class Publishing(RequestSerializer):
    mission = serializers.CharField(max_length=120, default=None, allow_blank=True, allow_null=True)
    start_clock = serializers.BooleanField(default=False)


class Clock(RequestSerializer):
    action = serializers.ChoiceField(["start", "pause", "resume", "add"])
    minutes = serializers.IntegerField(min_value=1, max_value=240, default=5, help_text="For `add`")
