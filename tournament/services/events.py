"""Creating an event, changing its details, and finishing it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import count
from zoneinfo import ZoneInfo

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rulepacks.pack import Pack
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Event, Role, Round, Season, Staff, Table, User
from tournament.queries.event_state import load_event_state
from tournament.services.change import changing
from tournament.services.rounds import remove_drafts
from tournament.services.soft_marks import note_published_marks
from tournament.services.timetable import follow_details
from tournament.services.waiting_list import fill_places


@dataclass(frozen=True)
class EventDetails:
    name: str
    starts_at: datetime | None = None
    time_zone: str = "UTC"
    expected_players: int | None = None
    capacity: int | None = None
    table_count: int | None = None
    self_check_in: bool = False
    roster_deadline: datetime | None = None
    rosters_public_at: datetime | None = None
    listed: bool = False
    sign_up_open: bool = True
    entrants_public: bool = False
    sign_up_opens_at: datetime | None = None
    sign_up_closes_at: datetime | None = None
    mails_reminders: bool = True


# What the log calls turning each on, and off.
SWITCHES = {
    "listed": ("event.listed", "event.unlisted"),
    "sign_up_open": ("event.sign_up_opened", "event.sign_up_closed"),
    "entrants_public": ("event.entrants_shown", "event.entrants_hidden"),
    "mails_reminders": ("mail.reminders_on", "mail.reminders_off"),
}


@transaction.atomic
def create_event(details: EventDetails, pack: Pack, *, user: User, slug: str = "") -> Event:
    if not user.creates_events:
        raise Forbidden(_("Your account helps at events that it is invited to, and cannot create them."))
    slug = slug or free_slug(details.name)
    try:
        with transaction.atomic():
            event = Event.objects.create(
                slug=slug, owner=user, pack_json=pack.model_dump_json(), **asdict(details)
            )
    except IntegrityError:
        raise Invalid(
            _("Another event has the address '{slug}'. Choose a different one.").format(slug=slug),
            field="slug",
        ) from None
    Staff.objects.create(event=event, user=user, role=Role.ORGANISER)
    with changing(event, Actor(user, Role.ORGANISER)) as change:
        change.log("event.created", pack=pack.name, public=True)
    return event


def lock_slugs() -> None:
    """Makes other callers wait until this transaction ends. All lock the same row: the oldest account's."""
    User.objects.select_for_update(no_key=True).order_by("pk").first()


def free_slug(name: str, kind: type[Event | Season] = Event) -> str:
    """A slug for this name that no other of its kind has. It stays free until the transaction ends."""
    lock_slugs()
    base = slugify(name)[:40].strip("-_") or kind.__name__.lower()
    taken = set(kind.objects.filter(slug__startswith=base).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := base if n == 1 else f"{base}-{n}") not in taken)


def change_details(event: Event, details: EventDetails, *, by: Actor) -> None:
    _change(event, asdict(details), by)


def change_switches(event: Event, *, by: Actor, **switches: bool | datetime | None) -> None:
    """Sets any of ``SWITCHES`` or sign-up's times, and leaves the other details as they are."""
    _change(event, switches, by)


def _change(event: Event, values: Mapping[str, object], by: Actor) -> None:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        changed = {field: value for field, value in values.items() if getattr(event, field) != value}
        if not changed:
            return
        before = copy(event)
        for field, value in changed.items():
            setattr(event, field, value)
        opens, closes = event.sign_up_opens_at, event.sign_up_closes_at
        if opens and closes and closes <= opens:
            raise Invalid(_("Sign-up must close after it opens."), field="sign_up_closes_at")
        for field, value in changed.items():
            if field in SWITCHES:
                change.log(SWITCHES[field][not value])
            elif (old := _for_log(before, field)) != (new := _for_log(event, field)):
                change.log("event.changed", key=field, before=old, after=new)
        event.save(update_fields=changed)
        follow_details(change, zone_before=before.time_zone, start_before=before.starts_at)
        fill_places(change)
        change.refresh_everything()


def _for_log(event: Event, field: str) -> object:
    """A field's value as the log shows it. A time is given in the event's own time zone."""
    value = getattr(event, field)
    if isinstance(value, datetime):
        return f"{value.astimezone(ZoneInfo(event.time_zone)):%d %b %Y, %H:%M}"
    return value


def set_table(event: Event, number: int, *, name: str, out_of_use: bool, by: Actor) -> None:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if out_of_use and (keeper := event.entries.filter(fixed_table=number).first()):
            raise Conflict(
                _("Table {number} is fixed for {player}. Give them another table first.").format(
                    number=number, player=keeper
                )
            )
        event.tables.filter(number=number).delete()
        if name or out_of_use:
            Table.objects.create(event=event, number=number, name=name, out_of_use=out_of_use)
        change.log("table.out_of_use" if out_of_use else "table.in_use", table=number, name=name)
        change.refresh_everything()


def require_play_over(event: Event) -> None:
    if not event.has_started:
        raise Conflict(_("No round has been played yet, so there is no ranking to publish."))
    if tables_out := load_event_state(event).tables_out_sentence():
        raise Conflict(tables_out)


def finish_event(event: Event, *, by: Actor) -> None:
    """Publishes the final ranking, and ends any ceremony. Rounds that were never published are not played."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if event.is_finished:
            return
        require_play_over(event)
        remove_drafts(change, Round.objects.filter(pod__stage__event=event))
        event.state, event.ceremony = Event.State.FINISHED, None
        event.save(update_fields=["state", "ceremony"])
        note_published_marks(event)
        change.log("event.finished", public=True)
        change.refresh_everything()


def reopen_event(event: Event, *, by: Actor) -> None:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if event.is_finished:
            event.state, event.ceremony = Event.State.RUNNING, None
            event.save(update_fields=["state", "ceremony"])
            change.log("event.reopened", public=True)
            change.refresh_everything()
