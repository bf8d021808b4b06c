"""The ``[league]`` table of a pack, which makes an event that is played over weeks."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from rulepacks.base import Section
from rulepacks.labels import Choices
from rulepacks.language import gettext_noop
from rulepacks.stage_rules import MOST_ROUNDS

T = TypeVar("T")
MOST_GAMES = 50  # that one player can have in a round


class LeagueRules(Section):
    """While ``games`` is "off" the event is a tournament, and the other keys wait unused."""

    games: Annotated[
        Literal["off", "drawn", "free", "round_robin"],
        Choices(
            off=gettext_noop("A tournament"),
            drawn=gettext_noop("A league: drawn games"),
            free=gettext_noop("A league: play anyone"),
            round_robin=gettext_noop("A league: round robin"),
        ),
    ] = Field(default="off", title=gettext_noop("Kind of event"))
    points_limits: tuple[Annotated[int, Field(ge=1, le=100_000)], ...] = Field(
        default=(), max_length=MOST_ROUNDS, title=gettext_noop("Each round's points limit")
    )
    best_games: int | None = Field(
        default=None, ge=1, le=MOST_GAMES, title=gettext_noop("Best games that count in a round")
    )
    most_meetings: int | None = Field(
        default=None, ge=1, le=MOST_GAMES, title=gettext_noop("Most games with one opponent in a round")
    )
    shows_rankings: bool = Field(
        default=False, title=gettext_noop("Players see the rankings with painting as the league goes")
    )

    @property
    def is_on(self) -> bool:
        return self.games != "off"

    @property
    def is_free(self) -> bool:
        return self.games == "free"

    @property
    def is_round_robin(self) -> bool:
        return self.games == "round_robin"

    @property
    def is_undrawn(self) -> bool:
        """Whether rounds are opened without a draw, so that a player can have many games in one."""
        return self.games in ("free", "round_robin")

    @property
    def drops_games(self) -> bool:
        """Whether only each player's best games of a round count."""
        return self.is_undrawn and bool(self.best_games)

    def limit_in(self, number: int) -> int | None:
        """A round's own points limit. The last that is given holds for the rounds after it."""
        limits = self.points_limits[:number] if self.is_on else ()
        return limits[-1] if limits else None


def round_robin(players: Sequence[T]) -> list[list[tuple[T, T]]]:
    """Every pair once, in sets in which nobody plays twice. One place stays put while the others circle."""
    places: list[T | None] = [*players, *[None] * (len(players) % 2)]
    sets = []
    for _turn in places[1:]:
        facing = zip(places[: len(places) // 2], reversed(places), strict=False)
        sets.append([(a, b) for a, b in facing if a is not None and b is not None])
        places.insert(1, places.pop())
    return sets
