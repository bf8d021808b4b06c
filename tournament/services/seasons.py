"""Making a season, and choosing its events. Only its owner changes it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from rulepacks.words import plain
from tournament.access import actor_in
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Event, OutsideResult, Season, User
from tournament.names import is_readable
from tournament.queries.lookups import get_or_not_found
from tournament.queries.seasons import results_mark
from tournament.queries.summaries import summaries_of
from tournament.services.accounts import lock_account
from tournament.services.events import free_slug
from tournament.services.matching import bring_in
from tournament.services.players import forget_unused_players


def require_owner(season: Season, user: object) -> User:
    if not (isinstance(user, User) and user.pk == season.owner_id):
        raise Forbidden(_("Only the season's owner can change it."))
    return user


@contextmanager
def changing_season(season: Season, user: User) -> Iterator[None]:
    """One write to a season. It holds the owner's account, as merging and erasing their players do."""
    with transaction.atomic():
        lock_account(require_owner(season, user))
        get_or_not_found(Season.objects, pk=season.pk)
        yield


def create_season(
    *, user: User, name: str, slug: str, points_by_place: Sequence[float], best: int | None, listed: bool
) -> Season:
    """With no ``slug``, a free one is made from the name."""
    if not user.creates_events:
        raise Forbidden(_("Only an organiser can create a season."))
    try:
        with transaction.atomic():
            season = Season(owner=user, slug=slug or free_slug(name, Season))
            _save(season, name, points_by_place, best, listed)
    except IntegrityError:
        raise Conflict(
            _("Another season has the address “{slug}”. Choose another.").format(slug=slug)
        ) from None
    return season


def change_season(
    season: Season, *, user: User, name: str, points_by_place: Sequence[float], best: int | None, listed: bool
) -> None:
    with changing_season(season, user):
        _save(season, name, points_by_place, best, listed)


def _save(season: Season, name: str, points: Sequence[float], best: int | None, listed: bool) -> None:
    if not is_readable(name):
        raise Invalid(_("Give the season a name."), field="name")
    if len(points) > Season.MOST_PLACES or not all(0 <= each <= Season.MOST_POINTS for each in points):
        sentence = _("Give points to {places:,} places at most, each from 0 to {points:,}.")
        raise Invalid(
            sentence.format(places=Season.MOST_PLACES, points=Season.MOST_POINTS), field="points_by_place"
        )
    season.name, season.best, season.listed = name, best, listed
    season.points_by_place = [plain(round(each, 3)) for each in points]
    season.save()


def _require_as_shown(season: Season, shown: str) -> None:
    """``shown`` is the ``results_mark`` of the season's results when the page was shown."""
    if shown and shown != results_mark(season.outside_results.all()):
        raise Conflict(_("Nothing was removed, since the imported results changed while the page was open."))


def delete_season(season: Season, *, user: User, shown: str = "") -> None:
    with changing_season(season, user):
        _require_as_shown(season, shown)
        players = set(season.outside_results.values_list("player", flat=True))
        season.delete()
        forget_unused_players(players)


def add_event(season: Season, event: Event, *, user: User) -> bool:
    """Returns whether the event is new to the season."""
    with changing_season(season, user):
        if not (by := actor_in(event, user=user)).is_organiser:
            raise Forbidden(_("You can add only an event that you organise."))
        if event.owner_id not in (None, user.pk):
            raise Forbidden(_("That event and its players belong to another organiser's account."))
        if season.events.filter(event__identity=event.identity, event__owner=event.owner).exists():
            return False
        if season.events.count() >= Season.MOST_EVENTS:
            raise Conflict(_("A season has {most:,} events at most.").format(most=Season.MOST_EVENTS))
        bring_in(event, by=by)
        season.events.create(event=event)
    # Now, so that no reader of the table has to. Any copy may come to be the one that counts.
    summaries_of(Event.objects.filter(identity=event.identity, owner=event.owner_id))
    return True


def remove_event(season: Season, slug: str, *, user: User) -> None:
    with changing_season(season, user):
        for event in Event.objects.filter(slug=slug):
            season.events.filter(event__identity=event.identity, event__owner=event.owner).delete()


def remove_outside_event(season: Season, name: str, *, user: User, shown: str = "") -> None:
    with changing_season(season, user):
        _require_as_shown(season, shown)
        results = OutsideResult.objects.filter(season=season, event_name=name)
        players = set(results.values_list("player", flat=True))
        results.delete()
        forget_unused_players(players)
