"""The desk's pages of teams: making them, checking them in, and looking after one."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.entries import desk_messages
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.teams.actions import act
from hall.teams.forms import NewPlayerForm, NewTeamForm, RenameForm
from hall.teams.presenters import squad_of, team_link
from hall.teams.views import require_teams
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from rosters.queries.versions import latest_versions
from rulepacks.words import unaccented
from tournament.access import Duty
from tournament.models import Entry, Team
from tournament.queries.teams import load_team, teams_of
from tournament.services.entries import sign_up
from tournament.services.registering import register
from tournament.services.team_attendance import check_in_team
from tournament.services.team_changes import has_had_a_match, link_mark, rename_team
from tournament.services.team_sign_up import enter_team, sign_up_into


@staff_page(Duty.DESK)
def teams(request: EventRequest) -> HttpResponse:
    event = request.event
    require_teams(event)
    form, made = NewTeamForm(event, request.data), []

    @transaction.atomic
    def make() -> None:
        typed = form.cleaned_data
        new = enter_team(event, typed["name"], form.chosen(), typed["new_names"], by=request.by)
        if typed["checked_in"] and new.is_active:
            check_in_team(new, by=request.by)
        made.append(new)

    if form.attempt(make):
        news = _("The event is full, so {team} is waiting.") if made[0].is_waiting else _("Added {team}.")
        return request.redirect("staff_teams", message=news.format(team=made[0]))

    def context() -> dict[str, Any]:
        every, rosters = list(teams_of(event, event.entries.all()).values()), latest_versions(event)
        found = sorted((one for one in every if _is_sought(request, one)), key=lambda one: one.folded_name)
        return {
            "form": form,
            "page": request.page_of([squad_of(one, rosters) for one in found]),
            "placed": sum(one.is_active for one in every),
            "here": sum(one.checked_in for one in every),
            "waiting": [one for one in every if one.is_waiting],
        }

    return live_page(request, Watching.EVENT, "teams/desk.html", context)


def _is_sought(request: EventRequest, team: Team) -> bool:
    return request.search_term in unaccented(team.name) or any(map(request.matches_search, team.players))


@staff_page(Duty.DESK)
def team(request: EventRequest, team_id: UUID) -> HttpResponse:
    event, found = request.event, load_team(request.event, team_id)
    rename = RenameForm(found, request.data if request.action == "rename" else None)
    new, added = NewPlayerForm(event, request.data if request.action == "add" else None), []

    def add() -> None:
        flags = {name: new.cleaned_data[name] for name in ("request_id", "checked_in")}
        make = partial(sign_up, event, new.details(), by=request.by, **flags)
        added.append(
            register(event, partial(sign_up_into, found, make, by=request.by), new.answers(), by=request.by)
        )

    if rename.attempt(lambda: rename_team(found, rename.cleaned_data["name"], by=request.by)):
        return request.redirect("staff_team", team_id, message=_("Saved."))
    if new.attempt(add):
        return request.redirect("staff_team", team_id, message=desk_messages.added(added[0]))
    if request.is_post and not (rename.is_bound or new.is_bound):
        news = act(request, found)
        if "from_list" in request.http.POST:
            return request.redirect_back(message=news)
        if not event.teams.filter(pk=team_id).exists():
            return request.redirect("staff_teams", message=news)
        return request.redirect("staff_team", team_id, message=news)
    others = event.entries.filter(is_spare=False, seats=None).exclude(team=team_id).select_related("team")
    return request.render(
        "teams/staff_team.html",
        squad=squad_of(found, latest_versions(event)),
        rename=rename,
        new=new,
        others=sorted(
            others.exclude(status=Entry.Status.DROPPED), key=lambda e: (e.team_id is not None, e.folded_name)
        ),
        link=team_link(found),
        link_mark=link_mark(found),
        has_played=has_had_a_match(found),
    )
