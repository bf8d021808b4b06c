"""Who has played and who has only signed up, which decides whose name is public."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, UUIDField
from django.db.models.functions import Coalesce

from tournament.models import Entry, Event, Game, Match, Membership, Round, Sanction, Seat
from tournament.queries.event_state import EventState, PodState


def has_published_game() -> Q:
    """A filter for entries that have a published game. A game that was set aside does not count."""
    seated = Coalesce(OuterRef("pair"), OuterRef("pk"), output_field=UUIDField())
    seats = Seat.objects.filter(entry=seated, game__is_void=False, game__round__state__in=Round.SHOWN)
    return Q(Exists(seats))


def has_withdrawn() -> Q:
    """A filter for entries that dropped before they had a published game."""
    return Q(status=Entry.Status.DROPPED) & ~has_published_game()


def is_named_in_public(event: Event) -> Q:
    """A filter for the event's entries whose names anyone may see."""
    if event.entrants_public:
        return ~has_withdrawn()
    if event.pack.league.is_on:  # its table has all who take part, whether or not they have managed a game
        places = Membership.objects.filter(entry=OuterRef("pk"), pod__rounds__state__in=Round.SHOWN)
        return ~has_withdrawn() & Q(Exists(places))
    if not event.pack.team_size:
        return has_published_game()
    own = Q(a=OuterRef("team")) | Q(b=OuterRef("team"))  # captains pair by name, before there is a game
    return ~has_withdrawn() & Q(Exists(Match.objects.filter(own, round__state__in=Round.SHOWN)))


def has_played(entry: Entry) -> bool:
    """Whether they have a published game, finished or not."""
    return Entry.objects.filter(has_published_game(), pk=entry.seated_id).exists()


def expelled_among(entries: Iterable[Entry]) -> set[UUID]:
    """The ids of those who were expelled, for a page that has not loaded the event's state."""
    gone = [entry.seated_id for entry in entries if entry.has_dropped]
    expulsions = Sanction.objects.filter(entry__in=gone, kind=Sanction.Kind.EXPULSION, taken_back_at=None)
    return set(expulsions.values_list("entry", flat=True))


def unfinished_games(entry: Entry) -> QuerySet[Game]:
    """The entry's games that have no confirmed result, including those in drafts."""
    return Game.objects.filter(seats__entry=entry.seated_id).exclude(state=Game.State.CONFIRMED)


def unnamed_members(state: EventState) -> set[Entry]:
    """Latecomers who are in a pod but have had no game, and whom the standings must not name."""
    if not state.announced_stages:
        return set()
    seated = {
        entry.pk for stage in state.stages for game in stage.published_games() for entry in game.players
    }
    return {
        entry
        for pod in state.stages[0].pods
        for entry in pod.members
        if entry.pk not in seated and (entry.has_dropped or not _names_all_of(pod, state))
    }


def _names_all_of(pod: PodState, state: EventState) -> bool:
    return state.event.entrants_public or (state.pack.league.is_on and bool(pod.published))
