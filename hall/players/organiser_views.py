"""An organiser's own players: bringing events in, and merging, splitting and erasing players."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from exchange.erasure.copies import is_a_player_unfinished, is_unfinished
from exchange.services.erasing_players import erase_player
from hall.players.forms import CorrectionForm, marks_in
from hall.web.decorators import account_page
from hall.web.links import personal_link_of
from hall.web.statuses import status_of
from rulepacks.errors import Refusal
from rulepacks.words import listed, unaccented
from tournament.access import actor_in
from tournament.errors import Invalid
from tournament.models import Event, Player, Role, User
from tournament.names import fold_name
from tournament.queries.matching import Known, entries_to_bring_in, known_players, suggestions, told_apart
from tournament.queries.players import entries_of_player, find_player
from tournament.services.matching import (
    bring_in,
    merge_players,
    require_as_shown,
    split_player,
    tell_players_apart,
)
from tournament.services.personal_links import correct_player, show_personal_link

PAGE_SIZE = 50
MOST_SUGGESTED = 100


@account_page
def players(request: HttpRequest, user: User) -> HttpResponse:
    events = list(user.own_events.filter(staff__user=user, staff__role=Role.ORGANISER).order_by("-pk"))
    return _attempt(
        request, partial(_change_players, request, user, events), partial(_list, request, user, events)
    )


def _list(request: HttpRequest, user: User, events: list[Event]) -> HttpResponse:
    known, waiting = known_players(user), Counter(entry.event_id for entry in entries_to_bring_in(events))
    suggested = suggestions(known, told_apart(user))
    shown = {
        "page": Paginator(_found(request, known), PAGE_SIZE).get_page(request.GET.get("page")),
        "suggested": suggested[:MOST_SUGGESTED],
        "more_suggested": len(suggested[MOST_SUGGESTED:]),
        "to_bring_in": [(event, waiting[event.pk]) for event in events if waiting[event.pk]],
    }
    return render(request, "players/players.html", shown)


def _change_players(request: HttpRequest, user: User, events: list[Event]) -> HttpResponse:
    if slugs := request.POST.getlist("bring_in"):
        added = sum(bring_in(one, by=actor_in(one, user=user)) for one in events if one.slug in slugs)
        messages.success(request, _("Players added: {number}.").format(number=added))
    else:
        _answer_suggestions(request, user)
    return redirect("players")


def _answer_suggestions(request: HttpRequest, user: User) -> None:
    answers = [request.POST.get(f"pair-{n}", "").partition(" ") for n in range(MOST_SUGGESTED)]
    same, apart = (
        [marks_in(pair, 2) for answer, _space, pair in answers if answer == wanted]
        for wanted in ("same", "apart")
    )
    if not (same or apart):
        raise Invalid(_("Nothing was chosen, so nothing has changed."))
    require_as_shown(user, {id_: mark for pair in (*same, *apart) for id_, mark in pair.items()})
    for one, other in apart:
        tell_players_apart(one, other, owner=user)
    for one, other in same:
        merge_players(one, other, owner=user)
    sentence = _("Pairs merged: {same}. Pairs kept apart: {apart}.")
    messages.success(request, sentence.format(same=len(same), apart=len(apart)))


@account_page
def manage(request: HttpRequest, user: User, player_id: UUID) -> HttpResponse:
    if (player := find_player(pk=player_id, owner=user)) is None:
        raise Http404
    form = CorrectionForm(player, request.POST if "correct" in request.POST else None)
    page = partial(_one, request, user, player, form)
    if not form.is_bound:
        return _attempt(request, partial(_change_player, request, user, player), page)
    return (
        _attempt(request, partial(_correct, request, user, player, form), page) if form.is_valid() else page()
    )


def _correct(request: HttpRequest, user: User, player: Player, form: CorrectionForm) -> HttpResponse:
    require_as_shown(user, {player.pk: request.POST.get("mark", "")})
    correct_player(player.pk, owner=user, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("manage_player", player.pk)


def _one(request: HttpRequest, user: User, player: Player, form: CorrectionForm) -> HttpResponse:
    others = _found(request, known_players(user)) if request.GET.get("q", "").strip() else None
    if not (known := known_players(user, [player])):  # merged or erased a moment ago
        raise Http404
    shown = {
        "player": player,
        "mark": known[0].mark,
        "form": form,
        "entries": list(entries_of_player(player).select_related("event").order_by("-created_at")),
        "results": list(player.outside_results.select_related("season").order_by("-pk")),
        "others": others and [one for one in others if one.player != player][:PAGE_SIZE],
    }
    return render(request, "players/manage.html", shown, status=400 if form.errors else 200)


def _change_player(request: HttpRequest, user: User, player: Player) -> HttpResponse:
    sent = request.POST
    if "link" in sent:
        link = personal_link_of(show_personal_link(player.pk, owner=user))
        return render(request, "players/link.html", {"player": player, "link": link})
    other = marks_in(sent.get("merge", ""), 1) if "merge" in sent else {}
    require_as_shown(user, {**other, player.pk: sent.get("mark", "")})
    if "erase" in sent:
        return _erase(request, user, player)
    if other:
        merge_players(player.pk, *other, owner=user)
        messages.success(request, _("They are now one player."))
    else:
        split_off = split_player(player.pk, sent.getlist("events"), owner=user)
        sentence = _(
            "{other} is now a separate player. Both have a new personal link, and no e-mail address."
        )
        messages.success(request, sentence.format(other=split_off))
    return redirect("manage_player", player.pk)


def _erase(request: HttpRequest, user: User, player: Player) -> HttpResponse:
    if fold_name(request.POST.get("typed_name", "")) != fold_name(player.name):
        raise Invalid(_("To erase them, type their name as it stands at the top of this page."))
    events = list(Event.objects.filter(entries__player=player))
    doubtful = erase_player(player.pk, owner=user)

    def say() -> None:
        """It runs after the commit, once the files have been cleared or have failed to be."""
        if unfinished := [event.name for event in events if is_unfinished(event)]:
            sentence = _("Some files may still name them. Finish under Set-up > Data in {events}.")
            messages.warning(request, sentence.format(events=listed(unfinished)))
        elif is_a_player_unfinished():
            messages.warning(request, _("Some files may still name them until Musterhall is next started."))
        else:
            messages.success(request, _("Erased. Their results stay."))
        if doubtful:
            sentence = _(
                "Words that may be about them are kept in {events}. To check, use “Erase someone who is "
                "not listed” under Set-up > Data."
            )
            messages.warning(request, sentence.format(events=listed(event.name for event in doubtful)))

    transaction.on_commit(say)
    return redirect("players")


def _found(request: HttpRequest, known: list[Known]) -> list[Known]:
    sought = unaccented(request.GET.get("q", "").strip())
    found = (one for one in known if sought in unaccented(f"{one.player.name} {one.address}"))
    return sorted(found, key=lambda one: unaccented(one.player.name))


def _attempt(
    request: HttpRequest, work: Callable[[], HttpResponse], page: Callable[[], HttpResponse]
) -> HttpResponse:
    """Does all of a form's work or none. A refusal is shown above the page."""
    if request.method != "POST":
        return page()
    try:
        with transaction.atomic():
            return work()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        response = page()
        response.status_code = status_of(refusal)
        return response
