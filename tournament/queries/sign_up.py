"""Whether a player can still sign up without the desk, and whether there is room."""

from tournament.models import Entry, Event, Flight, Round


def flights_open_to_sign_up(event: Event) -> list[Flight]:
    return list(event.flights.exclude(pods__rounds__state__in=Round.SHOWN))


def is_open_to_sign_up(event: Event) -> bool:
    return not event.has_started or (not event.is_finished and bool(flights_open_to_sign_up(event)))


def free_places(event: Event) -> int | None:
    """None where there is no limit. Spares take no place."""
    if event.capacity is None:
        return None
    return max(0, event.capacity - event.entries.filter(is_spare=False, status=Entry.Status.ACTIVE).count())
