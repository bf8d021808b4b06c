"""Mustering by phone: getting ready, picking, declaring, and what a judge can do about it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from rulepacks.language import gettext as _
from tableside.models import Muster, Secondaries, Stack
from tableside.queries.musters import Team, deck_of, stacks_at, team_of
from tableside.queries.tables import seat_at, side_of
from tableside.services.reveals import reveal, settle_deadline
from tableside.services.tables import game_in_play, log_at, require_judge_of
from tournament.access import Actor
from tournament.errors import Conflict, Invalid
from tournament.models import Event, Seat
from tournament.queries.games import GameState
from tournament.services.change import Change, changing


@dataclass(frozen=True)
class Picks:
    """A player's picks at one moment, as their page showed them."""

    roster_number: int
    cards: frozenset[int]
    secondaries: frozenset[str]


def get_ready(event: Event, game_id: UUID, *, by: Actor) -> None:
    """Marks a player as ready to muster. The clock starts when both are."""
    with changing(event, by) as change:
        game, muster = _muster(change, game_id)
        side = side_of(by, game)
        if muster.state != Muster.State.WAITING:
            return
        _reset_stack(change, game, side)
        if len(stacks_at(game)) == 2:
            _start(change, game, muster)
        change.refresh_phones(*game.players)


def start_muster(event: Event, game_id: UUID, *, by: Actor, was: str | None = None) -> None:
    """A judge starts the clock, or reopens a muster that has ended, with the stacks as they stand."""
    with changing(event, by) as change:
        game, muster = _muster(change, game_id)
        require_judge_of(change, game)
        if muster.state != Muster.State.PICKING:
            _require_state(muster, was)
            _start(change, game, muster)


def use_cards(event: Event, game_id: UUID, *, by: Actor, was: str | None = None) -> None:
    """Switches a table to mustering with cards.

    Either player can until the clock starts, so that one without a phone holds nobody up.
    """
    with changing(event, by) as change:
        game, muster = _muster(change, game_id)
        if by.is_staff:
            require_judge_of(change, game)
        else:
            side_of(by, game)
        if muster.state == Muster.State.CARDS:
            return
        if not by.is_staff and muster.state != Muster.State.WAITING:
            raise Conflict(_("The muster has begun, so only a judge can send this table back to cards."))
        _require_state(muster, was)
        muster.state = Muster.State.CARDS
        muster.save()
        Stack.objects.filter(seat__game_id=game.id).delete()
        if event.pack.secondaries.how == "chosen":
            Secondaries.objects.filter(seat__game_id=game.id).delete()
        log_at(change, game, "muster.cards")
        change.refresh_phones(*game.players)


def pick(
    event: Event,
    game_id: UUID,
    cards: Collection[int],
    secondaries: Collection[str],
    *,
    declare: bool,
    by: Actor,
    seen: Collection[Picks] = (),
) -> None:
    """Saves a player's whole stack. An illegal one is saved too, and the opponent corrects it later.

    ``seen`` is every set of picks that the page has shown, since it cannot know which of its changes have
    arrived. A stack that is none of those was picked elsewhere, and is not overwritten.
    """
    with changing(event, by) as change:
        game, muster = _muster(change, game_id)
        side = side_of(by, game)
        settle_deadline(change, game, muster)
        stacks = stacks_at(game)
        stack = stacks.get(side)
        if stack and stack.is_declared and set(cards) == {*(stack.revealed_cards or stack.cards)}:
            return
        if not (stack and muster.is_open) or stack.is_declared:
            raise Conflict(_("Your muster is closed, so that change was not kept. A judge can reopen it."))
        team = team_of(event, game.players[side], stack)
        if team and seen:
            can_choose = muster.state == Muster.State.PICKING and event.pack.secondaries.how == "chosen"
            _require_seen(seat_at(game, side), team, seen, with_secondaries=can_choose)
        if team is None or not {*cards} <= {*team.deck.cards, *team.deck.barred}:
            raise Invalid(_("One of those models is not on your roster."))
        cards = {*cards} - team.deck.barred  # a judge can bar one while it is ticked on the phone
        if muster.state == Muster.State.PICKING:
            _choose_secondaries(change, game, side, secondaries, is_final=declare)
        stack.cards, stack.is_declared = sorted({*cards}), declare
        stack.save()
        if declare:
            change.refresh_phones(*game.players)
            if muster.state == Muster.State.OVERTIME or stacks[1 - side].is_declared:
                reveal(change, game, muster)


def _muster(change: Change, game_id: UUID) -> tuple[GameState, Muster]:
    game = game_in_play(change, game_id)
    if not change.event.pack.table.muster_by_phone:
        raise Conflict(_("This event musters with cards, not by phone."))
    return game, Muster.objects.get_or_create(game_id=game.id)[0]


def _require_state(muster: Muster, was: str | None) -> None:
    if was not in (None, muster.state):
        raise Conflict(
            _(
                "This muster has moved on since you looked, so nothing was changed. It is now: {state}."
            ).format(state=muster.get_state_display())
        )


def _require_seen(seat: Seat, team: Team, seen: Collection[Picks], *, with_secondaries: bool) -> None:
    held = Secondaries.objects.filter(seat=seat).first()
    names = frozenset(held.names if held else ())
    if not any(
        picks.roster_number == team.roster_number
        and picks.cards - team.deck.barred == {*team.cards} - team.deck.barred
        and (picks.secondaries == names or not with_secondaries)
        for picks in seen
    ):
        raise Conflict(
            _("Your picks had been changed elsewhere, so that change was not kept. Check them as they stand.")
        )


def _reset_stack(change: Change, game: GameState, side: int) -> None:
    """Gives a player a stack from their latest roster, or clears the one they have for a new start."""
    entry = game.players[side]
    number = entry.rosters.values_list("number", flat=True).last() or 0
    deck = deck_of(change.event, entry, number)
    if deck is None or not deck.leaders(deck.cards):
        raise Conflict(
            _("{player} has no roster with a Leader that a phone can show. Use cards at this table.").format(
                player=entry
            )
        )
    stack, _is_new = Stack.objects.get_or_create(seat=seat_at(game, side), defaults={"roster_number": number})
    stack.cards = [card for card in stack.cards if stack.roster_number == number and card in deck.cards]
    stack.roster_number, stack.revealed_cards, stack.is_declared = number, [], False
    stack.save()


def _start(change: Change, game: GameState, muster: Muster) -> None:
    for side in (0, 1):
        _reset_stack(change, game, side)
    Secondaries.objects.filter(seat__game_id=game.id, is_public=True).delete()
    log_at(change, game, "muster.reopened" if muster.ends_at else "muster.started")
    muster.state = Muster.State.PICKING
    muster.ends_at = timezone.now() + timedelta(minutes=change.event.pack.table.muster_minutes)
    muster.save()
    change.refresh_phones(*game.players)


def _choose_secondaries(
    change: Change, game: GameState, side: int, chosen: Collection[str], *, is_final: bool
) -> None:
    pack, mission = change.event.pack, game.round.mission
    if pack.secondaries.how != "chosen":
        return
    names, wanted = (
        [name for name in pack.secondaries_in(mission) if name in chosen],
        pack.secondary_count(mission),
    )
    if len(names) < len({*chosen}):
        raise Invalid(_("One of those secondaries is not on this mission's list. Reload the page."))
    if len(names) > wanted or (is_final and len(names) < wanted):
        raise Invalid(
            _("Pick {wanted} different secondaries; you have {number}.").format(
                wanted=wanted, number=len(names)
            )
        )
    Secondaries.objects.update_or_create(seat=seat_at(game, side), defaults={"names": names})
