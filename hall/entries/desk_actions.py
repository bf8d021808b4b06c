"""The buttons beside an entry at the desk. Each says what it did, or that there was nothing to do."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse

from hall.entries import desk_messages as wording
from hall.previews.confirming import after_preview
from hall.web.event_request import EventRequest
from rulepacks.language import gettext as _
from tournament.errors import Warned
from tournament.models import Entry
from tournament.services import attendance, entries, private_links
from tournament.services.deleting_entries import delete_entry, require_deletable
from tournament.services.mail import mail_link


def _check_in(request: EventRequest, player: Entry) -> HttpResponse:
    was_here = player.is_present
    attendance.check_in(player, by=request.by)
    if was_here:
        return request.redirect_back(message=_("{player} was checked in already.").format(player=player))
    return request.redirect_back(message=wording.checked_in(player))


def _undo_check_in(request: EventRequest, player: Entry) -> HttpResponse:
    news = _("{player} is no longer checked in.") if player.checked_in else _("{player} was not checked in.")
    attendance.undo_check_in(player, by=request.by)
    return request.redirect_back(message=news.format(player=player))


def _mark_paid(request: EventRequest, player: Entry, *, paid: bool) -> HttpResponse:
    entries.mark_paid(player, paid=paid, by=request.by)
    news = _("{player} has paid.") if paid else _("{player} has not paid.")
    return request.redirect_back(message=news.format(player=player))


def _drop(request: EventRequest, player: Entry) -> HttpResponse:
    if player.has_dropped:
        return request.redirect(
            "entry", player.pk, message=_("{player} had dropped already.").format(player=player)
        )
    waiting, question = _waiting_list(request), _("Drop {player}?").format(player=player)
    after_preview(request, question, lambda by: attendance.drop_entry(player, by=by))
    news = wording.together(wording.dropped(player), wording.moved_up(request.event, waiting))
    return request.redirect("entry", player.pk, message=news)


def _reinstate(request: EventRequest, player: Entry) -> HttpResponse:
    if player.is_active:
        return request.redirect(
            "entry", player.pk, message=_("{player} was in already.").format(player=player)
        )
    # Once play has begun there is a preview, and the warning of a full event is part of its question.
    force = request.is_confirmed or request.event.has_started
    question = wording.together(
        attendance.overfill_warning(player), _("Bring {player} in?").format(player=player)
    )
    after_preview(
        request,
        question,
        lambda by: attendance.reinstate_entry(player, by=by, force=force),
        asks_why=player.has_dropped,  # a place from the waiting list needs no explaining
    )
    return request.redirect("entry", player.pk, message=wording.brought_back(player))


def _put_on_waiting_list(request: EventRequest, player: Entry) -> HttpResponse:
    attendance.put_on_waiting_list(player, by=request.by)
    return request.redirect("entry", player.pk, message=wording.brought_back(player))


def _replace_link(request: EventRequest, player: Entry) -> HttpResponse:
    private_links.replace_link(player, by=request.by, was=request.http.POST.get("was", ""))
    news = [_("{player} has a new link, and the old one no longer works.").format(player=player)]
    if player.pair_id and player.board == 1:
        news.append(
            _("The old one may have shown their partner's link, so replace that too if it was stolen.")
        )
    if mail_link(player, by=request.by):
        news.append(_("It is queued to go by e-mail too."))
    response = request.redirect("entry", player.pk, message=" ".join(news))
    response["Location"] += "?link=show#private-link"
    return response


def _delete(request: EventRequest, player: Entry) -> HttpResponse:
    require_deletable(player, by=request.by)
    if not request.is_confirmed:
        warnings = [
            _("The entry of {player} goes for good, with its link and rosters.").format(player=player)
        ]
        warnings.append(_("Their name stays in announcements and backups until it is erased, under Set-up."))
        if player.has_paid:
            warnings.append(_("They are marked as paid."))
        if player.seats.exists():
            warnings.append(_("They are in a draft, which will have to be drawn again."))
        raise Warned(warnings, doing=_("Delete this entry"))
    waiting = _waiting_list(request)
    delete_entry(player, by=request.by)
    news = _("Deleted the entry of {player}.").format(player=player)
    return request.redirect("desk", message=wording.together(news, wording.moved_up(request.event, waiting)))


def _waiting_list(request: EventRequest) -> list[Entry]:
    return list(request.event.entries.filter(status=Entry.Status.WAITING).order_by("sign_up_number"))


ACTIONS: dict[str, Callable[[EventRequest, Entry], HttpResponse]] = {
    "check_in": _check_in,
    "undo_check_in": _undo_check_in,
    "paid": partial(_mark_paid, paid=True),
    "unpaid": partial(_mark_paid, paid=False),
    "drop": _drop,
    "reinstate": _reinstate,
    "wait": _put_on_waiting_list,
    "replace_link": _replace_link,
    "delete": _delete,
}
