"""Copying an event's set-up, and deleting an event."""

from uuid import uuid4

from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, require
from tournament.errors import Invalid
from tournament.keys import new_key
from tournament.models import (
    ClubPack,
    Entry,
    Event,
    Flight,
    Invitation,
    Mail,
    PushSubscription,
    SeasonEvent,
    Staff,
    Table,
)
from tournament.services.change import changing
from tournament.services.event_pages import copy_page
from tournament.services.events import EventDetails, create_event
from tournament.services.players import forget_unused_players
from tournament.services.questions import copy_questions
from tournament.services.schedule import copy_missions
from tournament.services.soft_rankings import copy_soft_scores

MOST_DELETED_AT_ONCE = 200  # people


@transaction.atomic
def copy_event(event: Event, name: str, *, by: Actor) -> Event:
    """Makes a new event with this one's page, rules, missions, tables, flights, criteria and rankings.

    No player, result, date or other member of staff is copied.
    """
    require(by, Duty.RUN)
    assert by.user
    kept = ("time_zone", "expected_players", "capacity", "table_count", "self_check_in", "mails_reminders")
    copy = create_event(
        EventDetails(name, **{key: getattr(event, key) for key in kept}), event.pack, user=by.user
    )
    Table.objects.bulk_create(
        Table(event=copy, number=table.number, name=table.name, out_of_use=table.out_of_use)
        for table in event.tables.all()
    )
    Flight.objects.bulk_create(Flight(event=copy, name=flight.name) for flight in event.flights.all())
    copy_missions(event, copy)
    copy_page(event, copy)
    copy_questions(event, copy)
    copy_soft_scores(event, copy)
    return copy


def delete_event(event: Event, typed_name: str, *, by: Actor) -> None:
    """Deletes an event. A large one is put out of all reach at once, and its rows go in the background."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if typed_name.casefold().split() != event.name.casefold().split():
            raise Invalid(
                _("To delete it, type its name: {name}").format(name=event.name), field="typed_name"
            )
        players = list(event.people.values_list("player", flat=True))
        if len(players) <= MOST_DELETED_AT_ONCE:
            Event.objects.filter(pk=event.pk).delete()
        else:
            _hide_for_clearing(event)
        forget_unused_players(players)


def _hide_for_clearing(event: Event) -> None:
    """Hides the event, frees its address, and cuts whatever leads into it from outside."""
    for model in (Staff, Mail, Invitation, SeasonEvent):
        model.objects.filter(event=event).delete()
    PushSubscription.objects.filter(entry__event=event).delete()
    ClubPack.objects.filter(source=event).update(source=None)
    unguessable = Concat(Value(new_key()), Cast("pk", CharField()))
    Entry.with_members.filter(event=event).update(key=unguessable, player=None, user=None)
    Event.objects.filter(pk=event.pk).update(
        slug=f"deleted-{uuid4().hex}", owner=None, clear_after=Event.AT_ONCE
    )
