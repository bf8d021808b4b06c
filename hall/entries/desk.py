"""The desk: adding walk-ins and spares, checking people in, and looking after one entry."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.return_codes import shown_code
from hall.entries import desk_messages as wording
from hall.entries.answers import tallies
from hall.entries.desk_actions import ACTIONS
from hall.entries.forms import EditEntryForm, WalkInForm
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.mail.groups import chosen_group, group_tabs
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from hall.web.links import private_link
from pairing.queries.gaps import free_opponent, missed_rounds, pod_of
from rosters.queries.chasing import Group, groups_of
from rosters.queries.versions import latest_versions
from rulepacks.words import count
from tournament.access import Duty
from tournament.errors import Conflict, Invalid, Warned
from tournament.models import Entry
from tournament.queries.doubles import fetch_members, people_of
from tournament.queries.entrants import expelled_among
from tournament.queries.event_state import load_event_state
from tournament.queries.games import games_of
from tournament.queries.lookups import get_or_not_found
from tournament.queries.questions import answers_of
from tournament.queries.sign_up import can_be_joined, why_sign_up_is_closed
from tournament.services import attendance, entries, private_links
from tournament.services.deleting_entries import can_be_deleted
from tournament.services.events import change_switches
from tournament.services.links import is_withheld, show_link
from tournament.services.questions import change_answers
from tournament.services.registering import register
from tournament.services.seeds import set_seeds


@staff_page(Duty.DESK)
def desk(request: EventRequest) -> HttpResponse:
    if request.action in ("open_sign_up", "close_sign_up"):
        return _switch_sign_up(request, is_open=request.action == "open_sign_up")
    event, form = request.event, WalkInForm(request.event, request.data)
    added: list[Entry] = []

    def add() -> None:
        flags = {name: form.cleaned_data[name] for name in ("request_id", "checked_in", "spare")}
        make = partial(entries.sign_up, event, form.details(), by=request.by, **flags)
        added.append(register(event, make, form.answers(), by=request.by))

    if form.attempt(add):
        new = added[0]
        if event.has_started and new.memberships.exists():
            return request.redirect("entry", new.pk, message=wording.added(new))
        response = request.redirect("desk", message=wording.added(new))
        response["Location"] += "#id_name"  # which takes the focus, for the next in the queue
        return response

    def context() -> dict[str, Any]:
        everyone, latest = (
            list(event.entries.select_related("flight", "team").order_by("folded_name", "namesake")),
            latest_versions(event),
        )
        players = [entry for entry in everyone if not entry.is_spare and entry.is_active]
        people, group = groups_of(people_of(everyone), latest), chosen_group(request)
        seated = {key: {person.seated_id for person in found} for key, found in people.items()}
        groups = {key: [entry for entry in everyone if entry.pk in ids] for key, ids in seated.items()}
        shown = everyone if group == Group.EVERYONE else groups[group]
        page = request.page_of([entry for entry in shown if request.matches_search(entry)])
        fetch_members(list(page))
        return {
            "form": form,
            "page": page,
            "latest": latest,
            "expelled": expelled_among(page),
            "tabs": group_tabs(groups | {Group.EVERYONE: everyone}, group),
            "group": group.value,
            "is_filtered": group != Group.EVERYONE,
            "tallies": tallies(event, form.questions, people[Group.EVERYONE]),
            "players": len(players),
            "can_be_joined": can_be_joined(event),
            "checked_in": sum(entry.checked_in for entry in players),
            "absent": sum(not entry.checked_in and entry.is_active for entry in everyone),
            "waiting": sorted(
                (entry for entry in everyone if entry.is_waiting), key=lambda e: e.sign_up_number
            ),
        }

    return live_page(request, Watching.EVENT, "entries/desk.html", context)


def _switch_sign_up(request: EventRequest, *, is_open: bool) -> HttpResponse:
    if not can_be_joined(request.event):
        raise Conflict(why_sign_up_is_closed(request.event))
    change_switches(request.event, by=request.by, sign_up_open=is_open)
    if is_open and not request.event.takes_sign_ups:
        return request.redirect("desk", message=_("Sign-up now follows its times, which are under Set-up."))
    return request.redirect("desk", message=_("Sign-up is open.") if is_open else _("Sign-up is closed."))


@staff_page(Duty.DESK, only_post=True)
def check_in_everyone(request: EventRequest) -> HttpResponse:
    if not request.is_confirmed:
        if request.event.pack.league.is_on:
            raise Warned([_("Everyone who has signed up will take part in the league.")])
        if request.event.flights.exists():
            raise Warned([_("Everyone in every flight will be drawn, whether or not they are in the hall.")])
        raise Warned([_("Everyone who has signed up will be drawn, whether or not they are in the hall.")])
    arrived = attendance.check_in_everyone(request.event, by=request.by)
    if not arrived:
        return request.redirect("desk", message=_("Everyone was checked in already."))
    return request.redirect(
        "desk",
        message=_("Checked in {players}.").format(players=count(arrived, request.event.pack.entry_noun)),
    )


@staff_page(Duty.DESK)
def entry(request: EventRequest, entry_id: UUID) -> HttpResponse:
    player = get_or_not_found(request.event.entries(manager="with_members"), pk=entry_id)
    initial = {name: getattr(player, name) for name in EditEntryForm.base_fields}
    form = EditEntryForm(request.event, request.data, initial=initial)
    form.keep_only_boxes_of(player)
    if not player.is_pair:
        form.ask(request.event, answers_of(player), by_staff=True)
    for name in form.fields.keys() & {"user", "seed"}:
        form.fields[name].disabled = not request.by.is_organiser

    def save() -> None:
        table, user = form.cleaned_data.get("fixed_table"), form.cleaned_data.get("user")
        entries.edit_entry(player, form.details(), fixed_table=table, user=user, by=request.by)
        if not player.is_pair:
            change_answers(player, form.answers(), by=request.by)
        if "seed" in form.changed_data:
            set_seeds(request.event, {player.pk: form.cleaned_data["seed"]}, by=request.by)

    if form.attempt(save):
        return request.redirect("entry", player.pk, message=_("Saved."))
    if shows_link := "link" in request.http.GET and not (request.is_post or player.is_pair):
        show_link(player, by=request.by)
    personal: dict[str, Any] = {
        "entry": player,
        "expelled": expelled_among([player]),
        "form": form,
        "link": private_link(player) if shows_link else None,
        "return_code": shown_code(player) if shows_link else None,
        "link_mark": private_links.link_mark(player),
        "is_opponent": is_withheld(player, by=request.by),
    }
    if player.pair:
        return request.render("doubles/member.html", pair=player.pair, **personal)
    state = load_event_state(request.event)
    missed, pod = missed_rounds(state, player), pod_of(state, player)
    return request.render(
        "entries/entry.html",
        **personal,
        members=[(member, member.rosters.last()) for member in player.members],
        team=player.team,
        can_wait=attendance.can_wait(player),
        can_be_deleted=can_be_deleted(player),
        games=games_of(request.event, player),
        pod=pod,
        missed=[] if request.event.is_finished else missed,
        waiting=free_opponent(state, player),
    )


@staff_page(Duty.DESK, only_post=True)
def change_entry(request: EventRequest, entry_id: UUID) -> HttpResponse:
    rows = request.event.people if request.action == "replace_link" else request.event.entries.all()
    player = get_or_not_found(rows, pk=entry_id)
    if request.action not in ACTIONS:
        raise Invalid(_("That is not something that the desk can do to an entry."))
    return ACTIONS[request.action](request, player)
