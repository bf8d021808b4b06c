"""Answers for a phone's outbox, which must learn for certain whether it can forget what it sent."""

from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from hall.pages.doors import View
from hall.pages.visit import Visit
from hall.statuses import status_of
from rulepacks.errors import Refusal


def takes_outbox(view: View) -> View:
    """204 if it is done, or else a 4xx page that says why. A plain form is redirected as usual."""

    @wraps(view)
    def answer(visit: Visit, **kwargs: Any) -> HttpResponse:
        if "X-Outbox" not in visit.request.headers:
            return view(visit, **kwargs)
        if visit.request.headers.get("X-Player") not in (None, str(visit.entry.pk)):
            return _not_this_players(visit)
        try:
            response = view(visit, **kwargs)
        except Refusal as refusal:
            return visit.show("refused.html", status=status_of(refusal), sentence=str(refusal))
        return HttpResponse(status=204) if isinstance(response, HttpResponseRedirect) else response

    return answer


def _not_this_players(visit: Visit) -> HttpResponse:
    """Opening a friend's link changes whom the browser remembers, in the tabs that are open too."""
    sentence = _("This phone has changed to {name}. Open your own link, and what you entered will be sent.")
    response = visit.show("refused.html", status=409, sentence=sentence.format(name=visit.entry))
    response["X-Outbox"] = "keep"
    return response


def request_id(visit: Visit) -> str:
    """The same in every retry of one sending."""
    sent = visit.request.headers.get("X-Outbox", "")
    return sent[:128] if sent.isalnum() else ""
