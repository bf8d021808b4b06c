"""Results: a player's sheet counts once the opponent or staff confirm it."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from rulepacks.language import gettext as _
from rulepacks.sheets import clean_sheet
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Event, Game, Round, Sanction, Sheet
from tournament.queries.captains import player_acted_for, with_a_stake
from tournament.queries.game_parts import sheets_of
from tournament.queries.games import GameState, load_game, load_games, since_cleared
from tournament.queries.prepared import prepared, prepared_update
from tournament.services.change import Change, changing
from tournament.services.rounds import close_finished
from tournament.services.sheet_log import log_clearing, log_sheet

MOST_SHEETS = 20  # from one player for one game


class ResultChanged(Conflict):
    """The game's result is no longer the one that the sender's page showed."""


def send_sheet(
    event: Event,
    game_id: UUID,
    sides: Sequence[Mapping[str, object]],
    *,
    by: Actor,
    request_id: str = "",
    shown: str = "",
) -> bool:
    """Sends a game's sheet, and returns whether it was added. A repeat is harmless, and adds none.

    ``shown``, here and below, is the ``result_digest`` of the game as the sender's page showed it.
    """
    with changing(event, by) as change:
        game = load_game(event, game_id)
        _require_player_or_staff(change, game)
        earlier = sheets_of(game.id)
        if _was_received(request_id, by, game, earlier):
            return False
        _require_takes_sheets(change, game)
        clean = clean_sheet(
            event.pack,
            sides,
            mission=game.round.mission,
            needs_winner=game.needs_winner,
            names=(str(game.a), str(game.b)),
        )
        return _add_sheet(change, game, Sheet(sides=list(clean), request_id=request_id), earlier, shown)


def confirm_sheet(event: Event, game_id: UUID, sheet_id: UUID, *, by: Actor) -> None:
    """Confirms the sheet that was on the screen. It is refused if that has been replaced since."""
    with changing(event, by) as change:
        game = load_game(event, game_id)
        _require_player_or_staff(change, game)
        _require_takes_sheets(change, game)
        earlier = sheets_of(game.id)
        seen = next((sheet for sheet in earlier if sheet.pk == sheet_id), None)
        if seen is None:
            raise Invalid(_("That sheet is not one of this game's."))
        if game.is_confirmed and not game.counts(seen):
            raise Conflict(_("A different result has been confirmed for this game in the meantime."))
        if not game.is_confirmed and seen not in game.claims:
            raise Conflict(_("That sheet has been changed since you saw it. Look at the new one."))
        _add_sheet(change, game, Sheet(sides=seen.sides, forfeited=seen.forfeited), earlier)


def confirm_undisputed(event: Event, *, by: Actor, shown: Collection[str] | None = None) -> int:
    """Confirms every sheet that only one player has sent, but for the caller's own game.

    ``shown`` holds the ids of the sheets that the sender's page counted. Any other is left.
    """
    with changing(event, by) as change:
        change.require(Duty.DESK)
        games = [
            game
            for game in load_games(event, Q(state=Game.State.REPORTED))
            if shown is None or str(game.claims[-1].pk) in shown
            if not by.among(with_a_stake(by, game))
        ]
        for game in games:
            _add_sheet(change, game, Sheet(sides=game.claims[-1].sides), sheets_of(game.id))
        return len(games)


def forfeit_game(
    event: Event, game_id: UUID, entry_ids: Collection[UUID], *, by: Actor, shown: str = ""
) -> None:
    with changing(event, by) as change:
        change.require(Duty.JUDGE)
        game = load_game(event, game_id)
        _require_player_or_staff(change, game)
        _require_takes_sheets(change, game)
        sides = [side for side, entry in enumerate(game.players) if entry.pk in entry_ids]
        if not sides or len(sides) != len(set(entry_ids)):
            raise Invalid(
                _("Say who forfeits: {a}, {b} or both.").format(a=game.a, b=game.b), field="entries"
            )
        _add_sheet(change, game, Sheet(forfeited=sides), sheets_of(game.id), shown)


def clear_result(event: Event, game_id: UUID, *, by: Actor, request_id: str = "", shown: str = "") -> bool:
    """Puts a game back in play, as if no sheet had been sent. Returns whether it had a result to clear."""
    with changing(event, by) as change:
        change.require(Duty.DESK)
        game = load_game(event, game_id)
        _require_player_or_staff(change, game)
        _require_takes_sheets(change, game)
        earlier = sheets_of(game.id)
        if not game.is_confirmed or _was_received(request_id, by, game, earlier):
            return False
        _require_as_shown(game, shown)
        if refusal := why_not_to_clear(game):
            raise Conflict(refusal)
        Sheet.objects.create(game_id=game.id, number=len(earlier) + 1, user=by.user, request_id=request_id)
        _set_state(game.id, Game.State.PLAYING.value, None)
        Round.objects.filter(pk=game.round.pk).update(state=Round.State.PUBLISHED)
        log_clearing(change, game)
        change.refresh_phones(*game.players)
        change.refresh_standings()
        return True


def why_not_to_clear(game: GameState) -> str:
    """A sentence that says why a confirmed result cannot be cleared, or "" if it can."""
    round_, stage = game.round, game.round.pod.stage
    later = Q(pod=round_.pod_id, number__gt=round_.number) | Q(
        pod__stage__event=stage.event_id, pod__stage__number__gt=stage.number
    )
    if not game.is_undrawn and Round.objects.filter(later, state__in=Round.SHOWN).exists():
        return _("A later round has been published, so this game cannot be played on. Correct its result.")
    at_its_table = Game.objects.filter(round__pod__stage__event=stage.event_id, table=game.table)
    if at_its_table.filter(round__state=Round.State.PUBLISHED).exclude(state=Game.State.CONFIRMED).exists():
        sentence = _("Another game is being played at table {table} now. Correct this one's result instead.")
        return sentence.format(table=game.table)
    if Sanction.objects.filter(game=game.id, kind=Sanction.Kind.FORFEIT, taken_back_at=None).exists():
        return _("A judge gave a forfeit of this game as a penalty. Take that back under Conduct first.")
    return ""


@prepared_update
def _set_state(game_id: UUID, state: str, sheet_id: UUID | None) -> tuple[QuerySet[Game], dict[str, object]]:
    return Game.objects.filter(pk=game_id), {"state": state, "sheet": sheet_id}


@prepared
def _first_unconfirmed_game(round_id: int) -> QuerySet[Game, UUID]:
    return (
        Game.objects.filter(round=round_id)
        .exclude(state=Game.State.CONFIRMED)
        .values_list("pk", flat=True)[:1]
    )


def _require_player_or_staff(change: Change, game: GameState) -> None:
    by = change.by
    if not by.is_staff and not player_acted_for(by, game):
        raise Forbidden(_("Only the two players at this table, or staff, can fill in its sheet."))
    change.require_neutral(*with_a_stake(by, game))


def _require_takes_sheets(change: Change, game: GameState) -> None:
    change.require_unfinished()
    if game.round.is_draft:
        raise Conflict(_("This round has not been published yet."))
    if game.b is None:
        raise Conflict(_("A bye has no sheet: it is scored by the rules."))


def _was_received(request_id: str, by: Actor, game: GameState, earlier: list[Sheet]) -> bool:
    player = player_acted_for(by, game)
    sending = (request_id, player and player.pk, by.user and by.user.pk)
    return bool(request_id) and sending in [(s.request_id, s.entry_id, s.user_id) for s in earlier]


def _require_as_shown(game: GameState, shown: str) -> None:
    if shown and shown != game.result_digest:
        refusal = _(
            "Someone has entered or changed the result of table {table} since you opened it, so yours "
            "was not saved. Look at the result as it stands, and send yours again if that is wrong."
        )
        raise ResultChanged(refusal.format(table=game.table))


def _require_under_sheet_limit(game: GameState, sheet: Sheet, earlier: list[Sheet]) -> None:
    """Refuses a player's sheet past ``MOST_SHEETS``, unless it agrees with the opponent's."""
    sent = sum(each.entry_id == sheet.entry_id for each in since_cleared(earlier))
    if sent >= MOST_SHEETS and _state_after(game, sheet) != Game.State.CONFIRMED:
        refusal = _(
            "You have sent {most} sheets for this game, which is the most that a player can. "
            "Confirm your opponent's, or ask staff to enter the result."
        )
        raise Conflict(refusal.format(most=MOST_SHEETS))


def _add_sheet(change: Change, game: GameState, sheet: Sheet, earlier: list[Sheet], shown: str = "") -> bool:
    by = change.by
    repeats = game.counts(sheet)
    if repeats and not (by.is_staff and sheet.request_id):
        return False
    if game.is_confirmed and not by.is_staff:
        raise Conflict(_("This result has been confirmed. If it is wrong, ask staff to correct it."))
    sheet.game_id, sheet.number = game.id, len(earlier) + 1
    sheet.user, sheet.entry = (by.user, None) if by.is_staff else (None, player_acted_for(by, game))
    if not by.is_staff:
        _require_under_sheet_limit(game, sheet, earlier)
    elif not repeats:
        _require_as_shown(game, shown)
    sheet.save(force_insert=True)
    if repeats:  # kept for its request_id, or a retry that came after a correction would undo it
        return False
    state = Game.State.CONFIRMED if by.is_staff else _state_after(game, sheet)
    _set_state(game.id, state.value, sheet.pk if state == Game.State.CONFIRMED else None)
    if state == Game.State.CONFIRMED:
        if not _first_unconfirmed_game(game.round.pk):
            close_finished(Round.objects.filter(pk=game.round.pk))
        change.refresh_standings()
    log_sheet(change, game, sheet, state)
    change.refresh_phones(*game.players)
    return True


def _state_after(game: GameState, sheet: Sheet) -> Game.State:
    opponents = game.claim_against(sheet.entry)
    if opponents is None:
        return Game.State.REPORTED
    return Game.State.CONFIRMED if opponents.sides == sheet.sides else Game.State.DISPUTED
