"""Check the second player's lead at every rate of slips, by eliminating one position at a time.

The mover's lead in a position is minus the mean of the leads in the next ones. With x for the odds of a slip,
that is an equation whose factors are polynomials in x. Each step below combines two true equations into a
third, so the last equation is true. It names only the start. No determinant is taken, and no remainder.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from flint import fmpq, fmpz_poly

from smallgames.games.fingers.questions import RATE_STEPS, EverySlip, Lead, Leaders
from smallgames.games.fingers.rules import START, Position
from smallgames.games.fingers.verify.stages import Picks, picks
from smallgames.study.errors import Disagreement

#: The factor of each position's lead, in a sum that is 0.
Equation = dict[Position, fmpz_poly]
#: Stands for every position in which the game is over, since they all have the same lead.
END: Position = (0, 0, 0, 0)
X, ZERO = fmpz_poly([0, 1]), fmpz_poly()


def lead(point: EverySlip) -> Lead:
    going_on = picks(point.rules, START, point.random)
    equations = {position: _equation(position, options) for position, options in going_on.items()}
    while len(equations) > 1:
        position = _cheapest(equations)
        own = equations.pop(position)
        for other, equation in equations.items():
            if position in equation:
                equations[other] = _without(position, equation, own)

    # Now a · lead(start) + b · lead(end) = 0. The lead at an end is −1, so the second player's is −b / a.
    last = _in_lowest_terms(equations[START])
    numerator, denominator = -last.get(END, ZERO), last[START]
    if denominator.leading_coefficient() < 0:
        numerator, denominator = -numerator, -denominator
    return Lead(
        equations=len(going_on),
        numerator=[int(coefficient) for coefficient in numerator.coeffs()],
        denominator=[int(coefficient) for coefficient in denominator.coeffs()],
    )


def leaders(point: EverySlip, claimed: Mapping[EverySlip, Leaders]) -> Leaders:
    """Check that the lead changes sign in each claimed step, and that it can have no further root."""
    found, changes = lead(point), claimed[point].changes
    numerator = fmpz_poly(found.numerator)
    if min(found.denominator) <= 0:
        raise Disagreement("the lead's denominator is not shown to be positive")
    if changes != sorted(set(changes)):
        raise Disagreement("its changes of the lead are not in rising order")
    for low, high in changes:
        step = int(low * RATE_STEPS)
        if not 0 < low < high < 1 or (low, high) != (
            Fraction(step, RATE_STEPS),
            Fraction(step + 1, RATE_STEPS),
        ):
            raise Disagreement(f"from {low} to {high} is not one of the {RATE_STEPS:,} steps from 0 to 1")
        below, above = (numerator(fmpq(slips, RATE_STEPS - slips)) for slips in (step, step + 1))
        if below * above >= 0:
            raise Disagreement(f"the lead does not change hands between {low} and {high}")

    # By Descartes' rule, a polynomial has no more positive roots than its coefficients have changes of sign.
    # A power of 1 + x adds no positive root, and smooths away changes of sign that stand for none.
    smoothed = numerator * (X + 1) ** numerator.degree()
    positive = [coefficient > 0 for coefficient in smoothed.coeffs() if coefficient != 0]
    if sum(one != other for one, other in pairwise(positive)) != len(changes):
        raise Disagreement("the lead may change hands at a rate that it does not list")
    second_leads = [positive[0] ^ (passed % 2 == 1) for passed in range(len(changes) + 1)]
    return Leaders(
        **dict(found), changes=changes, leaders=["second" if each else "first" for each in second_leads]
    )


def _equation(position: Position, options: Picks) -> Equation:
    """Write one position's equation. A player slips x times for each time that they take care."""
    slipping, careful = options
    equation = {position: (X + 1) * len(slipping) * len(careful)}
    for after in slipping:
        equation[_unknown(after)] = equation.get(_unknown(after), ZERO) + X * len(careful)
    for after in careful:
        equation[_unknown(after)] = equation.get(_unknown(after), ZERO) + len(slipping)
    return _in_lowest_terms(equation)


def _unknown(position: Position) -> Position:
    return END if position[:2] == (0, 0) else position


def _cheapest(equations: dict[Position, Equation]) -> Position:
    """Choose the next position to eliminate. Any order gives the same answer, and this one is quick."""
    uses = Counter(position for equation in equations.values() for position in equation)
    candidates = (position for position in equations if position != START)
    return min(candidates, key=lambda position: (uses[position] - 1) * (len(equations[position]) - 1))


def _without(position: Position, one: Equation, other: Equation) -> Equation:
    """Combine two equations so that this position cancels."""
    combined = {
        each: other[position] * one.get(each, ZERO) - one[position] * other.get(each, ZERO)
        for each in one | other
        if each != position
    }
    return _in_lowest_terms(combined)


def _in_lowest_terms(equation: Equation) -> Equation:
    common = reduce(fmpz_poly.gcd, equation.values())
    return {position: factor / common for position, factor in equation.items() if factor != 0}
