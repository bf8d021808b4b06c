"""Flights, advertised start times, and a fresh check-in for a later day."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from tournament.access import Actor, Duty
from tournament.errors import Conflict, Invalid
from tournament.models import Event, Flight, StartTime
from tournament.queries.play import load_play
from tournament.services.change import changing
from tournament.services.latecomers import place_latecomers

MOST_FLIGHTS = 12


def add_flight(event: Event, name: str, starts_at: datetime | None, *, by: Actor) -> Flight:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        change.require_unfinished()
        if event.stages.filter(number__gt=1).exists() or (event.has_started and not event.flights.exists()):
            raise Conflict(
                _("It is too late for a flight: this event began without any, or has made its cut.")
            )
        if event.flights.filter(name__iexact=name).exists():
            raise Invalid(_("There is a flight called “{name}” already.").format(name=name), field="name")
        if event.flights.count() >= MOST_FLIGHTS:
            raise Conflict(_("An event has {most} flights at most.").format(most=MOST_FLIGHTS))
        change.log("flight.added", flight=name, public=True)
        change.refresh_everything()
        return event.flights.create(name=name, starts_at=starts_at)


def remove_flight(flight: Flight, *, by: Actor) -> None:
    """Its players go into the next flight to be drawn."""
    with changing(flight.event, by) as change:
        change.require(Duty.RUN)
        if flight.pods.exists():
            raise Conflict(
                _("“{flight}” has been drawn. It can be removed only while it has no round or draft.").format(
                    flight=flight
                )
            )
        entries = list(flight.entries.values_list("pk", flat=True))
        change.log("flight.removed", flight=flight.name, public=True)
        flight.delete()
        place_latecomers(change, list(change.event.entries.filter(pk__in=entries)))
        change.refresh_everything()


def open_flight(flight: Flight, *, by: Actor) -> None:
    """Lets it be drawn while an earlier flight is still playing."""
    with changing(flight.event, by) as change:
        change.require(Duty.RUN)
        if Flight.objects.filter(pk=flight.pk, is_open=False).update(is_open=True):
            change.log("flight.opened", flight=flight.name)


def advertise(event: Event, times: Sequence[StartTime], *, by: Actor) -> None:
    with changing(event, by) as change:
        change.require(Duty.RUN)
        event.start_times.all().delete()
        StartTime.objects.bulk_create(times)
        change.log("timetable.changed")
        change.refresh_everything()


def call_roll(event: Event, *, by: Actor) -> None:
    """Everyone must check in again, and the next draw lists whoever has not."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        change.require_unfinished()
        if tables_out := load_play(event).tables_out_sentence():
            raise Conflict(tables_out)
        event.entries.update(checked_in=False)
        change.log("event.roll_called", public=True)
        change.refresh_everything()
