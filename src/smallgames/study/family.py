"""Every comparison of a simulated value with an exact one, and a test that pools them, judged together.

Holm's method rejects an honest run with chance at most `alpha`, however its members depend on each other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from smallgames.methods import statistics
from smallgames.study.cells import Cells, as_cells
from smallgames.study.estimates import Comparison
from smallgames.study.simulation import stream_name
from smallgames.study.table import Table

FAMILY_COLUMNS = (
    *("table", "row", "outcome", "exact", "games", "estimate", "low", "high", "p_value", "covered"),
    *("adjusted_p", "rejected", "detectable", "exact_decimal", "pooled_p"),
)


class Member(NamedTuple):
    table: str
    row: int  # counted from 1
    comparison: Comparison
    adjusted_p: float
    rejected: bool
    detectable: float
    pooled: bool  # the pooled test counts it


class Pool(NamedTuple):
    """The pooled test, which is one more member of Holm's family."""

    size: int
    p_value: float
    adjusted_p: float
    rejected: bool


@dataclass
class Family:
    tables: Mapping[str, Table]
    alpha: Fraction

    @cached_property
    def members(self) -> list[Member]:
        alpha = float(self.alpha)
        return [
            Member(
                table,
                row,
                comparison,
                adjusted_p=self._adjusted[index],
                rejected=self._adjusted[index] <= alpha,
                detectable=statistics.detectable(comparison.error, alpha, self.tests),
                pooled=index in self._independent,
            )
            for index, (table, row, comparison) in enumerate(self._comparisons)
        ]

    @property
    def pool(self) -> Pool | None:
        """The pooled test, or None if there are not two independent comparisons."""
        if not self._independent:
            return None
        adjusted = self._adjusted[-1]
        return Pool(len(self._independent), self._p_values[-1], adjusted, adjusted <= float(self.alpha))

    @property
    def tests(self) -> int:
        return len(self._p_values)

    def cells(self) -> list[Cells]:
        """Make the rows of `family.csv`. Those in the pool hold the pooled test's p-value."""
        rows, pool = [], self.pool
        for member in self.members:
            columns = member._asdict() | member.comparison._asdict()
            columns["pooled_p"] = pool.p_value if pool and member.pooled else None
            rows.append(as_cells({key: columns[key] for key in FAMILY_COLUMNS if key in columns}))
        return rows

    @cached_property
    def _comparisons(self) -> list[tuple[str, int, Comparison]]:
        """List each comparison with its table and row. Where rows share their games, the first counts them.

        Rows that differ only in `within` do so, and so does a question that two tables ask.
        """
        first: dict[object, tuple[str, int, Comparison]] = {}
        for name, table in self.tables.items():
            for row, of_row in groupby(table.comparisons, key=itemgetter(0)):
                stream = self._stream(name, row)
                for index, (_, each) in enumerate(of_row):  # equal dice give two outcomes the same name
                    same_count = (stream, each.games, index, each.outcome, each.estimate)
                    first.setdefault(same_count, (name, row, each))
        return list(first.values())

    def _stream(self, table: str, row: int) -> tuple[int, str]:
        study, point = self.tables[table].spec.study, self.tables[table].rows[row - 1].point
        return point.seed, stream_name(study.played_as or study, point.played())

    @cached_property
    def _independent(self) -> set[int]:
        """Choose the index of one comparison from each random stream, without a look at its result.

        A row's outcomes come from the same games, and rows that share a stream share their first games.
        So each stream gives the last uncertain outcome of its longest run.
        """
        chosen: dict[tuple[int, str], tuple[int, int]] = {}
        for index, (name, row, comparison) in enumerate(self._comparisons):
            if comparison.error:
                stream = self._stream(name, row)
                chosen[stream] = max(chosen.get(stream, (0, 0)), (comparison.games, index))
        return {index for _, index in chosen.values()} if len(chosen) > 1 else set()

    @cached_property
    def _p_values(self) -> list[float]:
        """List each comparison's p-value, and last the pool's."""
        singly = [comparison.p_value for _, _, comparison in self._comparisons]
        pooled = [singly[index] for index in self._independent]
        return [*singly, statistics.pooled(pooled)] if pooled else singly

    @cached_property
    def _adjusted(self) -> list[float]:
        return statistics.holm(self._p_values)


def largest_detectable(members: Sequence[Member]) -> float | None:
    """Find a bias that each of these would detect, or None if there is no room for it in both directions."""
    worst = max(members, key=lambda member: member.detectable, default=None)
    if worst is None:
        return None
    exact = worst.comparison.exact
    room = exact - 1 if worst.comparison.is_wait else min(exact, 1 - exact)
    return worst.detectable if worst.detectable < room else None
