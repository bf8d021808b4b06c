"""Standings: players put in order by a list of tie-breaks, compared exactly."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rulepacks.metrics import Metrics, Value
from rulepacks.records import Record, Result
from rulepacks.tiebreaks import EXPELLED

__all__ = ["Ranking", "Record", "Result", "Standing"]

HEAD_TO_HEAD = "head_to_head"
ALWAYS_SHOWN = ("points", "vp")
NEVER_SHOWN = (HEAD_TO_HEAD, "organiser", "lots")  # they order players, but measure nothing


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # full ties share one
    id: str
    metrics: Mapping[str, Value]
    decided_by: str | None  # the first tie-break that parts this row from the one above
    key: tuple[Value, ...]  # a number for each tie-break; higher is better


class Ranking:
    """Orders any group of these players. The metrics are worked out once, so ordering one pod is cheap."""

    def __init__(
        self,
        records: Iterable[Record],
        by: Sequence[str],
        *,
        rounds: int,
        win_points: float,
        fields: Collection[str] = (),
        shown: Sequence[str] = (),  # metrics to work out even if nothing ranks by them
    ) -> None:
        self._records = list(records)
        self._rows = {record.id: row for row, record in enumerate(self._records)}
        self._by = tuple(by)
        metrics = Metrics(self._records, rounds=rounds, win_points=win_points, fields=fields)
        keys = [key for key in dict.fromkeys((*ALWAYS_SHOWN, *by, *shown)) if key != HEAD_TO_HEAD]
        columns = {key: metrics.column(key) for key in keys}
        self._sortable = {key: column.numerators for key, column in columns.items()}
        self._values = {key: column.values() for key, column in columns.items()}
        self._shown = {key: values for key, values in self._values.items() if key not in NEVER_SHOWN}

    def order(self, ids: Iterable[str] | None = None) -> list[Standing]:
        """Rank these players, or everyone. Full ties stay in the order of their records.

        Whoever is expelled comes last, in a place of their own.
        """
        rows = sorted(self._rows.values() if ids is None else {self._rows[name] for name in ids})
        keys = self._sort_keys(rows)
        rows.sort(key=keys.__getitem__, reverse=True)
        rows.sort(key=lambda row: self._records[row].expelled)
        standings: list[Standing] = []
        above: tuple[int, ...] | None = None
        for place, row in enumerate(rows, start=1):
            key, record = keys[row], self._records[row]
            decided_by = EXPELLED if record.expelled else self._first_difference(above or key, key)
            standings.append(
                Standing(
                    rank=standings[-1].rank if standings and not decided_by else place,
                    id=record.id,
                    metrics={name: values[row] for name, values in self._shown.items()},
                    decided_by=decided_by,
                    key=self._exact_key(row, key),
                )
            )
            above = key
        return standings

    def _sort_keys(self, rows: list[int]) -> dict[int, tuple[int, ...]]:
        keys: dict[int, tuple[int, ...]] = dict.fromkeys(rows, ())
        for name in self._by:
            column = self._head_to_head(keys) if name == HEAD_TO_HEAD else self._sortable[name]
            keys = {row: (*key, column[row]) for row, key in keys.items()}
        return keys

    def _exact_key(self, row: int, key: tuple[int, ...]) -> tuple[Value, ...]:
        return tuple(
            number if name == HEAD_TO_HEAD else self._values[name][row]
            for name, number in zip(self._by, key, strict=True)
        )

    def _first_difference(self, above: tuple[int, ...], below: tuple[int, ...]) -> str | None:
        for name, upper, lower in zip(self._by, above, below, strict=True):
            if upper != lower:
                return name
        return None

    def _head_to_head(self, keys: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
        """Head-to-head scores. Whoever beat all the others in a tie goes above them, and so on down."""
        ties = defaultdict(set)
        for row, key in keys.items():
            ties[key].add(row)
        scores = dict.fromkeys(keys, 0)
        for tie in ties.values():
            while len(tie) > 1:
                winner = next((row for row in tie if self._beat_all(row, tie)), None)
                if winner is None:
                    break
                tie.remove(winner)
                scores[winner] = len(tie)
        return scores

    def _beat_all(self, row: int, tie: set[int]) -> bool:
        """Whether this row beat all others in the tie. If two met more than once, more wins decides."""
        record = self._records[row]
        if len(record.results) < len(tie) - 1:
            return False
        others = (self._records[other] for other in tie if other != row)
        return all(_wins(record, over=other) > _wins(other, over=record) for other in others)


def _wins(record: Record, *, over: Record) -> int:
    return sum(result.won for result in record.results if result.opponent == over.id)
