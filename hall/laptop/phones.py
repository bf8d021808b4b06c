"""Choosing the address that phones use, and testing it with a real phone."""

import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hall.laptop import handover
from hall.laptop.guard import is_a_laptop, laptop_page
from hall.web import networks
from hall.web.addresses import listens_on_every_network, phone_urls
from tournament.access import Actor
from tournament.keys import digest
from tournament.models import Event
from tournament.services.change import changing

_NONCE_LETTERS = 8


@laptop_page
def phones(request: HttpRequest) -> HttpResponse:
    """Each showing has a code of its own, so that it turns green only for a phone that scans it."""
    choices = networks.available() if listens_on_every_network() else []
    if request.method == "POST":
        _choose(request, choices)
        return redirect("laptop_phones")
    token, phone_url, chosen = _token(secrets.token_hex(_NONCE_LETTERS // 2)), _phone_url(), networks.chosen()
    context = {
        "phone_url": phone_url,
        "link": phone_url + reverse("reach", args=[token]),
        "token": token,
        "port": settings.BOUND_PORT,
        "choices": choices,
        "lost": chosen if choices and chosen and not chosen.is_like(choices[0]) else None,
        "listens_on_every_network": listens_on_every_network(),
    }
    return render(request, "laptop/phones.html", context)


@laptop_page
def phone_test(request: HttpRequest, token: str) -> HttpResponse:
    phone_url = _phone_url()
    is_reached = handover.is_raised(_flag(token, urlsplit(phone_url).netloc))
    return JsonResponse({"url": phone_url, "is_reached": is_reached})


@never_cache
def reach(request: HttpRequest, token: str) -> HttpResponse:
    """What the phone opens. The laptop opening it proves nothing, and so does not count."""
    if not (is_a_laptop() and constant_time_compare(token, _token(token[:_NONCE_LETTERS]))):
        raise Http404
    is_a_phone = not networks.is_own_address(request.META["REMOTE_ADDR"])
    address = urlsplit(_phone_url())
    if is_a_phone and request.get_host() in (address.netloc, address.netloc.removesuffix(":80")):
        handover.raise_flag(_flag(token, address.netloc))
    return render(request, "laptop/reached.html", {"is_a_phone": is_a_phone})


def _choose(request: HttpRequest, choices: list[networks.Network]) -> None:
    network = next((each for each in choices if each.address == request.POST.get("address")), None)
    if network is None:
        messages.error(request, _("This laptop no longer has that address. Choose again."))
        return
    try:
        networks.choose(network)
    except OSError as error:
        messages.error(request, _("The address could not be kept: {why}.").format(why=error.strerror))
        return
    for event in Event.objects.exclude(state=Event.State.FINISHED):  # its projector shows a QR code
        with changing(event, Actor()) as change:
            change.refresh_everything()
    messages.success(request, _("QR codes and links now use {address}.").format(address=network.address))


def _phone_url() -> str:
    return next(iter(phone_urls()), "")


def _token(nonce: str) -> str:
    return nonce + salted_hmac("phone-test", nonce, algorithm="sha256").hexdigest()[:12]


def _flag(token: str, host: str) -> str:
    return "reached-" + digest(f"{token} {host}")
