"""The tie-breaks' formulas, each worked out for everyone at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

from rulepacks.records import Record, Result
from rulepacks.sheet_fields import figure_in
from rulepacks.team_rules import BATTLE_POINTS, GAME_WINS
from rulepacks.tiebreaks import DIFFERENCE, OPPONENTS, YIELD_TO_FIELDS

Value = Fraction | int

LEAST_WIN_RATE = Fraction(1, 3)
LEAST_WIN_PERCENT = 33


@dataclass(frozen=True, slots=True)
class MetricColumn:
    """One exact value for each record. They share a denominator, so adding and sorting need only integers."""

    numerators: list[int]
    denominator: int = 1

    def values(self) -> list[Value]:
        if self.denominator == 1:
            return list(self.numerators)
        value_of = {numerator: Fraction(numerator, self.denominator) for numerator in set(self.numerators)}
        return [value_of[numerator] for numerator in self.numerators]

    def divided_by(self, divisors: Sequence[int]) -> "MetricColumn":
        """Each value over its own divisor; 0 where that is 0."""
        common = lcm(*set(divisors) - {0})
        shares = zip(self.numerators, divisors, strict=True)
        return MetricColumn(
            [value * (common // by) if by else 0 for value, by in shares], self.denominator * common
        )


def exact(number: float) -> Fraction:
    """The number as it is written: 0.1 is a tenth, not the float nearest to it."""
    return Fraction(str(number))


class Metrics:
    def __init__(
        self, records: Sequence[Record], *, rounds: int, win_points: float, fields: Collection[str] = ()
    ) -> None:
        """``fields`` are the keys of the sheet. If none are given, they are those that the results hold."""
        self._fields = fields or {key for each in records for result in each.results for key in result.fields}
        self._records = records
        self._rounds = rounds
        self._win_points = exact(win_points)

    def column(self, key: str) -> MetricColumn:
        """Everyone's value for one tie-break. Any other key is one that a field of the sheet gives."""
        formulas: dict[str, Callable[[], MetricColumn]] = {
            "points": self._points_less_penalties,
            "wins": lambda: self._sum(lambda result: result.won),
            "record": lambda: self._record,
            "major_wins": lambda: self._sum(lambda result: result.won and result.major),
            "vp": self._vp_with_bonuses,
            "vp_difference": lambda: self._sum_of_vp(less_against=True),
            "sos": lambda: self._sos,
            "esos": lambda: self._mean_over_opponents(self._sos),
            "omw": lambda: self._mean_over_opponents(self._win_rates()),
            "opponent_win_percent": lambda: self._mean_over_opponents(self._win_percents()),
            "opponents_points": lambda: self._sum_over_opponents(self._points),
            "opponents_vp": lambda: self._sum_over_opponents(self._sum_of_vp(less_against=False)),
            "win_path": self._win_path,
            "organiser": lambda: MetricColumn([record.organiser for record in self._records]),
            "lots": lambda: MetricColumn([record.lot for record in self._records]),
            GAME_WINS: lambda: self._sum(lambda result: result.game_wins),
            BATTLE_POINTS: lambda: MetricColumn(
                self._sum(lambda result: int(2 * result.score)).numerators, 2
            ),
        }
        is_a_field = key in {*YIELD_TO_FIELDS, GAME_WINS, BATTLE_POINTS} and key in self._fields
        return formulas[key]() if key in formulas and not is_a_field else self._of_field(key)

    def _of_field(self, key: str) -> MetricColumn:
        if key not in self._fields:
            if (net := key.removesuffix(DIFFERENCE)) in self._fields:
                return self._sum(lambda r: figure_in(r.fields, net) - figure_in(r.fields_against, net))
            if (theirs := key.removeprefix(OPPONENTS)) in self._fields:
                return self._sum_over_opponents(self._of_field(theirs))
        return self._sum(lambda result: figure_in(result.fields, key))

    def _sum(self, part: Callable[[Result], int]) -> MetricColumn:
        return MetricColumn([sum(map(part, record.results)) for record in self._records])

    def _sum_of_vp(self, *, less_against: bool) -> MetricColumn:
        sums: list[Value] = []
        for record in self._records:
            total: Value = 0
            for result in record.results:
                own, against = record.mean_vp(result) if result.takes_mean else (result.vp, result.vp_against)
                total += own - against if less_against else own
            sums.append(total)
        common = lcm(*{total.denominator for total in sums})
        return MetricColumn([total.numerator * (common // total.denominator) for total in sums], common)

    def _vp_with_bonuses(self) -> MetricColumn:
        scored = self._sum_of_vp(less_against=False)
        given = (record.bonus_vp * scored.denominator for record in self._records)
        totals = [own + bonus for own, bonus in zip(scored.numerators, given, strict=True)]
        return MetricColumn(totals, scored.denominator)

    def _win_path(self) -> MetricColumn:
        last = max([self._rounds, *(result.round for record in self._records for result in record.results)])
        return self._sum(lambda result: 1 << last - result.round if result.won else 0)

    @cached_property
    def _points(self) -> MetricColumn:
        awarded = {result.points for record in self._records for result in record.results}
        awarded |= {record.penalty for record in self._records}
        common = lcm(*(exact(points).denominator for points in awarded))
        whole = {points: int(exact(points) * common) for points in awarded}
        return MetricColumn(self._sum(lambda result: whole[result.points]).numerators, common)

    def _points_less_penalties(self) -> MetricColumn:
        earned, common = self._points.numerators, self._points.denominator
        taken = (int(exact(record.penalty) * common) if record.penalty else 0 for record in self._records)
        return MetricColumn([points - penalty for points, penalty in zip(earned, taken, strict=True)], common)

    @cached_property
    def _points_a_round(self) -> MetricColumn:
        return self._points.divided_by([len(record.results) for record in self._records])

    @cached_property
    def _sos(self) -> MetricColumn:
        return self._mean_over_opponents(self._points_a_round)

    @cached_property
    def _record(self) -> MetricColumn:
        return MetricColumn(self._sum(lambda result: 2 if result.won else result.drawn).numerators, 2)

    def _win_percents(self) -> MetricColumn:
        shares = self._record.divided_by([len(record.results) for record in self._records])
        floor = LEAST_WIN_PERCENT * shares.denominator
        return MetricColumn([max(floor, 100 * share) for share in shares.numerators], shares.denominator)

    def _win_rates(self) -> MetricColumn:
        rates, win, least = self._points_a_round, self._win_points, LEAST_WIN_RATE
        if win <= 0:  # a win earns nothing, so points say nothing about winning
            return MetricColumn([least.numerator] * len(self._records), least.denominator)
        whole = rates.denominator * win.numerator
        scale, floor = win.denominator * least.denominator, whole * least.numerator
        return MetricColumn(
            [max(floor, rate * scale) for rate in rates.numerators], whole * least.denominator
        )

    @cached_property
    def _opponents(self) -> list[list[int]]:
        """The rows of each record's opponents. One met twice counts twice; one with no record is left out."""
        rows: dict[str | None, int] = {record.id: row for row, record in enumerate(self._records)}
        return [
            [rows[result.opponent] for result in record.results if result.opponent in rows]
            for record in self._records
        ]

    def _sum_over_opponents(self, column: MetricColumn) -> MetricColumn:
        sums = [sum(map(column.numerators.__getitem__, opponents)) for opponents in self._opponents]
        return MetricColumn(sums, column.denominator)

    def _mean_over_opponents(self, column: MetricColumn) -> MetricColumn:
        return self._sum_over_opponents(column).divided_by([len(rows) for rows in self._opponents])
