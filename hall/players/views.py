"""A lasting player's own pages: their history, their details and their personal link."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hall.players.cookies import forget_player, remember_player, remembered_player, remembered_players
from hall.players.forms import AddressForm, DetailsForm
from hall.seasons.charts import charts_of
from hall.web.cookies import let_in, remembered_entries
from hall.web.decorators import signed_in_user
from hall.web.links import history_link, personal_link_of
from hall.web.throttles import RESET_REQUESTS, client_address, try_key
from tournament.errors import Conflict, NotFound
from tournament.models import Player
from tournament.queries.history import faction_tallies, history_of, opponent_tallies, place_of
from tournament.queries.players import find_player
from tournament.services.personal_links import (
    change_player,
    mail_personal_links,
    open_entry,
    replace_own_link,
)

EVENTS_ON_A_PAGE = 10  # each one's standings are worked out


@never_cache
def my_players(request: HttpRequest) -> HttpResponse:
    """Leads to the player whom this phone remembers, or offers to mail their link."""
    form = AddressForm(request.POST if request.method == "POST" else None)
    if settings.SENDS_MAIL and form.is_valid():
        RESET_REQUESTS.spend(client_address(request))
        mail_personal_links(form.cleaned_data["email"])
        sentence = _(
            "If a player has that address, look there for a link. It is sent twice in three days at most."
        )
        messages.success(request, sentence)
        return redirect("my_players")
    players = remembered_players(request)
    if len(players) == 1 and not form.is_bound:
        return redirect("player_history", players[0].pk)
    shown = {"players": [(one, one.owner) for one in players], "form": form if settings.SENDS_MAIL else None}
    return render(request, "players/my_players.html", shown)


@never_cache
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    """Opens a personal link. If the phone is another player's, it asks first."""
    if (player := try_key(request, lambda: find_player(key=key))) is None:
        sentence = _("It may have been replaced. Ask the organiser for your personal link.")
        shown = {"title": _("This link does not work"), "sentence": sentence}
        return render(request, "error.html", shown, status=404)
    before = remembered_player(request, player.owner_id)
    if before not in (None, player) and request.method != "POST":
        return render(request, "players/change.html", {"player": player, "before": before})
    return remember_player(redirect("player_history", player.pk), player)


@never_cache
def history(request: HttpRequest, player_id: UUID) -> HttpResponse:
    """A private history is answered as one that does not exist."""
    if (player := find_player(pk=player_id)) is None:
        raise Http404
    user, is_own = signed_in_user(request), remembered_player(request, player.owner_id) == player
    is_owner = user is not None and user.pk == player.owner_id
    if not (is_own or is_owner or player.is_public):
        raise Http404
    if is_own and request.method == "POST":
        return _open_entry(request, player)
    staffed = set(user.posts.values_list("event", flat=True)) if user else set()
    appearances = history_of(player, is_own=is_own, staffed=staffed)
    page = Paginator(appearances, EVENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    imported = player.outside_results.select_related("season").order_by("-pk")
    shown = {
        "player": player,
        "is_own": is_own,
        "is_owner": is_owner,
        "charts": charts_of(player, [one.entry.event for one in appearances]),
        "page": page,
        "places": {one.entry.pk: place_of(one.entry) for one in page},
        "imported": list(imported) if is_own or is_owner else [],  # their season may be unlisted
        "factions": faction_tallies(appearances),
        "opponents": opponent_tallies(appearances),
    }
    return render(request, "players/history.html", shown)


def _open_entry(request: HttpRequest, player: Player) -> HttpResponse:
    slug = request.POST.get("event", "")
    for entry in remembered_entries(request):
        if (entry.event.slug, entry.player_id) == (slug, player.pk):
            return let_in(request, entry)
    try:
        return let_in(request, open_entry(player, slug))
    except (Conflict, NotFound):
        raise Http404 from None


@never_cache
@transaction.atomic
def details(request: HttpRequest, player_id: UUID) -> HttpResponse:
    player = find_player(pk=player_id)
    if player is None or remembered_player(request, player.owner_id) != player:
        raise Http404
    if "forget" in request.POST:
        return forget_player(redirect("home"), player.owner_id)
    if "replace" in request.POST:
        return _replace_link(request, player)
    form = DetailsForm(player, request.POST if request.method == "POST" else None)
    if form.attempt(
        lambda: change_player(player, **{name: form.cleaned_data[name] for name in form.base_fields})
    ):
        messages.success(request, _("Saved."))
        return redirect("player_history", player.pk)
    shown = {
        "player": player,
        "form": form,
        "link": personal_link_of(player),
        "public_link": history_link(player),
    }
    return render(request, "players/details.html", shown, status=400 if form.errors else 200)


def _replace_link(request: HttpRequest, player: Player) -> HttpResponse:
    try:
        player = replace_own_link(player)
    except Conflict:
        raise Http404 from None
    messages.success(request, _("You have a new link. The old one no longer works."))
    if player.email:
        sentence = _(
            "It can be mailed to {address}. If that is not yours, change it and replace the link again."
        )
        messages.warning(request, sentence.format(address=player.email))
    return remember_player(redirect("player_details", player.pk), player)
