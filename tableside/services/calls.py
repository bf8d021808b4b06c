"""Calling a judge, and answering."""

from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from rulepacks.language import gettext as _
from tableside.models import Call
from tableside.queries.calls import call_from, calls_of
from tableside.queries.tables import side_of
from tableside.services.tables import game_in_play, log_at, require_judge_of
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Invalid
from tournament.models import Event, Game, Round
from tournament.queries.games import load_games
from tournament.queries.lookups import get_or_not_found
from tournament.services.change import Change, changing

MOST_OPEN_REPORTS = 3  # about one table: anyone can send them
MOST_REPORTS = 10  # about one game, open or closed
MOST_CALLS = 10  # from one player in one game


def call_judge(event: Event, game_id: UUID, *, by: Actor) -> None:
    """Calls a judge to a game. A table has one place in the queue, however often its players tap."""
    with changing(event, by) as change:
        game = game_in_play(change, game_id)
        entry = game.players[side_of(by, game)]
        if not event.pack.table.judge_calls:
            raise Conflict(_("Judges are not called by phone at this event. Raise your hand."))
        if call_from(game):
            return
        if Call.objects.filter(game_id=game.id, source=Call.Source.PLAYER, entry=entry).count() >= MOST_CALLS:
            raise Conflict(
                _("You have called {most} times in this game, which is the most. Raise your hand.").format(
                    most=MOST_CALLS
                )
            )
        Call.objects.create(game_id=game.id, source=Call.Source.PLAYER, entry=entry)
        log_at(change, game, "call.made")
        change.refresh_phones(*game.players)


def withdraw_call(event: Event, game_id: UUID, *, by: Actor) -> None:
    """Withdraws a player's own call. The opponent cannot, or they could send the judge away."""
    with changing(event, by) as change:
        game = game_in_play(change, game_id)
        entry = game.players[side_of(by, game)]
        mine = Call.objects.filter(game_id=game.id, source=Call.Source.PLAYER, entry=entry, closed_at=None)
        if mine.update(closed_at=timezone.now(), note=_("Withdrawn by the player.")):
            log_at(change, game, "call.withdrawn")
            change.refresh_phones(*game.players)


def report_table(event: Event, table: int, reason: str, *, by: Actor) -> None:
    with changing(event, by) as change:
        change.require_unfinished()
        if not event.pack.table.spectator_reports:
            raise Conflict(_("Reports are not taken by phone at this event. Tell a judge."))
        playing = Q(table=table, round__state=Round.State.PUBLISHED) & ~Q(state=Game.State.CONFIRMED)
        game = next(iter(load_games(event, playing)), None)
        if game is None:
            raise Invalid(_("No game is being played at table {table}.").format(table=table), field="table")
        reports = Call.objects.filter(game_id=game.id, source=Call.Source.SPECTATOR)
        still_open = reports.filter(closed_at=None)
        if still_open.filter(reason=reason).exists():
            return
        if still_open.count() >= MOST_OPEN_REPORTS or reports.count() >= MOST_REPORTS:
            raise Conflict(
                _("The judges have several reports about table {table} already. Tell one in person.").format(
                    table=table
                )
            )
        reports.create(game_id=game.id, source=Call.Source.SPECTATOR, reason=reason)
        log_at(change, game, "call.reported")


def claim_call(event: Event, call_id: int, *, by: Actor) -> None:
    with changing(event, by) as change:
        call = _call_to_answer(change, call_id)
        if call.closed_at:
            raise Conflict(
                _("The call from table {table} has been closed already.").format(table=call.game.table)
            )
        if call.judge and call.judge != by.user:
            raise Conflict(
                _("{judge} is already on the way to table {table}.").format(
                    judge=call.judge, table=call.game.table
                )
            )
        if call.judge is None:
            call.judge = by.user
            _save_and_log(change, call, "call.claimed")


def close_call(event: Event, call_id: int, note: str, *, by: Actor) -> None:
    with changing(event, by) as change:
        call = _call_to_answer(change, call_id)
        if call.closed_at and note in ("", call.note):
            return
        # A call can be withdrawn or closed while a judge is typing, and their note is still wanted.
        call.judge, call.note = by.user, f"{call.note}\n{note}".strip()
        call.closed_at = call.closed_at or timezone.now()
        _save_and_log(change, call, "call.closed", note=note)


def _call_to_answer(change: Change, call_id: int) -> Call:
    change.require(Duty.JUDGE)
    call = get_or_not_found(calls_of(change.event, change.by), pk=call_id)
    for game in load_games(change.event, Q(pk=call.game_id)):
        require_judge_of(change, game)
    return call


def _save_and_log(change: Change, call: Call, action: str, **details: str) -> None:
    call.save()
    change.log(action, public=False, round=str(call.game.round), table=call.game.table, **details)
    if call.source != Call.Source.SPECTATOR:
        change.refresh_phones_where(Q(seats__game=call.game))
