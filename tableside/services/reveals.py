"""How a muster ends: its deadline, the reveal, and the opponent's correction of an illegal team."""

from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from rulepacks.rolls import roll_among
from tableside.models import Call, Muster, Secondaries, Stack
from tableside.queries.musters import Team, stacks_at, team_of
from tableside.queries.tables import seat_at, side_of
from tableside.services.tables import game_in_play, log_at
from tournament.access import Actor
from tournament.errors import Conflict
from tournament.models import Event
from tournament.queries.games import GameState, load_games
from tournament.services.change import Change, changing


def settle_deadlines() -> None:
    """Settles every muster whose time is up. It runs in the background, so no phone has to be open."""
    due = Muster.objects.filter(state=Muster.State.PICKING, ends_at__lte=timezone.now())
    for event in Event.objects.filter(pk__in=due.values("game__round__pod__stage__event")):
        with changing(event, Actor()) as change:
            musters = {m.game_id: m for m in due.filter(game__round__pod__stage__event=event)}
            for game in load_games(event, Q(pk__in=musters)):
                if not game.is_confirmed and event.pack.table.muster_by_phone:
                    settle_deadline(change, game, musters.pop(game.id))
            # The rest no longer matter: their game has a result or was withdrawn, or the rules have changed.
            Muster.objects.filter(game__in=musters).update(state=Muster.State.CARDS)


def settle_deadline(change: Change, game: GameState, muster: Muster) -> None:
    if muster.state != Muster.State.PICKING or not muster.ends_at or timezone.now() < muster.ends_at:
        return
    if change.event.pack.secondaries.how == "chosen":
        for side in (0, 1):
            _roll_missing_secondaries(change, game, side)
    if any(stack.is_declared for stack in stacks_at(game).values()):
        reveal(change, game, muster)
    else:
        muster.state = Muster.State.OVERTIME
        muster.save()
        change.refresh_phones(*game.players)


def reveal(change: Change, game: GameState, muster: Muster) -> None:
    muster.state = Muster.State.REVEALED
    muster.save()
    for side, stack in stacks_at(game).items():
        team = team_of(change.event, game.players[side], stack)
        stack.revealed_cards = stack.cards
        stack.cards = [card for card in stack.cards if team and card not in team.deck.barred]
        stack.save()
        _call_judge_if_stuck(change, game, stack)
    log_at(change, game, "muster.revealed")
    change.refresh_phones(*game.players)


def correct_team(event: Event, game_id: UUID, card: int, *, by: Actor, was: list[int] | None = None) -> None:
    """Makes one correction to the opponent's illegal team, if the current step allows it.

    ``was`` is the team as the phone showed it.
    """
    with changing(event, by) as change:
        game = game_in_play(change, game_id)
        side = 1 - side_of(by, game)
        if not Muster.objects.filter(game_id=game.id, state=Muster.State.REVEALED).exists():
            raise Conflict(_("The teams have not been revealed, so there is nothing to fix."))
        stack = stacks_at(game)[side]
        team = team_of(event, game.players[side], stack)
        if team and was is not None and sorted(was) != stack.cards:
            if _was_made_already(team, was, card):
                return
            raise Conflict(_("Their team has changed since you saw it. Look at it as it stands."))
        if not (team and (step := team.step) and card in step.moves):
            raise Conflict(_("That is not a move you can make now. Look at the team as it stands."))
        stack.cards = team.deck.after(stack.cards, step, card)
        stack.save()
        action = "muster.leader_chosen" if step.kind == "leader" else "muster.model_removed"
        log_at(change, game, action, model=team.deck.roster.units[card].name)
        _call_judge_if_stuck(change, game, stack)
        change.refresh_phones(*game.players)


def _was_made_already(team: Team, was: list[int], card: int) -> bool:
    """Whether this very move made the team what it is, as when it is sent twice."""
    step = team.deck.next_step(was) if {*was} <= {*team.revealed_cards, *team.cards} else None
    return step is not None and card in step.moves and team.deck.after(was, step, card) == team.cards


def _roll_missing_secondaries(change: Change, game: GameState, side: int) -> None:
    pack, mission = change.event.pack, game.round.mission
    held, _is_new = Secondaries.objects.get_or_create(seat=seat_at(game, side))
    if len(held.names) < (wanted := pack.secondary_count(mission)):
        held.names, held.is_public = roll_among(pack.secondaries_in(mission), wanted), True
        held.save()


def _call_judge_if_stuck(change: Change, game: GameState, stack: Stack) -> None:
    entry = game.players[stack.seat.side]
    team = team_of(change.event, entry, stack)
    if team and (step := team.step) and step.kind == "judge":
        Call.objects.create(game_id=game.id, source=Call.Source.MUSTER, entry=entry, reason=step.fault)
