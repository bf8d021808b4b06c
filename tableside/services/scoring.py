"""Keeping score during a game, from either player's phone."""

from uuid import UUID

from django.utils.translation import gettext as _

from rulepacks.rolls import roll_among
from tableside.models import Mark, Secondaries
from tableside.queries.cards import card_at, last_mark
from tableside.queries.tables import seat_at, side_of
from tableside.services.tables import game_in_play, log_at
from tournament.access import Actor
from tournament.errors import Conflict
from tournament.models import Event
from tournament.queries.games import GameView
from tournament.services.change import Change, changing

MOST_MARKS = 2000


def mark(
    event: Event,
    game_id: UUID,
    place: str,
    value: int,
    *,
    by: Actor,
    request_id: str = "",
    was: int | None = None,
) -> None:
    """``was`` is what the phone showed, so that a tap which comes late overwrites no newer one.

    A secondary is never held against its player's sealed list: a refusal would give that list away.
    """
    with changing(event, by, at_tables=True) as change:
        marks = Mark.objects.filter(game_id=game_id)
        if request_id and marks.filter(request_id=request_id, entry=by.entry).exists():
            return
        game = _scored_game(change, game_id)
        card = card_at(event, game, by)
        cell = card.cell(place)
        if (now := card.scores.get(cell.place, 0)) == value:
            return
        if was not in (None, now):
            raise Conflict(
                _("“{label}” was changed to {now} on the other phone, so your tap was not counted.").format(
                    label=cell.label, now=now
                )
            )
        card.marked(cell, value)
        if (number := marks.count() + 1) > MOST_MARKS:
            raise Conflict(_("This score card is full. Write the result on the sheet instead."))
        entry = game.players[side_of(by, game)]
        marks.create(
            game_id=game.id,
            number=number,
            value=value,
            entry=entry,
            request_id=request_id,
            **cell.place._asdict(),
        )


def undo(event: Event, game_id: UUID, number: int, *, by: Actor) -> None:
    """Takes back the very mark that was on the screen, so two presses do not take back two."""
    with changing(event, by, at_tables=True) as change:
        last = last_mark(_scored_game(change, game_id))
        if Mark.objects.filter(game_id=game_id, number=number, is_undone=True).exists():
            return
        if last is None or last.number != number:
            raise Conflict(_("Something else has been scored since, so nothing was undone."))
        last.is_undone = True
        last.save()


def roll_secondaries(event: Event, game_id: UUID, *, by: Actor) -> None:
    """Once a game: asking again gives the same."""
    with changing(event, by, at_tables=True) as change:
        game, pack = game_in_play(change, game_id), event.pack
        side, mission = side_of(by, game), game.round.mission
        if pack.secondaries.how != "rolled":
            raise Conflict(_("In this game secondaries are chosen, not rolled."))
        names = roll_among(pack.secondaries_in(mission), pack.secondary_count(mission))
        if Secondaries.objects.get_or_create(seat=seat_at(game, side), defaults={"names": names})[1]:
            log_at(change, game, "secondaries.rolled")
            change.refresh_phones(game.players[side])


def _scored_game(change: Change, game_id: UUID) -> GameView:
    game = game_in_play(change, game_id)
    side_of(change.by, game)
    if not change.event.pack.scores_live:
        raise Conflict(_("This event keeps no live score. Write the result on the sheet."))
    return game
