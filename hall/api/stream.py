"""Live news of an event, for other programs."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request

from hall.api.authentication import event_and_caller
from hall.live.streams import CONTENT_TYPE, Audience, StreamResponse
from hall.live.versions import Watching

MESSAGE = {"type": "object", "properties": {"data": {"type": "string", "example": '{"version": 12}'}}}


@extend_schema(responses={(200, CONTENT_TYPE): MESSAGE})
@api_view(["GET"])
def stream(request: Request, slug: str) -> HttpResponseBase:
    """Server-sent events: `data: {"version": N}` at once, and again when the event's `version` has risen.

    The answer does not end. Several changes may share one message.
    """
    event, _by = event_and_caller(request, slug)
    return StreamResponse(event, Watching.EVENT, Audience.PROGRAM)
