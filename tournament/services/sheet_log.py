"""What the log keeps of a sheet, a correction and a clearing."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rulepacks.scoring import Outcome
from rulepacks.sheet_fields import figure_in
from rulepacks.sheets import sheet_fields
from tournament.models import Game, Sheet
from tournament.queries.games import GameState, load_game, sheet_outcome
from tournament.services.change import Change


def log_sheet(change: Change, game: GameState, sheet: Sheet, state: Game.State) -> None:
    """Logs a new sheet. ``game`` is the game before the sheet, and ``state`` is its state after it."""
    if game.outcome:
        _log_correction(change, game, load_game(change.event, game.id))
        return
    outcome = sheet_outcome(change.event.pack, sheet.sides, sheet.forfeited, needs_winner=game.needs_winner)
    if sheet.forfeited:
        _log(change, "forfeited", game, public=True, after=list(outcome.vp), verdict=_verdict(outcome))
    else:
        _log(change, state.value, game, public=False, after=list(outcome.vp))


def log_clearing(change: Change, game: GameState) -> None:
    assert game.outcome
    _fill_in_reason(change)
    _log(change, "cleared", game, public=True, before=list(game.outcome.vp), verdict=_verdict(game.outcome))


def _log_correction(change: Change, was: GameState, now: GameState) -> None:
    """Logs a change to a confirmed result. The scores before and after both allow for penalties."""
    assert was.outcome
    assert now.outcome
    _fill_in_reason(change)
    _log(
        change,
        "corrected",
        was,
        public=True,
        before=list(was.outcome.vp),
        after=list(now.outcome.vp),
        verdicts=[_verdict(was.outcome), _verdict(now.outcome)],
        figures=_changed_figures(change, was, now),
    )


def _changed_figures(change: Change, was: GameState, now: GameState) -> list[dict[str, object]]:
    """The sheet's fields that a correction changed, except those that the change in VP already shows."""
    if not (was.outcome and was.was_played and now.outcome and now.was_played):
        return []
    figures: list[dict[str, object]] = []
    for field in sheet_fields(change.event.pack.sheet):
        before, after = (
            [field.wording(side) if field.is_choice else figure_in(side, field.key) for side in game.sides]
            for game in (was, now)
        )
        if before != after and not (field.vp and was.outcome.vp != now.outcome.vp):
            figures.append({"label": field.label, "kind": field.kind, "before": before, "after": after})
    return figures


def _fill_in_reason(change: Change) -> None:
    """Sets the log's reason to "no reason given" if there is none. Every correction shows one."""
    reason = " ".join(change.by.reason.split())
    change.by = replace(change.by, reason=reason or _("no reason given"))


def _verdict(outcome: Outcome) -> dict[str, object]:
    return {"winner": outcome.winner, "ending": outcome.ending}


def _log(change: Change, action: str, game: GameState, *, public: bool, **details: object) -> None:
    change.log(
        f"sheet.{action}", *game.players, public=public, round=str(game.round), table=game.table, **details
    )
