"""The parts of a score card: its cells, and the base class of its lines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rulepacks.base import Section
from rulepacks.language import gettext_noop
from rulepacks.sheet_fields import Option
from rulepacks.table_rules import Primary

SHARED = 2  # the side of a cell that belongs to neither player
WHOLE_GAME = 0  # the battle round of a cell that belongs to none
MOST_STEPPED = 99  # a cell that can go higher is typed, not tapped

Steps = Annotated[
    tuple[Annotated[int, Field(ge=2, le=MOST_STEPPED)], ...],
    Field(
        max_length=3,
        title=gettext_noop("Buttons that add more than one"),
        description=gettext_noop("Up to three, such as 3, 4 and 5"),
    ),
]


class Place(NamedTuple):
    """Where a cell is on a score card."""

    side: int
    battle_round: int
    name: str

    def __str__(self) -> str:
        return f"{self.side}.{self.battle_round}.{self.name}"


Scores = Mapping[Place, int]
Details = Sequence[Sequence[str]]  # a list's own headings, each with a value


@dataclass(frozen=True)
class Cell:
    """One input on a score card. Its value is a count, 1 for a tick, or a choice counted from 1."""

    place: Place
    label: str
    kind: Literal["number", "flag", "choice", "secondary"]
    most: int
    choices: tuple[str, ...] = ()
    help: str = ""
    once_a_game: bool = False  # each choice can be picked only once
    steps: tuple[int, ...] = ()  # what one tap can add, besides 1
    default: int = 0  # the choice until another is made
    is_opening: bool = False  # it is filled in before the battle
    shown_when: tuple[Place, int] | None = None  # another cell, and the value that it must have
    named_by: Place | None = None  # a choice that labels this cell, once it is made

    def value_in(self, scores: Scores) -> int:
        return scores.get(self.place) or self.default

    def chosen_in(self, scores: Scores) -> str:
        """The wording of the choice that was made. It is empty if none was."""
        return dict(enumerate(self.choices, 1)).get(self.value_in(scores), "")

    @property
    def is_typed(self) -> bool:
        return self.kind == "number" and self.most > MOST_STEPPED

    @property
    def is_flag(self) -> bool:
        return self.kind == "flag"

    @property
    def is_choice(self) -> bool:
        return self.kind == "choice"

    @property
    def is_secondary(self) -> bool:
        return self.kind == "secondary"


@dataclass(frozen=True)
class Setting:
    """The mission, battle rounds and objectives of one game."""

    mission: str
    battle_rounds: range
    primaries: tuple[tuple[Primary, int | None], ...]  # each with its markers
    secondaries: tuple[str, ...]
    secondary_count: int
    secondary_cap: int | None
    options: Mapping[str, tuple[Option, ...]] = field(default_factory=dict)  # of the sheet's choices, by key
    details: tuple[Details, Details] = ((), ())  # of each side's list

    def on_list(self, side: int, detail: str | None, names: tuple[str, ...]) -> list[int]:
        """Which of the names, counted from 1, this side's list gives under that heading."""
        written = [value.casefold() for heading, value in self.details[side] if heading == detail]
        return [n for n, name in enumerate(names, 1) if any(name.casefold() in value for value in written)]


class Answer(NamedTuple):
    field: str
    option: str
    is_secret: bool


class ScoringLine(Section):
    """One way of scoring. Each kind lays out a player's cells, and adds them up into fields of the sheet."""

    @property
    def sheet_keys(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def named_missions(self) -> tuple[str, ...]:
        return ()

    @property
    def reads_lists(self) -> bool:
        return False

    def cells(self, game: Setting, side: int) -> Iterator[Cell]:
        raise NotImplementedError

    def figures(self, game: Setting, scores: Scores, side: int) -> Iterator[tuple[str, int]]:
        raise NotImplementedError

    def answers(self, game: Setting, scores: Scores, side: int) -> Iterator[Answer]:
        """What it puts in those fields of the sheet that are choices."""
        return iter(())

    def headlines(self, game: Setting, scores: Scores, side: int) -> Iterator[tuple[str, str]]:
        """What follows from the players' choices, each with its label."""
        return iter(())

    def caps_passed(self, game: Setting, scores: Scores, side: int) -> Iterator[str]:
        """Each cap of the line's own that more was marked than. The rest does not count."""
        return iter(())

    def faults(self, game: Setting, scores: Scores, side: int) -> Iterator[str]:
        """A message for each combination of values that the rules forbid."""
        return iter(())
