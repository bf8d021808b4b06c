"""Tags that put a table's clock, muster, score and calls on other pages."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import template

from hall.workflows.briefing import primary_lines
from hall.workflows.muster_page import Lineup, lineups
from hall.workflows.score_page import standing
from rulepacks.pack import Pack
from tableside.models import Call
from tableside.queries.calls import open_calls
from tableside.queries.cards import card_at
from tableside.queries.musters import MusterView, muster_at
from tournament.access import Actor
from tournament.models import Event
from tournament.queries.games import GameView
from tournament.services.missions import ROLL

register = template.Library()
register.simple_tag(primary_lines)
register.simple_tag(lambda: ROLL, name="roll_for_mission")


@dataclass(frozen=True)
class TableState:
    muster: MusterView | None
    lineups: list[Lineup]
    score: str


@register.inclusion_tag("parts/clock.html")
def table_clock(game: GameView, pack: Pack, *, is_small: bool = False) -> dict[str, Any]:
    """The round's clock, with this table's extra time."""
    ends_at = game.round.clock_ends_at
    minutes = pack.round_minutes + game.extra_minutes
    return {
        "round": game.round,
        "minutes": minutes,
        "seconds": minutes * 60,
        "own_end": ends_at and ends_at + timedelta(minutes=game.extra_minutes),
        "extra_minutes": game.extra_minutes,
        "warnings": pack.table.warn_at_minutes,
        "is_small": is_small,
    }


@register.simple_tag
def waiting_calls(event: Event, by: Actor) -> list[Call]:
    return list(open_calls(event, by))


@register.simple_tag
def table_state(event: Event, game: GameView, by: Actor) -> TableState:
    muster, card = muster_at(event, game, by), card_at(event, game, by)
    score = f"{card.vp[0]}–{card.vp[1]}. {standing(card, game)}." if card.scores else ""
    return TableState(muster, lineups(muster, game, by) if muster else [], score)
