"""The claimed strategy certifies which patterns are usable, and the rest is worked out from those.

Let x beat every pattern that it does not use, and be level with those that it does. An optimal y is level
with x. So y uses only the patterns of x, and is level with each of them.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from flint import fmpq, fmpq_mat

from smallgames.games.penney.variants.questions import Mix, Mixed, Strategies, in_order
from smallgames.games.penney.variants.rules import HALF, choices
from smallgames.games.penney.verify.chain import second_wins
from smallgames.study.errors import Disagreement


def strategies(point: Mixed, table: Mapping[Mixed, Strategies]) -> Strategies:
    claimed, patterns = table[point].strategy, choices(point.length)
    usable = [pattern for pattern in patterns if claimed.get(pattern, 0) > 0]
    edges = {
        a: [second_wins(a, b, point.p) - HALF if a != b else Fraction(0) for b in usable] for a in patterns
    }
    for pattern, row in edges.items():
        edge = sum(claimed[b] * each for b, each in zip(usable, row, strict=True))
        if pattern in usable and edge != 0:
            raise Disagreement(f"the strategy uses {pattern}, but is not level with it")
        if pattern not in usable and edge <= 0:
            raise Disagreement(f"the strategy neither uses {pattern} nor beats it")

    level = [edges[pattern] for pattern in usable]
    # No usable pattern gets a negative share, and no other pattern wins more than half.
    shares = [[Fraction(b == a) for b in usable] for a in usable]
    against_the_rest = [edges[pattern] for pattern in patterns if pattern not in usable]
    corners: list[Mix] = [
        {pattern: share for pattern, share in zip(usable, corner, strict=True) if share}
        for corner in set(_corners(level, bounds=shares + against_the_rest))
    ]
    mean = {pattern: sum(corner.get(pattern, 0) for corner in corners) / len(corners) for pattern in usable}
    return Strategies(strategy=mean, usable=usable, usable_count=len(usable), corners=in_order(corners))


def _corners(level: list[list[Fraction]], bounds: list[list[Fraction]]) -> Iterator[tuple[Fraction, ...]]:
    """Yield the corners of the y with sum 1, level · y = 0 and bounds · y ≥ 0."""
    basis = _null_space(level)  # y = basis · weights
    freedom = basis.ncols()
    bounds_on_weights = _matrix(bounds) * basis
    sum_of_y = [sum(column) for column in basis.transpose().tolist()]
    one_then_zeros = fmpq_mat([[1]] + [[0]] * (freedom - 1))
    for met in combinations(bounds_on_weights.tolist(), freedom - 1):
        system = fmpq_mat([sum_of_y, *met])
        if system.det() == 0:
            continue
        weights = system.solve(one_then_zeros)
        if min((bounds_on_weights * weights).entries()) >= 0:
            yield tuple(Fraction(int(y.p), int(y.q)) for y in (basis * weights).entries())


def _null_space(rows: list[list[Fraction]]) -> fmpq_mat:
    """Return a matrix whose columns are a basis of the y with rows · y = 0."""
    in_whole_numbers, _ = _matrix(rows).numer_denom()
    padded, nullity = in_whole_numbers.nullspace()
    return fmpq_mat([row[:nullity] for row in padded.tolist()])


def _matrix(rows: list[list[Fraction]]) -> fmpq_mat:
    return fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in rows])
