"""The question about a loaded coin, and its answer for every p from 1/2 up to 1."""

from fractions import Fraction

from pydantic import Field

from smallgames.games.penney.variants.questions.choosing import Choosing
from smallgames.games.penney.variants.rules import Leader
from smallgames.study.fields import Exact
from smallgames.study.model import Answer, Cost, Model

#: An irrational breakpoint lies between neighbouring decimals with this many places, or the fewest more
#: that leave out the other roots of its polynomial.
PLACES = 6


class Loaded(Choosing):
    """The value of Penney's game and its best first choices, for every chance of heads from 1/2 up."""

    def cost(self) -> Cost:
        seconds = 3e-3 + 1e-5 * 8.0**self.length
        return Cost(solve=seconds, verify=seconds, memory=2e3 * 4.0**self.length)


class Breakpoint(Model):
    """The only root of `polynomial` from `low` to `high`, which are equal if it is rational."""

    polynomial: list[int]  # minimal, in coprime integers, from the highest power, whose sign is positive
    low: Exact
    high: Exact
    best_first: list[str]
    leader: Leader


class Interval(Model):
    """What holds strictly between two breakpoints."""

    # The second player's chance, in lowest terms and from the highest power of p. Both are positive.
    numerator: list[int]
    denominator: list[int]
    best_replies: dict[str, list[str]]  # each best first choice, with the replies that are best throughout
    leader: Leader

    def second_wins(self, p: Fraction) -> Fraction:
        """The value is continuous, so this holds at the interval's ends too."""
        return value_at(self.numerator, p) / value_at(self.denominator, p)


def value_at(polynomial: list[int], p: Fraction) -> Fraction:
    return sum((term * p**power for power, term in enumerate(reversed(polynomial))), Fraction(0))


class Regimes(Answer):
    breakpoints: list[Breakpoint] = Field(
        title="breakpoints", description="1/2, then each p at which something changes"
    )
    intervals: list[Interval] = Field(
        title="intervals between breakpoints",
        description="what holds from each breakpoint to the next, or to 1",
    )
    first_leads_above: Exact = Field(
        title="chance of heads above which the first player leads",
        description="the least p above which the first player leads, rounded up",
    )
