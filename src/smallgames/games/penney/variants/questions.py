"""The questions about a loaded coin, choices made at once and three players, and their answers."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from smallgames.games.penney.rules import FAIR
from smallgames.games.penney.variants.rules import Leader, Ties
from smallgames.study.fields import ANY_CASE, Chance, Exact, Whole, within
from smallgames.study.model import Answer, Cost, Model, PerPlayer, Point, Positional


class Choosing(Point):
    length: Annotated[Whole, within(1), Positional("LENGTH")] = Field(
        title="length of the patterns", description="symbols in each pattern"
    )

    def sizes(self) -> Iterator[tuple[str, int]]:
        yield "pattern_length", self.length


class WithCoin(Choosing):
    p: Chance = Field(FAIR, title="chance of heads", description="the chance of heads, as 1/3 or 0.6")

    def words(self) -> float:
        """Estimate the machine words in a pattern's chance. Exact arithmetic slows with them."""
        return 1 + self.length * self.p.denominator.bit_length() / 64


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
        """Evaluate the second player's chance. It is continuous, so p may be an end of the interval."""
        return value_at(self.numerator, p) / value_at(self.denominator, p)


def value_at(polynomial: list[int], p: Fraction) -> Fraction:
    return sum((term * p**power for power, term in enumerate(reversed(polynomial))), Fraction(0))


class Regimes(Answer):
    breakpoints: list[Breakpoint] = Field(
        title="breakpoints",
        description="1/2, and then each chance of heads at which the value's formula, "
        "the best choices or the leader changes",
    )
    intervals: list[Interval] = Field(
        title="intervals between breakpoints",
        description="the value's formula, the best choices and the leader, from each breakpoint to the next",
    )
    first_leads_above: Exact = Field(
        title="chance of heads above which the first player leads",
        description="the chance of heads above which the first player leads, "
        "rounded up to six decimals or more",
    )


#: The chance of choosing each pattern that is used, in alphabetical order.
Mix = dict[str, Exact]


class Mixed(WithCoin):
    """Optimal play in Penney's game when both players choose at once. Equal choices are half a win."""

    def cost(self) -> Cost:
        size = self.words()
        return Cost(solve=3e-3 + 2e-6 * 10.0**self.length * size**1.5, verify=1.5e-4 * 4.0**self.length)


class Strategies(Answer):
    strategy: Mix = Field(
        title="patterns in the strategy",
        description="the chance of choosing each pattern in one optimal strategy, the mean of the corners",
    )
    usable: list[str] = Field(
        title="usable patterns", description="the patterns that some optimal strategy uses"
    )
    usable_count: int = Field(
        title="number of usable patterns", description="how many patterns some optimal strategy uses"
    )
    corners: list[Mix] = Field(
        title="corner strategies",
        description="the extreme optimal strategies, whose mixtures are all the optimal strategies",
    )


def in_order(corners: list[Mix]) -> list[Mix]:
    return sorted(corners, key=lambda corner: list(corner.items()))


Shares = Annotated[list[Exact], PerPlayer()]


class Three(WithCoin):
    """Best play in Penney's game for three who choose in turn, each for the greatest chance of winning."""

    length: Annotated[Whole, within(2), Positional("LENGTH")] = Field(
        title="length of the patterns", description="symbols in each pattern"
    )
    ties: Annotated[Ties, ANY_CASE] = Field(
        "even",
        title="rule for ties",
        description="among equally good patterns, pick evenly at random or the first in the alphabet",
    )

    def cost(self) -> Cost:
        orders = 8.0**self.length * self.words()
        return Cost(solve=1.5e-5 * orders, verify=7e-5 * orders, memory=400 * orders)


class Play(Model):
    patterns: list[str]  # in the order chosen
    win: list[Exact]


class LikelyPlay(Play):
    chance: Exact  # that these patterns are chosen


class Outcome(Answer):
    win: Shares = Field(
        title="chance that {} wins",
        description="each player's chance of winning, with best play under the rule for ties",
    )
    plays: list[LikelyPlay] = Field(
        title="lines of play",
        description="the three patterns that best play can lead to under the rule for ties, "
        "with their chances",
    )
    lowest: Shares = Field(
        title="least chance of {}",
        description="each player's least chance of winning under any rule for ties that uses no chance",
    )
    highest: Shares = Field(
        title="greatest chance of {}",
        description="each player's greatest chance of winning under any rule for ties that uses no chance",
    )
    possible: list[Play] = Field(
        title="possible lines of play",
        description="the choices that best play leads to under some rule for ties that uses no chance",
    )
