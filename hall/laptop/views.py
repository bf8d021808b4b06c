"""Letting the laptop's browser in, the list of what it can do, and stopping the server."""

import click
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hall.laptop import handover
from hall.laptop.guard import is_opening_key, laptop_page, let_in, refuse
from hall.web.addresses import phone_urls
from tournament.models import Event, User


@never_cache
def open_laptop(request: HttpRequest, key: str) -> HttpResponse:
    if not is_opening_key(request, key):
        return refuse(request)
    if (outcome := handover.last_outcome()) and outcome.state == "cut_off":
        return let_in(redirect("laptop_backups"))
    return let_in(redirect("home" if User.objects.exists() else "first_account"))


@laptop_page
def laptop(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if click.launch(str(settings.DATA_DIR)):
            messages.error(
                request, _("The folder could not be opened. Copy its address, and open it by hand.")
            )
        return redirect("laptop")
    context = {
        "folder": settings.DATA_DIR,
        "phone_url": next(iter(phone_urls()), ""),
        "has_accounts": User.objects.exists(),
    }
    return render(request, "laptop/laptop.html", context)


@laptop_page
def stop(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if request.POST.get("run") != handover.this_run():
            messages.warning(
                request, _("Musterhall has started again since that page, and is still running.")
            )
            return redirect("laptop_stop")
        stopping = render(request, "laptop/stopping.html", {"run": handover.this_run()})  # while it can
        try:
            handover.ask_to_stop()
        except OSError as error:
            messages.error(request, _("Musterhall could not be stopped: {why}.").format(why=error.strerror))
            return redirect("laptop_stop")
        return stopping
    running = Event.objects.filter(state=Event.State.RUNNING).order_by("-pk").values_list("name", flat=True)
    return render(request, "laptop/stop.html", {"run": handover.this_run(), "running": list(running[:5])})


@laptop_page
def run(request: HttpRequest) -> HttpResponse:
    """Names this spell of serving, for the pages that wait for it to end."""
    return JsonResponse({"run": handover.this_run()})
