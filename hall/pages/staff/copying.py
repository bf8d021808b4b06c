from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from hall.forms.copying import CopyForm, DeleteForm
from hall.pages.doors import staff_page
from hall.pages.visit import Visit
from hall.workflows.copying import copy_with_catalogues
from tournament.access import Duty
from tournament.services.copying import delete_event


@staff_page(Duty.RUN)
def copy_or_delete(visit: Visit) -> HttpResponse:
    event = visit.event
    copy = CopyForm(visit.data if visit.action == "copy" else None, initial={"name": event.name})
    delete = DeleteForm(visit.data if visit.action == "delete" else None)
    if copy.is_valid():
        made = copy_with_catalogues(event, copy.cleaned_data["name"], by=visit.by)
        messages.success(visit.request, _("This is the copy. Give it its dates."))
        return redirect("settings", made.slug)
    if delete.attempt(lambda: delete_event(event, **delete.cleaned_data, by=visit.by)):
        messages.success(visit.request, _("{event} is deleted.").format(event=event))
        return redirect("home")
    return visit.show("staff/settings/copy.html", copy=copy, delete=delete, entries=event.entries.count())
