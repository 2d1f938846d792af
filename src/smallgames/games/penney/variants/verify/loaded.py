"""Prove a claimed answer at every p. The claim says only where to look: no other answer would pass.

Each duel is a Markov chain whose chances are polynomials in p, so no leading number is used.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq, fmpz_poly

from smallgames.games.penney.rules import progress
from smallgames.games.penney.variants.questions import PLACES, Breakpoint, Interval, Loaded, Regimes
from smallgames.games.penney.variants.rules import Leader, choices
from smallgames.games.penney.variants.verify import sturm
from smallgames.games.penney.variants.verify.sturm import Number
from smallgames.study.errors import Disagreement
from smallgames.study.text import decimal

FLIPS = {"H": fmpz_poly([0, 1]), "T": fmpz_poly([1, -1])}

#: For each state, weights in proportion to the chances of the next one.
Exits = dict[str, dict[str, fmpz_poly]]


class Ratio(NamedTuple):
    numerator: fmpz_poly
    denominator: fmpz_poly  # positive for 0 < p < 1

    def over(self, other: "Ratio") -> fmpz_poly:
        """Return a polynomial that is positive where this ratio is the greater."""
        return self.numerator * other.denominator - other.numerator * self.denominator


@cache
def second_wins(first: str, second: str) -> Ratio:
    """Find the second player's chance in lowest terms, by taking states out of the chain one by one."""
    patterns = (first, second)
    start, *later = sorted({pattern[:size] for pattern in patterns for size in range(len(pattern))})
    exits: Exits = {
        state: {progress(patterns, state + flip): chance for flip, chance in FLIPS.items()}
        for state in (start, *later)
    }
    for state in reversed(later):
        _take_out(state, exits)
    wins, losses = exits[start][second], exits[start][first]
    common = wins.gcd(wins + losses)
    if common(fmpq(1, 2)) < 0:
        common = -common
    return Ratio(wins // common, (wins + losses) // common)


def _take_out(state: str, exits: Exits) -> None:
    """Send each step into this state on to where it leads."""
    onward = exits.pop(state)
    onward.pop(state, None)  # a step that stays put decides nothing
    total = sum(onward.values())
    for source, direct in exits.items():
        if state in direct:
            through = direct.pop(state)
            # Multiplying the direct weights by the total saves dividing the onward ones by it.
            exits[source] = {
                target: direct.get(target, 0) * total + through * onward.get(target, 0)
                for target in direct | onward
            }


LEVEL = Ratio(fmpz_poly(1), fmpz_poly(2))
#: By the sign of the second player's chance less a half.
LEADERS: Mapping[int, Leader] = {1: "second", 0: "level", -1: "first"}
#: A true claim needs few halvings of an interval. A false one could ask for them without end.
HALVINGS = 60


def regimes(point: Loaded, table: Mapping[Loaded, Regimes]) -> Regimes:
    claim = table[point]
    _require(len(claim.breakpoints) == len(claim.intervals) > 0, "each breakpoint must start one interval")
    _require(claim.breakpoints[0].polynomial == [2, -1], "the first breakpoint must be 1/2")
    ends = [*map(_number, claim.breakpoints), Number.rational(fmpq(1))]
    _require(all(sturm.is_below(*pair) for pair in pairwise(ends)), "the breakpoints must rise towards 1")

    breakpoints: list[Breakpoint] = []
    intervals: list[Interval] = []
    for stop, claimed, (left, right) in zip(claim.breakpoints, claim.intervals, pairwise(ends), strict=True):
        value = Ratio(_polynomial(claimed.numerator), _polynomial(claimed.denominator))
        interval = _prove_interval(point.length, claimed, value, left, right)
        # The value is continuous, so the interval's formula gives it at the breakpoint too.
        best_first = [first for first in choices(point.length) if _concedes_no_more(first, value, left)]
        ahead = LEADERS[left.sign(value.over(LEVEL))]
        same_on_both_sides = bool(intervals) and intervals[-1] == interval
        same_at_the_point = (best_first, ahead) == (list(interval.best_replies), interval.leader)
        if same_on_both_sides and same_at_the_point:
            raise Disagreement(f"nothing changes near p = {decimal(stop.low)}")
        breakpoints.append(stop.model_copy(update={"best_first": best_first, "leader": ahead}))
        intervals.append(interval)
    lead = max(stop.high for stop in breakpoints if stop.leader != "first")
    return Regimes(breakpoints=breakpoints, intervals=intervals, first_leads_above=lead)


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise Disagreement(complaint)


def _polynomial(from_the_highest_power: list[int]) -> fmpz_poly:
    return fmpz_poly(from_the_highest_power[::-1])


def _terms(polynomial: fmpz_poly) -> list[int]:
    return [int(term) for term in reversed(polynomial.coeffs())]


def _rational(x: Fraction) -> fmpq:
    return fmpq(x.numerator, x.denominator)


def _number(stop: Breakpoint) -> Number:
    """Read a breakpoint, and refuse one that is not written in the one way that the answer allows."""
    minimal = _polynomial(stop.polynomial)
    content, factors = minimal.factor()
    is_minimal = content == 1 and factors == [(minimal, 1)] and _terms(minimal) == stop.polynomial
    near = f"the breakpoint near {decimal(stop.low)}"
    _require(is_minimal, f"{near} does not have a minimal polynomial")
    _require(_is_isolated(minimal, stop.low, stop.high), f"{near} does not have its isolating interval")
    return Number(minimal, _rational(stop.low), _rational(stop.high))


def _is_isolated(minimal: fmpz_poly, low: Fraction, high: Fraction) -> bool:
    """Tell whether a rational root is exact, or any other lies alone between the shortest decimals."""
    if minimal.degree() == 1:
        return low == high and minimal(_rational(low)) == 0
    width = Fraction(1, 10**PLACES)
    while width >= high - low > 0:
        cell = (low // width) * width
        roots = sturm.count_roots(minimal, _rational(cell), _rational(cell + width))
        if roots <= 1:
            return roots == 1 and (low, high) == (cell, cell + width)
        width /= 10
    return False


def _prove_interval(length: int, claim: Interval, value: Ratio, left: Number, right: Number) -> Interval:
    """Prove that each best choice concedes just the value, and that every other choice concedes more."""
    where = f"above p = {decimal(Fraction(str(left.low)))}"
    best_replies = {
        first: sorted(reply for reply in _replies(first) if second_wins(first, reply) == value)
        for first in choices(length)
        if first in claim.best_replies
    }
    _require(best_replies and all(best_replies.values()), f"no reply gives the value {where}")
    for first in choices(length):
        if first in best_replies:
            margins = (-_excess(first, reply, value) for reply in _replies(first))
            holds = all(sturm.is_never_negative(margin, left, right) for margin in margins)
            _require(holds, f"{first} concedes more than the value somewhere {where}")
        else:
            holds = _concedes_more(first, value, left, right, HALVINGS)
            _require(holds, f"{first} concedes no more than the value somewhere {where}")
    edge = value.over(LEVEL)
    side = sturm.sign(edge(sturm.between(left, right)))
    _require(edge == 0 or sturm.is_positive(side * edge, left, right), f"the lead changes {where}")
    return Interval(
        numerator=_terms(value.numerator),
        denominator=_terms(value.denominator),
        best_replies=best_replies,
        leader=LEADERS[side],
    )


def _concedes_no_more(first: str, value: Ratio, p: Number) -> bool:
    return all(p.sign(_excess(first, reply, value)) <= 0 for reply in _replies(first))


def _concedes_more(first: str, value: Ratio, left: Number, right: Number, halvings: int) -> bool:
    """Show that some reply beats the value throughout, halving the interval until one reply does."""
    if any(sturm.is_positive(_excess(first, reply, value), left, right) for reply in _replies(first)):
        return True
    middle = Number.rational(sturm.between(left, right))
    if halvings == 0 or _concedes_no_more(first, value, middle):
        return False
    halves = (left, middle), (middle, right)
    return all(_concedes_more(first, value, start, end, halvings - 1) for start, end in halves)


@cache
def _replies(first: str) -> list[str]:
    """List every reply. The shifted ones come first, only because they most often settle the matter."""
    others = (reply for reply in choices(len(first)) if reply != first)
    return sorted(others, key=lambda reply: reply[1:] != first[:-1])


def _excess(first: str, reply: str, value: Ratio) -> fmpz_poly:
    """Return a polynomial that is positive where the reply wins more than the value."""
    return second_wins(first, reply).over(value)
