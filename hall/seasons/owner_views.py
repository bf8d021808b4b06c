"""The pages on which an organiser makes a season and changes it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from exchange.result_sheets import read_results
from exchange.services.outside_results import import_mark, import_results, plan_results
from exchange.signups.encodings import ENCODINGS
from exchange.signups.grid import read_grid
from hall.data.sign_up_forms import packed, unpacked
from hall.seasons.forms import NewSeasonForm, ResultColumnsForm, ResultsSheetForm, SeasonForm
from hall.web.decorators import account_page
from hall.web.statuses import status_of
from rulepacks.errors import Refusal
from rulepacks.words import count, figure
from tournament.errors import Conflict
from tournament.models import Event, Role, Season, User
from tournament.names import clean_name
from tournament.queries.players import counted_events
from tournament.queries.seasons import events_in, results_mark
from tournament.services import seasons


@account_page
def new_season(request: HttpRequest, user: User) -> HttpResponse:
    if not user.creates_events:
        raise PermissionDenied
    form = NewSeasonForm(request.POST if request.method == "POST" else None)
    made: list[Season] = []
    if form.attempt(lambda: made.append(seasons.create_season(user=user, **form.rules()))):
        return redirect("manage_season", made[0].slug)
    return render(request, "seasons/new.html", {"form": form}, status=400 if form.errors else 200)


@account_page
def manage(request: HttpRequest, user: User, season: str) -> HttpResponse:
    own = _own_season(season, user)
    if request.POST.keys() & {"add", "remove", "remove_outside", "delete"}:
        try:
            if "delete" in request.POST:
                seasons.delete_season(own, user=user, shown=request.POST.get("mark", ""))
                messages.success(request, _("The season is deleted."))
                return redirect("seasons")
            _change_events(request, own, user)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return _manage_page(request, own, user, None, status=status_of(refusal))
        return redirect("manage_season", season)
    return _manage_page(request, own, user, request.POST if request.method == "POST" else None)


def _manage_page(request: HttpRequest, own: Season, user: User, data: Any, status: int = 200) -> HttpResponse:
    stored = {"name": own.name, "best": own.best, "listed": own.listed}
    stored["points_by_place"] = ", ".join(map(figure, own.points_by_place))
    form = SeasonForm(data, initial=stored)
    if form.attempt(lambda: seasons.change_season(own, user=user, **form.rules())):
        messages.success(request, _("Saved."))
        return redirect("season", own.slug)
    events = list(events_in(own).order_by("pk"))
    organised = counted_events().filter(
        Q(owner=user) | Q(owner=None), staff__user=user, staff__role=Role.ORGANISER
    )
    outside = own.outside_results.values("event_name").annotate(size=Count("pk"), first=Min("pk"))
    shown = {
        "season": own,
        "form": form,
        "mark": results_mark(own.outside_results.all()),
        "events": events,
        "offered": list(organised.exclude(pk__in=[event.pk for event in events]).order_by("-pk")),
        "outside": list(outside.order_by("first")),
    }
    return render(request, "seasons/manage.html", shown, status=400 if form.errors else status)


def _change_events(request: HttpRequest, season: Season, user: User) -> None:
    sent = {name: clean_name(request.POST.get(name, "")) for name in ("add", "remove", "remove_outside")}
    if sent["add"]:
        seasons.add_event(season, get_object_or_404(Event, slug=sent["add"]), user=user)
    elif sent["remove"]:
        seasons.remove_event(season, sent["remove"], user=user)
    else:
        seasons.remove_outside_event(
            season, sent["remove_outside"], user=user, shown=request.POST.get("mark", "")
        )


@account_page
def import_sheet(request: HttpRequest, user: User, season: str) -> HttpResponse:
    own, pages = _own_season(season, user), []
    form = ResultsSheetForm(request.POST if request.method == "POST" else None, request.FILES or None)

    def preview() -> None:
        content = unpacked(request.POST["sheet"]) if "sheet" in request.POST else form.content()
        pages.append(_preview(request, own, user, content))

    if form.attempt(preview):
        return pages[0]
    shown = {"season": own, "form": form}
    return render(request, "seasons/import.html", shown, status=400 if form.errors else 200)


def _preview(request: HttpRequest, season: Season, user: User, content: bytes) -> HttpResponse:
    encoding = request.POST.get("encoding")
    grid = read_grid(content, encoding=encoding if encoding in ENCODINGS else None)
    form = ResultColumnsForm(grid, request.POST if "heading_row" in request.POST else None)
    shown = {"season": season, "form": form, "sheet": packed(content), "events": [], "problem": ""}
    try:
        events = read_results(grid, form.columns())
        plan = plan_results(season, events)
        seen = import_mark(season, events, plan)
        shown |= {"events": events, "plan": plan, "seen": seen}
        if "import" in request.POST:
            if request.POST.get("seen") != seen:
                raise Conflict(_("Something changed since the preview. Check this one, and import again."))
            stored = import_results(season, events, user=user, match="match" in request.POST)
            messages.success(request, _("Imported {results}.").format(results=count(stored, "result")))
            return redirect("season", season.slug)
    except Refusal as refusal:
        shown["problem"] = str(refusal)
        return render(request, "seasons/preview.html", shown, status=status_of(refusal))
    return render(request, "seasons/preview.html", shown)


def _own_season(slug: str, user: User) -> Season:
    season = get_object_or_404(Season, slug=slug)
    if season.owner_id != user.pk:
        raise PermissionDenied
    return season
