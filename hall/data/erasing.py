"""Erasing a player, or someone who has no entry."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.backups.snapshots import is_laptop
from exchange.erasure.copies import damaged_databases, finish_erasures, is_unfinished
from exchange.names import plain_name
from exchange.services import erasing
from hall.data.erasing_forms import NamesForm, UnlistedPersonForm
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from tournament.access import Duty
from tournament.errors import Conflict
from tournament.keys import digest
from tournament.models import Entry
from tournament.queries.lookups import get_or_not_found


@staff_page(Duty.RUN, read_only_action="look")
def erase(request: EventRequest, entry_id: UUID) -> HttpResponse:
    entry = get_or_not_found(request.event.people, pk=entry_id)
    if erasing.is_erased(entry):
        if request.is_post:  # from a page that was opened before
            messages.error(request.http, _("They were erased already, so your choices were not used."))
            return request.redirect("erase", entry.pk)
        return request.render("data/erased.html", entry=entry, is_unfinished=is_unfinished(request.event))
    return _ask_or_erase(request, entry, NamesForm(request.data))


@staff_page(Duty.RUN, read_only_action="look")
def erase_by_name(request: EventRequest) -> HttpResponse:
    return _ask_or_erase(request, None, UnlistedPersonForm(request.data))


@staff_page(Duty.RUN, only_post=True)
def finish_erasing(request: EventRequest) -> HttpResponse:
    if is_unfinished(request.event):
        transaction.on_commit(finish_erasures)
        _say_when_finished(request, _("The erasure is finished."))
    return request.redirect("data")


def _ask_or_erase(request: EventRequest, entry: Entry | None, form: NamesForm) -> HttpResponse:
    event, sent = request.event, request.http.POST
    names = form.cleaned_data["names"] if form.is_valid() else []
    searched = digest(repr(names))
    decision = erasing.Decision(set(sent.getlist("erase")), sent.get("seen", ""))

    def work() -> None:
        if sent.get("searched") != searched:
            raise Conflict(_("Nothing is erased yet, since the names have changed. Check what was found."))
        if entry:
            kept = erasing.erase_entry(entry, by=request.by, names=names, decision=decision)
        else:
            kept = erasing.erase_names(event, names, by=request.by, decision=decision)
        news = [_("Erased. Their results stay.") if entry else _("Erased.")]
        if kept:
            news.append(_("The marked words that you did not tick are kept."))
        _say_when_finished(request, " ".join(news))

    if request.action == "erase" and form.attempt(work):
        return request.redirect("erase", entry.pk) if entry else request.redirect("data")

    findings = erasing.find_mentions(event, entry, names) if entry or names else None
    shown, sought = sent.get("shown", "").split(), set(map(plain_name, names))
    return request.render(
        "data/erase.html",
        entry=entry,
        form=form,
        findings=findings,
        searched=searched,
        # What was on the page before keeps the organiser's choice.
        ticked=findings and findings.likely.difference(shown).union(decision.erase),
        can_erase=erasing.can_be_erased(entry) if entry else bool(names),
        still_listed=[one for one in event.people.all() if one != entry and plain_name(one.name) in sought],
        is_laptop=is_laptop(),
        damaged_databases=damaged_databases(),
    )


def _say_when_finished(request: EventRequest, news: str) -> None:
    """Reports success once the files are cleared, after the commit. A failure shows on the next page."""

    def say() -> None:
        if not is_unfinished(request.event):
            messages.success(request.http, news)

    transaction.on_commit(say)
