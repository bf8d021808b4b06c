"""A player's own roster: handing it in, and editing it."""

from django.http import HttpResponse

from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.rosters.editor import edit_roster
from hall.rosters.forms import RosterForm
from hall.rosters.presenters import roster_table
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from rosters.queries.reports import checked
from rosters.queries.versions import is_locked
from rosters.services.handing_in import hand_in_file
from tournament.queries.leagues import league_round


@player_page()
def my_roster(request: EventRequest) -> HttpResponse:
    event, entry = request.event, request.person
    form = RosterForm(request.data, request.http.FILES if request.is_post else None)
    if form.attempt(lambda: hand_in_file(entry, *form.content(), by=request.by, replaces=form.replaces)):
        return request.redirect("my_roster")

    def context() -> dict[str, object]:
        version = entry.rosters.last()
        table = roster_table(checked(event, version), with_findings=True) if version else None
        number = league_round(event, entry)
        is_due = number and (version is None or (version.league_round or 1) != number)
        return {
            "form": form,
            "entry": entry,
            "table": table,
            "is_locked": is_locked(event, entry),
            "round_due": number if is_due else None,
        }

    return live_page(request, Watching.ENTRY, "rosters/own_roster.html", context)


@player_page()
def edit(request: EventRequest) -> HttpResponse:
    if not request.is_post and (request.event.is_finished or is_locked(request.event, request.person)):
        return request.redirect("my_roster")
    return edit_roster(request, request.person, back=request.url("my_roster"))
