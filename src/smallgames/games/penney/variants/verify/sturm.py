"""Signs of polynomials over whole intervals, by Sturm's theorem and rational arithmetic alone."""

from dataclasses import dataclass
from itertools import pairwise

from flint import fmpq, fmpq_poly, fmpz_poly


def sign(number: fmpq) -> int:
    return int(number > 0) - int(number < 0)


def count_roots(polynomial: fmpz_poly, low: fmpq, high: fmpq) -> int:
    """Count the distinct roots from `low` to `high`, both included. The polynomial must not be zero."""
    repeated = polynomial.gcd(polynomial.derivative())
    simple = fmpq_poly(polynomial // repeated)
    chain = [simple, simple.derivative()]
    while chain[-1]:
        chain.append(-(chain[-2] % chain[-1]))

    def changes(x: fmpq) -> int:
        values = (link(x) for link in chain)
        signs = [sign(value) for value in values if value != 0]
        return sum(one != other for one, other in pairwise(signs))

    # The changes of sign count the roots above `low` only.
    return changes(low) - changes(high) + int(simple(low) == 0)


@dataclass
class Number:
    """The only root of an irreducible polynomial from `low` to `high`. The bounds narrow with use."""

    minimal: fmpz_poly
    low: fmpq
    high: fmpq

    @classmethod
    def rational(cls, x: fmpq) -> "Number":
        return cls(fmpz_poly([-x.p, x.q]), x, x)

    def narrow(self) -> None:
        middle = (self.low + self.high) / 2
        if sign(self.minimal(middle)) == sign(self.minimal(self.low)):
            self.low = middle
        else:
            self.high = middle

    def is_root_of(self, polynomial: fmpz_poly) -> bool:
        return bool(polynomial.gcd(self.minimal).degree() > 0)

    def sign(self, polynomial: fmpz_poly) -> int:
        """Find the polynomial's sign here.

        Unless that is 0, the bounds are narrowed until it holds on them.
        """
        if self.is_root_of(polynomial):
            return 0
        while count_roots(polynomial, self.low, self.high):
            self.narrow()
        return sign(polynomial(self.low))


def is_below(left: Number, right: Number) -> bool:
    """Tell whether `left` is the less. If it is, their bounds are narrowed until they lie apart."""
    if left.minimal == right.minimal:
        low, high = max(left.low, right.low), min(left.high, right.high)
        if low <= high and count_roots(left.minimal, low, high):
            return False
    while left.low <= right.high and right.low <= left.high:
        left.narrow()
        right.narrow()
    return bool(left.high < right.low)


def between(left: Number, right: Number) -> fmpq:
    """Find a rational near the middle, for two numbers that `is_below` has parted."""
    while 4 * max(left.high - left.low, right.high - right.low) > right.low - left.high:
        left.narrow()
        right.narrow()
    return (left.high + right.low) / 2


def is_positive(polynomial: fmpz_poly, left: Number, right: Number) -> bool:
    """Tell whether the polynomial is positive strictly between the numbers. It may vanish at either."""
    if polynomial(between(left, right)) <= 0:
        return False
    _, factors = polynomial.factor()
    for factor, _ in factors:
        # `sign` narrows each end's bounds until they hold no root of the factor but the end itself.
        ends = [end for end in (left, right) if end.sign(factor) == 0]
        if count_roots(factor, left.low, right.high) > len(ends):
            return False
    return True


def is_never_negative(polynomial: fmpz_poly, left: Number, right: Number) -> bool:
    """Tell whether it is at least 0 between the numbers, by leaving out its square factors."""
    if not polynomial:
        return True
    content, factors = polynomial.factor()
    rest = fmpz_poly(content)
    for factor, power in factors:
        rest *= factor ** (power % 2)
    return is_positive(rest, left, right)
