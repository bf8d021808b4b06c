"""A player's return code, and erasing a player."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.return_codes import entry_with_code
from exchange.services.erasing import can_be_erased, erase_entry
from hall.forms.data import ReturnCodeForm
from hall.pages.doors import public_page, staff_page
from hall.pages.phone import remember
from hall.pages.visit import Visit
from hall.throttles import try_key
from tournament.access import Duty


@public_page
def come_back(visit: Visit) -> HttpResponse:
    form, entries = ReturnCodeForm(visit.data), []

    def look_up() -> None:
        entry = try_key(visit.request, lambda: entry_with_code(visit.event, form.cleaned_data["code"]))
        assert entry  # a wrong code is refused
        entries.append(entry)

    if form.attempt(look_up):
        return remember(
            visit.go("now", saying=_("Welcome back, {player}.").format(player=entries[0])), entries[0]
        )
    return visit.show("public/come_back.html", form=form)


@staff_page(Duty.RUN)
def erase(visit: Visit, entry_id: UUID) -> HttpResponse:
    entry = visit.event.entries.get(pk=entry_id)
    if not visit.is_post:
        return visit.show("staff/data/erase.html", entry=entry, can_erase=can_be_erased(entry))
    erase_entry(entry, by=visit.by)
    return visit.go("entry", entry.pk, saying=_("Erased. Their results stay."))
