"""One game's score card."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from rulepacks.errors import BadSheet
from rulepacks.language import gettext as _
from rulepacks.live.cells import Answer, Cell, Details, Place, Scores, Setting
from rulepacks.live.objectives import scored_secondaries
from rulepacks.live.secrets import is_sealed, is_secret_pick
from rulepacks.pack import Pack
from rulepacks.rolls import rolled_primaries
from rulepacks.scoring import Sides, victory_points
from rulepacks.sheet_fields import SheetField, Side
from rulepacks.sheets import check_race


@dataclass(frozen=True)
class Card:
    pack: Pack
    setting: Setting
    scores: Scores

    @cached_property
    def cells(self) -> dict[Place, Cell]:
        lines = self.pack.live.lines
        return {
            cell.place: cell for side in (0, 1) for line in lines for cell in line.cells(self.setting, side)
        }

    @cached_property
    def sides(self) -> Sides:
        """The card added up into the two sides of a sheet, deciders included. No secret is counted."""
        return self._side(0), self._side(1)

    @property
    def sides_for_sheet(self) -> Sides:
        """The same, with those secret choices that this card's reader knows."""
        a, b = ({**self.sides[side], **{a.field: a.option for a in self._answers(side)}} for side in (0, 1))
        return a, b

    @property
    def awaited(self) -> list[SheetField]:
        """The choices that would add VP, and that the card still lacks for one side or both."""
        filled = {key for line in self.pack.live.lines for key in line.sheet_keys}
        fields = (f for f in self.pack.sheet.fields if f.share and f.is_scored_in(self.setting.mission))
        return [f for f in fields if f.key in filled and not all(f.key in side for side in self.sides)]

    @cached_property
    def round_vp(self) -> dict[int, tuple[int, int]]:
        """The VP that each battle round added, once the caps are applied."""
        opening = {cell.place for cell in self.cells.values() if cell.is_opening}

        def after(number: int) -> tuple[int, int]:
            kept = {p: v for p, v in self.scores.items() if p in opening or 0 < p.battle_round <= number}
            return replace(self, scores=kept).vp

        totals = [after(number) for number in (0, *self.setting.battle_rounds)]
        return {n: (now[0] - was[0], now[1] - was[1]) for n, (was, now) in enumerate(pairwise(totals), 1)}

    @property
    def vp(self) -> tuple[int, int]:
        return victory_points(self.pack, self.sides[0]), victory_points(self.pack, self.sides[1])

    @property
    def has_begun(self) -> bool:
        """Whether anything has been marked, besides the choices made before the battle."""
        return any(place not in self.cells or not self.cells[place].is_opening for place in self.scores)

    @property
    def target(self) -> int | None:
        return self.pack.battle_size.target if self.pack.battle_size else None

    @property
    def is_won(self) -> bool:
        return self.target is not None and max(self.vp) >= self.target

    def cell(self, written: str) -> Cell:
        for place, cell in self.cells.items():
            if str(place) == written:
                return cell
        raise BadSheet(_("That is not on this game's score card. Reload the page."))

    def marked(self, cell: Cell, value: int) -> "Card":
        """The card with one new value, if the rules allow it."""
        if not 0 <= value <= cell.most:
            raise BadSheet(
                _("“{label}” can be from 0 to {most}, not {value}.").format(
                    label=cell.label, most=cell.most, value=value
                )
            )
        if self.is_locked(cell):
            why = _("“{label}” cannot be changed once it is revealed or VP have been scored.")
            raise BadSheet(why.format(label=cell.label))
        card = replace(self, scores={**self.scores, cell.place: value})
        if self.is_won and sum(card.vp) > sum(self.vp):
            raise BadSheet(
                _("The game ended when {target} VP were reached. Undo that if it was a mistake.").format(
                    target=self.target
                )
            )
        if sum(card.vp) > sum(self.vp):
            check_race(self.pack, card.sides, (_("That side"), _("That side")))
        # Refuse only new faults: a change of rules can leave one on the card, which must stay editable.
        known = self._faults()
        for fault in card._faults():
            if fault not in known:
                raise BadSheet(fault)
        return card

    def is_locked(self, cell: Cell) -> bool:
        """Whether a secret choice stands for good. Otherwise it could be changed to suit the score."""
        is_made = is_secret_pick(cell.place) and bool(self.scores.get(cell.place))
        return is_made and (any(self.vp) or not is_sealed(self.scores, cell.place))

    def label_of(self, cell: Cell) -> str:
        return (self.cells[cell.named_by].chosen_in(self.scores) if cell.named_by else "") or cell.label

    def is_shown(self, cell: Cell) -> bool:
        if cell.shown_when is None:
            return True
        place, value = cell.shown_when
        return self.cells[place].value_in(self.scores) == value

    def headlines(self, side: int) -> list[tuple[str, str]]:
        return [h for line in self.pack.live.lines for h in line.headlines(self.setting, self.scores, side)]

    def caps_passed(self, side: int) -> list[str]:
        return [c for line in self.pack.live.lines for c in line.caps_passed(self.setting, self.scores, side)]

    def _faults(self) -> list[str]:
        lines = self.pack.live.lines
        return [f for side in (0, 1) for line in lines for f in line.faults(self.setting, self.scores, side)]

    def capped(self, side: int) -> list[SheetField]:
        """The sheet's fields in which this side has marked more than the sheet allows."""
        marked, counted = self._marked(side), self.sides[side]
        return [f for f in self.pack.sheet.fields if f.key in marked and marked[f.key] != counted[f.key]]

    def _side(self, side: int) -> Side:
        """One side's figures, each capped at what the sheet allows in this mission."""
        fields, mission = self.pack.sheet.fields, self.setting.mission
        most = {field.key: field.most if field.is_scored_in(mission) else 0 for field in fields}
        figures = {key: min(figure, most[key]) for key, figure in self._marked(side).items()}
        return {**figures, **{a.field: a.option for a in self._answers(side) if not a.is_secret}}

    def _answers(self, side: int) -> list[Answer]:
        answers = (a for line in self.pack.live.lines for a in line.answers(self.setting, self.scores, side))
        return [a for a in answers if self.pack.sheet.field(a.field).is_scored_in(self.setting.mission)]

    def _marked(self, side: int) -> dict[str, int]:
        totals = Counter[str]()
        for line in self.pack.live.lines:
            for key, figure in line.figures(self.setting, self.scores, side):
                totals[key] += figure
        return dict(totals)


def score_card(
    pack: Pack,
    mission: str,
    rolls: Mapping[str, Any],
    scores: Scores,
    *,
    held: Iterable[str] = (),
    details: tuple[Details, Details] = ((), ()),
) -> Card:
    """Build a game's card. Secondaries that are ``held`` or scored stay, even if the pack has lost them."""
    kept = (*held, *scored_secondaries(scores, 0), *scored_secondaries(scores, 1))
    setting = Setting(
        mission=mission,
        battle_rounds=range(1, pack.live.battle_rounds + 1),
        primaries=tuple((rolled.rule, rolled.markers) for rolled in rolled_primaries(pack, rolls)),
        secondaries=tuple(dict.fromkeys((*pack.secondaries_in(mission), *kept))),
        secondary_count=pack.secondary_count(mission),
        secondary_cap=pack.secondaries.most_vp,
        options={field.key: field.options for field in pack.sheet.fields if field.is_choice},
        details=details,
    )
    return Card(pack, setting, scores)
