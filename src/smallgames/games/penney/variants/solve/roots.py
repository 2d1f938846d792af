"""Real algebraic numbers, compared exactly.

FLINT encloses each root in a ball that is certain to hold it. Equality is decided by algebra, so two
numbers that differ come apart once the balls are small enough.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx, fmpz_poly

BITS = 64  # to start with


@lru_cache(maxsize=1 << 14)
def _balls(minimal: tuple[int, ...], bits: int) -> list[arb]:
    """Enclose the real roots, from the least."""
    with ctx.workprec(bits):
        return [root.real for root, _ in fmpz_poly(list(minimal)).complex_roots() if root.imag.is_zero()]


@dataclass(frozen=True)
class Root:
    minimal: tuple[int, ...]  # from the lowest power, as FLINT has it
    rank: int = 0  # among the real roots

    def ball(self, bits: int) -> arb:
        return _balls(self.minimal, bits)[self.rank]

    def __lt__(self, other: "Root") -> bool:
        if self.minimal == other.minimal:
            return self.rank < other.rank
        bits = BITS
        while self.ball(bits).overlaps(other.ball(bits)):
            bits *= 2
        return bool(self.ball(bits).mid() < other.ball(bits).mid())

    def sign(self, polynomial: fmpz_poly) -> int:
        bits = BITS
        while True:
            with ctx.workprec(bits):
                value = polynomial(self.ball(bits))
            if value > 0 or value < 0:
                return 1 if value > 0 else -1
            if polynomial.gcd(fmpz_poly(list(self.minimal))).degree() > 0:
                return 0
            bits *= 2

    def sign_just_above(self, polynomial: fmpz_poly) -> int:
        """Find the polynomial's sign just above this root: that of its first derivative which is not 0."""
        while polynomial:
            if sign := self.sign(polynomial):
                return sign
            polynomial = polynomial.derivative()
        return 0

    def bounds(self, places: int) -> tuple[Fraction, Fraction]:
        """Find neighbouring decimals of at least so many places, with no other root between them."""
        if len(self.minimal) == 2:
            exact = Fraction(-self.minimal[0], self.minimal[1])
            return exact, exact
        while True:
            cells = [root._floor(10**places) for root in _conjugates(self.minimal)]
            cell = cells[self.rank]
            if cells.count(cell) == 1:
                return Fraction(cell, 10**places), Fraction(cell + 1, 10**places)
            places += 1

    def _floor(self, scale: int) -> int:
        bits = BITS
        while True:
            with ctx.workprec(bits):
                floor = (self.ball(bits) * scale).floor().unique_fmpz()
            if floor is not None:
                return int(floor)
            bits *= 2


def _conjugates(minimal: tuple[int, ...]) -> list[Root]:
    return [Root(minimal, rank) for rank in range(len(_balls(minimal, BITS)))]


def real_roots(polynomial: fmpz_poly) -> Iterator[Root]:
    """Yield the distinct real roots. The zero polynomial yields none."""
    for factor, _ in polynomial.factor()[1]:
        yield from _conjugates(tuple(map(int, factor.coeffs())))
