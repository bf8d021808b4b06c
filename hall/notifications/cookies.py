"""The cookie by which a browser knows its subscription, so that it ends when the phone changes hands."""

from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse

from hall.web.event_request import EventRequest
from tournament.models import PushSubscription

COOKIE = "push"


def subscription_here(request: EventRequest) -> QuerySet[PushSubscription]:
    """This browser's subscription in this event, whoever made it."""
    try:
        pk = UUID(request.http.COOKIES.get(COOKIE, ""))
    except ValueError:
        return PushSubscription.objects.none()
    return PushSubscription.objects.filter(pk=pk, entry__event=request.event)


def remember_subscription(
    request: EventRequest, response: HttpResponse, subscription: PushSubscription
) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        str(subscription.pk),
        max_age=timedelta(days=365),
        path=request.url("event"),
        httponly=True,
        samesite="Lax",
        secure=True,
    )
    return response
