"""Where the event's QR code leads: signing up, or finding your own page again."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from exchange.return_codes import shown_code
from hall.entries.forms import ReturnCodeForm, SignUpForm
from hall.event_page.presenters import shown_page
from hall.players.returning import keep_player, offer_for
from hall.web.cookies import let_in
from hall.web.decorators import public_page
from hall.web.event_request import EventRequest
from hall.web.throttles import count_sign_up, try_key
from tournament.access import Actor
from tournament.models import Entry, Mail
from tournament.queries.sign_up import (
    can_be_joined,
    free_places,
    is_open_to_sign_up,
    signed_up_as,
    why_sign_up_is_closed,
)
from tournament.services.entries import SignedUpAlready, sign_up
from tournament.services.mail import mail_link
from tournament.services.registering import register
from tournament.services.team_sign_up import SignUp, sign_up_as_captain

MOST_MAILED = 5  # of the entries that have one name


@public_page
def event(request: EventRequest) -> HttpResponse:
    if request.by.entry and not request.by.is_staff and not request.is_post:
        return request.redirect("now")
    returning, entered_as = offer_for(request)
    form = SignUpForm(request.event, request.data, returning=returning)
    team_name = form.is_valid() and form.cleaned_data.get("team_name")
    as_captain = partial(sign_up_as_captain, request.event, team_name, by=Actor()) if team_name else None
    if response := send_sign_up(request, form, as_captain):
        return response
    if not can_be_joined(request.event):
        return _about(request, form=form)
    return request.render(
        "entries/sign_up.html",
        shown=shown_page(request.event),
        form=form,
        closed=why_sign_up_is_closed(request.event),
        entered_as=entered_as,
        is_full=free_places(request.event) == 0,
        return_code=_own_code(request),
    )


def send_sign_up(
    request: EventRequest, form: SignUpForm, with_team: Callable[[SignUp], Entry] | None
) -> HttpResponse | None:
    """Signs the player up, or returns None if the form must be shown. ``with_team`` adds their team."""
    entries, returning = [], form.returning

    def send() -> None:
        count_sign_up(request.http, request.by)
        make: SignUp = partial(
            sign_up,
            request.event,
            form.details(),
            by=Actor(),
            request_id=form.cleaned_data["request_id"],
            is_for_another=request.by.is_staff,
            player=returning.player if returning else None,
            allow_namesake=request.action == "namesake",
        )
        whole = partial(with_team, make) if with_team else make
        entries.append(register(request.event, whole, form.answers(), by=Actor()))

    try:
        if not form.attempt(send):
            return None
    except SignedUpAlready:
        return _is_this_you(request, form)
    person = entries[0].persons[0]
    response = let_in(request.http, person, "my_team" if form.cleaned_data.get("team_name") else "now")
    return keep_player(request, response, person)


def _own_code(request: EventRequest) -> str | None:
    return shown_code(request.person) if request.by.entry else None


def _is_this_you(request: EventRequest, form: SignUpForm) -> HttpResponse:
    """Asks someone whose name is taken whether they signed up before. It shows only what they typed."""
    if wants_mail := request.action == "mail":
        for entry in signed_up_as(request.event, form.cleaned_data["name"]).exclude(email="")[:MOST_MAILED]:
            mail_link(entry, by=Actor(), kind=Mail.Kind.LINK_AGAIN)
    return request.render(
        "entries/is_this_you.html",
        status=409,
        form=form,
        code_form=ReturnCodeForm(),
        asked_for_mail=wants_mail,
    )


@public_page
def about(request: EventRequest) -> HttpResponse:
    return _about(request)


def _about(request: EventRequest, form: SignUpForm | None = None) -> HttpResponse:
    return request.render(
        "entries/about.html",
        form=form,
        shown=shown_page(request.event),
        closed="" if request.event.has_started else why_sign_up_is_closed(request.event),
        is_open=is_open_to_sign_up(request.event),
        return_code=_own_code(request),
    )


@never_cache
def private_link(request: HttpRequest, key: str) -> HttpResponse:
    """Opens a private link. Its key becomes a cookie, so that it does not stay in the address bar."""
    entry = try_key(request, Entry.people.filter(key=key).select_related("event").first)
    if entry is None:
        sentence = _("It may have been replaced. Ask at the desk, who can show you your QR code.")
        return render(
            request, "error.html", {"title": _("This link does not work"), "sentence": sentence}, status=404
        )
    return let_in(request, entry)
