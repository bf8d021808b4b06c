"""What puts a table's clock, muster and score on other pages."""

from dataclasses import dataclass
from datetime import timedelta

from markupsafe import Markup

from hall.templating.markup import part
from hall.workflows.muster_page import Lineup, lineups
from hall.workflows.score_page import standing
from rulepacks.pack import Pack
from tableside.queries.cards import card_at
from tableside.queries.musters import MusterView, muster_at
from tournament.access import Actor
from tournament.models import Event, Round
from tournament.queries.games import GameView


@dataclass(frozen=True)
class TableState:
    muster: MusterView | None
    lineups: list[Lineup]
    score: str


def round_clock(round_: Round, minutes: int, **more: object) -> Markup:
    """The browser counts down; see clock.js."""
    return part("parts/clock.html", round=round_, minutes=minutes, seconds=minutes * 60, **more)


def table_clock(game: GameView, pack: Pack, *, is_small: bool = False) -> Markup:
    """The round's clock, with this table's extra time."""
    ends_at = game.round.clock_ends_at
    return round_clock(
        game.round,
        pack.round_minutes + game.extra_minutes,
        own_end=ends_at and ends_at + timedelta(minutes=game.extra_minutes),
        extra_minutes=game.extra_minutes,
        warnings=pack.table.warn_at_minutes,
        is_small=is_small,
    )


def table_state(event: Event, game: GameView, by: Actor) -> TableState:
    muster, card = muster_at(event, game, by), card_at(event, game, by)
    score = f"{card.vp[0]}–{card.vp[1]}. {standing(card, game)}." if card.scores else ""
    return TableState(muster, lineups(muster, game, by) if muster else [], score)
