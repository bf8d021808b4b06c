"""Copying an event's set-up, and deleting an event."""

from django.db import transaction
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, require
from tournament.errors import Invalid
from tournament.models import Event, Flight, Table
from tournament.services.change import changing
from tournament.services.events import EventDetails, create_event


@transaction.atomic
def copy_event(event: Event, name: str, *, by: Actor) -> Event:
    """The rules, tables and flights. No player, result, date or other member of staff comes along."""
    require(by, Duty.RUN)
    assert by.user
    kept = ("time_zone", "expected_players", "capacity", "table_count", "self_check_in")
    copy = create_event(
        EventDetails(name, **{key: getattr(event, key) for key in kept}), event.pack, user=by.user
    )
    Table.objects.bulk_create(
        Table(event=copy, number=table.number, name=table.name, out_of_use=table.out_of_use)
        for table in event.tables.all()
    )
    Flight.objects.bulk_create(Flight(event=copy, name=flight.name) for flight in event.flights.all())
    return copy


def delete_event(event: Event, typed_name: str, *, by: Actor) -> None:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if typed_name.casefold().split() != event.name.casefold().split():
            raise Invalid(
                _("To delete it, type its name: {name}").format(name=event.name), field="typed_name"
            )
        Event.objects.filter(pk=event.pk).delete()
