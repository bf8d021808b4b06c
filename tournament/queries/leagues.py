"""Which round a league is in, and which of a player's games count."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Max

from rulepacks.pack import Pack
from tournament.models import Entry, Event, Round
from tournament.queries.games import GameState


def league_round(event: Event, entry: Entry) -> int | None:
    """The round that a player is in, which is 1 until the league begins. None unless it is a league."""
    if not event.pack.league.is_on:
        return None
    opened = Round.objects.filter(pod__memberships__entry=entry, state__in=Round.SHOWN)
    return opened.aggregate(latest=Max("number"))["latest"] or 1


def dropped_games(pack: Pack, entry: Entry, games: Iterable[GameState]) -> set[UUID]:
    """The confirmed games that are not among the player's best of their round."""
    if not (pack.league.is_undrawn and (best := pack.league.best_games)):
        return set()
    by_round = defaultdict(list)
    for game in games:
        if outcome := game.outcome:
            side = game.players.index(entry)
            own, against = outcome.vp[side], outcome.vp[1 - side]
            worth = (outcome.points[side], outcome.winner == side, own, -against, -(game.table or 0))
            by_round[game.round.number].append((worth, game.id))
    return {game_id for own in by_round.values() for _worth, game_id in sorted(own, reverse=True)[best:]}


def uncounted_for(pack: Pack, games: Iterable[GameState]) -> defaultdict[UUID, list[Entry]]:
    """By game, the players for whom it does not count."""
    games_of, uncounted = defaultdict(list), defaultdict(list)
    for game in games if pack.league.drops_games else ():
        for entry in game.players:
            games_of[entry].append(game)
    for entry, own in games_of.items():
        for game_id in dropped_games(pack, entry, own):
            uncounted[game_id].append(entry)
    return uncounted
