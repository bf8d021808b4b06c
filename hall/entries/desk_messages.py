"""What the desk is told after a change to an entry. Each sentence is read from the event as it now is."""

from pairing.queries.gaps import pod_of
from rulepacks.language import gettext as _
from rulepacks.words import count, listed, ordinal
from tournament.models import Entry, Event
from tournament.queries.event_state import load_event_state
from tournament.queries.games import games_of
from tournament.queries.sign_up import place_on_waiting_list, places_taken


def together(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def added(entry: Entry) -> str:
    if entry.is_waiting:
        return _("The event is full, so {player} is on the waiting list.").format(player=entry)
    news = _("{player} is added.").format(player=entry)
    if entry.event.has_started:
        return together(news, _what_is_next(entry))
    return together(news, _("Open their name for their QR code."))


def checked_in(entry: Entry) -> str:
    news = _("{player} is checked in.").format(player=entry)
    return together(news, _what_is_next(entry)) if entry.event.has_started else news


def dropped(entry: Entry) -> str:
    news = [_("{player} has dropped.").format(player=entry)]
    for game in games_of(entry.event, entry):
        if not game.is_confirmed:
            news.append(_("Their game at table {table} still needs a result.").format(table=game.table))
    return " ".join(news)


def moved_up(event: Event, were_waiting: list[Entry]) -> str:
    """A sentence that names those who have since got a place. Empty if none has."""
    active = set(event.entries.filter(status=Entry.Status.ACTIVE).values_list("pk", flat=True))
    admitted = listed(entry for entry in were_waiting if entry.pk in active)
    return _("Moved up from the waiting list: {players}.").format(players=admitted) if admitted else ""


def brought_back(entry: Entry) -> str:
    """Where a player stands after being reinstated, given a place, or having an expulsion taken back."""
    entry.refresh_from_db()
    if entry.has_dropped:
        return _("{player} is still out of the event, until the desk reinstates them.").format(player=entry)
    if entry.is_waiting:
        return _("The event is full, so {player} is {place} on the waiting list.").format(
            player=entry, place=ordinal(place_on_waiting_list(entry))
        )
    news = _("{player} is in.").format(player=entry)
    return together(news, _what_is_next(entry), too_many_players(entry.event))


def too_many_players(event: Event) -> str:
    """A warning that there are more players than places, or else an empty string."""
    if event.capacity is None or (taken := places_taken(event)) <= event.capacity:
        return ""
    return _("The event now has {players}, and its limit is {limit}.").format(
        players=count(taken, event.pack.entry_noun), limit=event.capacity
    )


def _what_is_next(entry: Entry) -> str:
    """A sentence on when a player who has a place will next be paired."""
    if not entry.checked_in:
        return _("They are not drawn until they check in.")
    if entry.is_spare:
        return _("As a spare, they play when someone needs an opponent.")
    state = load_event_state(entry.event)
    pod = pod_of(state, entry)
    if pod and state.competitor_of(entry) in pod.staying and pod.next_number <= pod.pod.round_count:
        return _("They are drawn from round {number}.").format(number=pod.next_number)
    has_flight_to_come = any(entry.flight in (None, flight) for flight in state.flights_to_come)
    if not pod and (has_flight_to_come or not entry.event.has_started):
        return _("They are drawn from round 1.")
    if pod and not pod.pod.stage.is_final and state.cut:
        return _("Their pod has no round left to draw before the cut.")
    return _("No round is left for them to join.")
