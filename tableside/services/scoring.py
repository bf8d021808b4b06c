"""Keeping score during a game, from either player's phone."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from rulepacks.rolls import roll_among
from tableside.models import Mark, Secondaries
from tableside.queries.cards import card_at, last_mark, place_of
from tableside.queries.tables import seat_at, side_of
from tableside.services.tables import game_in_play, log_at
from tableside.taps import PartlyCounted, Tap, settle, unheard
from tournament.access import Actor
from tournament.errors import Conflict, Invalid
from tournament.models import Event
from tournament.queries.games import GameState
from tournament.services.change import Change, changing

MOST_MARKS = 500  # from one player in one game, those undone included
MOST_TAPS = 300  # sent together


def mark(event: Event, game_id: UUID, taps: Sequence[Tap], *, by: Actor) -> None:
    """Records a phone's taps on the score card. The valid ones are kept even when others are refused.

    A secondary is never checked against its player's sealed list, since a refusal would give that list away.
    """
    if len(taps) > MOST_TAPS:
        raise Invalid(_("At most {most} taps can be sent together.").format(most=MOST_TAPS))
    with changing(event, by) as change:
        earlier = list(Mark.objects.filter(game_id=game_id))
        own = [mark for mark in earlier if by.entry and mark.entry_id == by.entry.pk]
        if not (taps := unheard(taps, {mark.request_id for mark in own})):
            return
        game = _scored_game(change, game_id)
        latest = {place_of(mark): mark for mark in earlier if not mark.is_undone}
        side = side_of(by, game)
        entry = game.players[side]
        theirs = {place for place, mark in latest.items() if mark.entry_id != entry.pk}
        counted, refusals = settle(card_at(event, game, by), taps, side=side, set_by_opponent=theirs)
        if len(own) + len(counted) > MOST_MARKS:
            raise Conflict(
                _("A score card takes {most} taps from each player. Write the result on the sheet.").format(
                    most=MOST_MARKS
                )
            )
        Mark.objects.bulk_create(
            Mark(
                game_id=game.id,
                number=number,
                value=tap.value,
                entry=entry,
                request_id=tap.id,
                **place._asdict(),
            )
            for number, (place, tap) in enumerate(counted, len(earlier) + 1)
        )
        if counted:
            change.refresh_phones(*game.players)
    if refusals:
        sentences = [*dict.fromkeys(map(str, refusals))]
        if counted:
            raise PartlyCounted(" ".join([*sentences, _("Your other taps were counted.")]))
        raise (Conflict if isinstance(refusals[0], Conflict) else Invalid)(" ".join(sentences))


def undo(event: Event, game_id: UUID, number: int, *, by: Actor) -> None:
    """Takes back the last mark. ``number`` is the one on the screen, so a repeat does not take back two."""
    with changing(event, by) as change:
        game = _scored_game(change, game_id)
        last = last_mark(game)
        if Mark.objects.filter(game_id=game_id, number=number, is_undone=True).exists():
            return
        if last is None or last.number != number:
            raise Conflict(_("Something else has been scored since, so nothing was undone."))
        last.is_undone = True
        last.save()
        change.refresh_phones(*game.players)


def roll_secondaries(event: Event, game_id: UUID, *, by: Actor) -> None:
    """Rolls a player's secondaries. It happens once a game, so asking again changes nothing."""
    with changing(event, by) as change:
        game, pack = game_in_play(change, game_id), event.pack
        side, mission = side_of(by, game), game.round.mission
        if pack.secondaries.how != "rolled":
            raise Conflict(_("In this game secondaries are chosen, not rolled."))
        names = roll_among(pack.secondaries_in(mission), pack.secondary_count(mission))
        if Secondaries.objects.get_or_create(seat=seat_at(game, side), defaults={"names": names})[1]:
            log_at(change, game, "secondaries.rolled")
            change.refresh_phones(game.players[side])


def _scored_game(change: Change, game_id: UUID) -> GameState:
    game = game_in_play(change, game_id)
    side_of(change.by, game)
    if not change.event.pack.scores_live:
        raise Conflict(_("This event keeps no live score. Write the result on the sheet."))
    return game
