"""Results: a player's sheet counts once the opponent or staff confirm it."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from rulepacks.sheets import clean_sheet
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Event, Game, Round, Sheet
from tournament.queries.game_parts import sheets_of
from tournament.queries.games import GameView, load_game, load_games, sheet_outcome
from tournament.queries.prepared import prepared, prepared_update
from tournament.services.change import Change, changing
from tournament.services.rounds import close_finished


def send_sheet(
    event: Event, game_id: UUID, sides: Sequence[Mapping[str, object]], *, by: Actor, request_id: str = ""
) -> bool:
    """Whether a sheet was added: a repeat is harmless, and adds none."""
    with changing(event, by, at_tables=True) as change:
        game = load_game(event, game_id)
        _require_a_hand_in(change, game)
        sending, earlier = (request_id, by.entry and by.entry.pk, by.user and by.user.pk), sheets_of(game.id)
        if request_id and sending in [(s.request_id, s.entry_id, s.user_id) for s in earlier]:
            return False
        _require_open(change, game)
        clean = clean_sheet(
            event.pack,
            sides,
            mission=game.round.mission,
            needs_winner=game.needs_winner,
            names=(str(game.a), str(game.b)),
        )
        return _hand_in(change, game, Sheet(sides=list(clean), request_id=request_id), earlier)


def confirm_sheet(event: Event, game_id: UUID, sheet_id: UUID, *, by: Actor) -> None:
    """Agrees with the very sheet that was on the screen, never with one sent since."""
    with changing(event, by, at_tables=True) as change:
        game = load_game(event, game_id)
        _require_a_hand_in(change, game)
        _require_open(change, game)
        earlier = sheets_of(game.id)
        seen = next((sheet for sheet in earlier if sheet.pk == sheet_id), None)
        if seen is None:
            raise Invalid(_("That sheet is not one of this game's."))
        if game.is_confirmed and not game.counts(seen):
            raise Conflict(_("A different result has been confirmed for this game in the meantime."))
        if not game.is_confirmed and seen not in game.claims:
            raise Conflict(_("That sheet has been changed since you saw it. Look at the new one."))
        _hand_in(change, game, Sheet(sides=seen.sides, forfeited=seen.forfeited), earlier)


def confirm_undisputed(event: Event, *, by: Actor) -> int:
    """Confirms every sheet that only one player has sent, but for the caller's own game."""
    with changing(event, by, at_tables=True) as change:
        change.require(Duty.DESK)
        games = [
            game for game in load_games(event, Q(state=Game.State.REPORTED)) if not by.among(game.players)
        ]
        for game in games:
            _hand_in(change, game, Sheet(sides=game.claims[-1].sides), sheets_of(game.id))
        return len(games)


def forfeit_game(event: Event, game_id: UUID, entry_ids: Collection[UUID], *, by: Actor) -> None:
    with changing(event, by, at_tables=True) as change:
        change.require(Duty.JUDGE)
        game = load_game(event, game_id)
        _require_a_hand_in(change, game)
        _require_open(change, game)
        sides = [side for side, entry in enumerate(game.players) if entry.pk in entry_ids]
        if not sides or len(sides) != len(set(entry_ids)):
            raise Invalid(
                _("Say who forfeits: {a}, {b} or both.").format(a=game.a, b=game.b), field="entries"
            )
        _hand_in(change, game, Sheet(forfeited=sides), sheets_of(game.id))


@prepared_update
def _set_state(game_id: UUID, state: str, sheet_id: UUID | None) -> tuple[QuerySet[Game], dict[str, object]]:
    return Game.objects.filter(pk=game_id), {"state": state, "sheet": sheet_id}


@prepared
def _a_game_out(round_id: int) -> QuerySet[Game, UUID]:
    return (
        Game.objects.filter(round=round_id)
        .exclude(state=Game.State.CONFIRMED)
        .values_list("pk", flat=True)[:1]
    )


def _require_a_hand_in(change: Change, game: GameView) -> None:
    by = change.by
    if not by.is_staff and by.entry not in game.players:
        raise Forbidden(_("Only the two players at this table, or staff, can fill in its sheet."))
    change.require_neutral(*game.players)


def _require_open(change: Change, game: GameView) -> None:
    change.require_unfinished()
    if game.round.is_draft:
        raise Conflict(_("This round has not been published yet."))
    if game.b is None:
        raise Conflict(_("A bye has no sheet: it is scored by the rules."))


def _hand_in(change: Change, game: GameView, sheet: Sheet, earlier: list[Sheet]) -> bool:
    by = change.by
    repeats = game.counts(sheet)
    if repeats and not (by.is_staff and sheet.request_id):
        return False
    if game.is_confirmed and not by.is_staff:
        raise Conflict(_("This result has been confirmed. If it is wrong, ask staff to correct it."))
    sheet.game_id, sheet.number = game.id, len(earlier) + 1
    sheet.user, sheet.entry = (by.user, None) if by.is_staff else (None, by.entry)
    sheet.save(force_insert=True)
    if repeats:  # kept for its request_id, or a retry that came after a correction would undo it
        return False
    change.at_tables &= not game.is_confirmed  # a correction
    state = Game.State.CONFIRMED if by.is_staff else _state_after(game, sheet)
    _set_state(game.id, state.value, sheet.pk if state == Game.State.CONFIRMED else None)
    if state == Game.State.CONFIRMED:
        if not _a_game_out(game.round.pk):
            close_finished(Round.objects.filter(pk=game.round.pk))
        change.refresh_standings()
    _log(change, game, sheet, state)
    change.refresh_phones(*game.players)
    return True


def _state_after(game: GameView, sheet: Sheet) -> Game.State:
    opponents = game.claim_against(sheet.entry)
    if opponents is None:
        return Game.State.REPORTED
    return Game.State.CONFIRMED if opponents.sides == sheet.sides else Game.State.DISPUTED


def _log(change: Change, game: GameView, sheet: Sheet, state: Game.State) -> None:
    outcome = sheet_outcome(change.event.pack, sheet.sides, sheet.forfeited, needs_winner=game.needs_winner)
    if state == Game.State.CONFIRMED and game.outcome:  # so that before and after both allow for penalties
        outcome = load_game(change.event, game.id).outcome or outcome
    action = "corrected" if game.is_confirmed else "forfeited" if sheet.forfeited else state.value
    before = list(game.outcome.vp) if game.outcome else None
    public = action in ("corrected", "forfeited")
    where = {"round": str(game.round), "table": game.table}
    change.log(
        f"sheet.{action}", *game.players, public=public, before=before, after=list(outcome.vp), **where
    )
