"""Putting a sheet's results into a season."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from exchange.result_sheets import OutsideEvent
from tournament.errors import Conflict
from tournament.keys import digest
from tournament.models import OutsideResult, Player, Season, User
from tournament.names import fold_name
from tournament.queries.matching import words_of
from tournament.queries.players import players_of
from tournament.queries.seasons import results_mark
from tournament.services.players import forget_unused_players, new_player
from tournament.services.seasons import changing_season

MOST_RESULTS = 50_000  # in a season


@dataclass(frozen=True)
class ImportPlan:
    players: dict[str, UUID]  # by folded name: the one player whom earlier sheets gave it
    placed: dict[tuple[str, str], UUID]  # by folded event and name, which tell apart two who were split
    namesakes: dict[str, Player]  # by folded name: the owner's one player of a name that is new to the sheets
    replaced: list[str]  # the events that the season has already, as it spells them
    unsure: list[str]  # the names that fit several players, and so go to a new one


def plan_results(season: Season, events: Sequence[OutsideEvent]) -> ImportPlan:
    stored = list(season.outside_results.values_list("name", "player", "event_name"))
    placed = {(fold_name(title), fold_name(name)): player for name, player, title in stored}
    called = defaultdict(set)
    for (_title, name), player in placed.items():
        called[name].add(player)
    players = {name: next(iter(own)) for name, own in called.items() if len(own) == 1}
    fitting = _namesakes(
        season.owner, {fold_name(name) for event in events for name in event.places}, set(called)
    )
    namesakes = {name: found[0] for name, found in fitting.items() if len(found) == 1}
    shared = {name for name, found in (called | fitting).items() if len(found) > 1}
    titles = {fold_name(event.name) for event in events}
    replaced = sorted(title for title in {row[2] for row in stored} if fold_name(title) in titles)
    unsure = {
        name
        for event in events
        for name in event.places
        if fold_name(name) in shared and (fold_name(event.name), fold_name(name)) not in placed
    }
    return ImportPlan(players, placed, namesakes, replaced, sorted(unsure))


def import_mark(season: Season, events: Sequence[OutsideEvent], plan: ImportPlan) -> str:
    """A preview sends it back, so that only what it showed is imported, matched and replaced."""
    matched = [(name, player.pk) for name, player in plan.namesakes.items()]
    return digest(
        repr((events, matched, results_mark(season.outside_results.filter(event_name__in=plan.replaced))))
    )


def _namesakes(owner: User, names: set[str], known: set[str]) -> dict[str, list[Player]]:
    """By each name that is not known, the players who have it.

    Another spelling ("lee, zoe" for "Zoë Lee") serves if no other name of the sheet is as like it.
    """
    called, alike = defaultdict(list), defaultdict(list)
    for player in players_of(owner):
        called[fold_name(player.name)].append(player)
        alike[words_of(player.name)].append(player)
    spellings, namesakes = Counter(map(words_of, names)), {}
    for name in sorted(names - known):
        namesakes[name] = called[name] or (alike[words_of(name)] if spellings[words_of(name)] == 1 else [])
    return namesakes


def import_results(season: Season, events: Sequence[OutsideEvent], *, user: User, match: bool) -> int:
    """Stores all the results or none, and returns how many. They replace those of events with the same names.

    ``match`` confirms that a name which is one of the owner's players is that player.
    """
    with changing_season(season, user):
        plan, made, results = plan_results(season, events), [], []
        players = plan.players | {name: one.pk for name, one in plan.namesakes.items() if match}
        for event in events:
            placed: dict[UUID, str] = {}
            size = event.field_size
            for name, place in event.places.items():
                key = fold_name(name)
                if not (player := plan.placed.get((fold_name(event.name), key)) or players.get(key)):
                    made.append(new_player(season.owner_id, name))
                    player = players[key] = made[-1].pk
                if (other := placed.setdefault(player, name)) != name:
                    sentence = _("{one} and {other} are one player, but both have a place in {event}.")
                    raise Conflict(sentence.format(one=other, other=name, event=event.name))
                result = OutsideResult(season=season, event_name=event.name, name=name, place=place)
                result.player_id, result.field_size = player, size
                results.append(result)
        season.outside_results.filter(event_name__in=plan.replaced).delete()
        if season.outside_results.count() + len(results) > MOST_RESULTS:
            raise Conflict(
                _("A season holds {most:,} results from sheets at most.").format(most=MOST_RESULTS)
            )
        Player.objects.bulk_create(made, batch_size=500)
        OutsideResult.objects.bulk_create(results, batch_size=500)
        forget_unused_players(set(plan.placed.values()))
        return len(results)
