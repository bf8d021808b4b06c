"""On slow wifi people press twice. A second swap would undo the first, so each press counts once."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from hall.pages.visit import Visit
from tournament.keys import digest
from tournament.models import Press

REMEMBERED_FOR = timedelta(days=1)


def once(visit: Visit, act: Callable[[], HttpResponse]) -> HttpResponse:
    """Each drawing of a page masks its CSRF token anew, so the same fields mean the same press."""
    request = visit.request
    if "csrfmiddlewaretoken" not in request.POST or request.FILES or visit.action == "check":
        return act()
    press, is_new = Press.objects.get_or_create(digest=digest(f"{request.path} {request.POST.urlencode()}"))
    if not is_new:
        messages.success(request, _("That was sent twice, and counts once."))
        return redirect(press.leads_to or visit.came_from)
    try:
        response = act()
        press.leads_to = response.get("Location", "")
        return response
    finally:
        # Only a redirect means that it was done. After a refusal or a preview it can be sent again.
        if press.leads_to:
            press.save(update_fields=["leads_to"])
            Press.objects.filter(created_at__lt=timezone.now() - REMEMBERED_FOR).delete()
        else:
            press.delete()
