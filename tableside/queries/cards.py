"""A game's live score, and the sheet that it adds up to."""

from uuid import UUID

from django.db.models import QuerySet

from rosters.models import RosterVersion
from rulepacks.live.card import Card, score_card
from rulepacks.live.cells import Details, Place
from rulepacks.live.secrets import PRIVATE, as_known_to
from rulepacks.offered_sheet import sheet_to_offer
from rulepacks.scoring import Sides
from tableside.models import Mark
from tableside.queries.musters import muster_at
from tableside.queries.secondaries import known_secondaries
from tournament.access import Actor
from tournament.models import Event
from tournament.queries.games import GameState
from tournament.queries.prepared import prepared


def card_at(event: Event, game: GameState, by: Actor) -> Card:
    return _card_of(event, game, by, _marks_at(game.id))


def _card_of(event: Event, game: GameState, by: Actor, marks: list[Mark]) -> Card:
    """The card as this person may know it: a secret choice is there only for the player who made it."""
    side = game.players.index(by.entry) if by.entry is not None and by.entry in game.players else None
    scores = as_known_to(side, {place_of(mark): mark.value for mark in marks})
    held = [name for known in known_secondaries(by, game) for name in known.names]
    details = _list_details(game) if event.pack.live.reads_lists else ((), ())
    return score_card(event.pack, game.round.mission, game.round.rolls, scores, held=held, details=details)


def _list_details(game: GameState) -> tuple[Details, Details]:
    """The headings of each player's latest list, such as its Force Disposition."""
    latest = dict(
        RosterVersion.objects.filter(entry__in=game.players).values_list("entry", "roster__details")
    )
    return latest.get(game.players[0].pk) or (), latest.get(game.players[-1].pk) or ()


@prepared
def _marks_at(game_id: UUID) -> QuerySet[Mark]:
    return Mark.objects.filter(game_id=game_id, is_undone=False)


def place_of(mark: Mark) -> Place:
    return Place(mark.side, mark.battle_round, mark.name)


def last_mark(game: GameState) -> Mark | None:
    """The mark that Undo takes back. Either phone can undo, so it is never one of a player's own secrets."""
    return Mark.objects.filter(game_id=game.id, is_undone=False).exclude(name__startswith=PRIVATE).last()


def card_version(game_id: UUID) -> str:
    """Changes with every tap, so that an open sheet can tell that it was filled in from an older card."""
    undone = _whether_undone(game_id)
    return f"{len(undone)}.{sum(undone)}"


@prepared
def _whether_undone(game_id: UUID) -> QuerySet[Mark, bool]:
    return Mark.objects.filter(game_id=game_id).values_list("is_undone", flat=True)


def sheet_from_card(event: Event, game: GameState, by: Actor) -> Sides | None:
    """None where the players kept no score."""
    marks = _marks_at(game.id)
    card = _card_of(event, game, by, marks) if marks else None
    if not (card and card.has_begun):
        return None
    a, b = (dict(side) for side in card.sides_for_sheet)
    muster = muster_at(event, game, by)
    if muster and muster.is_revealed and (key := event.pack.sheet.mustered_into):
        for figures, side in zip((a, b), muster.sides, strict=True):
            figures[key] = side.team.points if side.team else 0
    return sheet_to_offer(event.pack, (a, b), needs_winner=game.needs_winner)
