"""Intervals and tests for simulated chances, singly and together. Only statistics are floats."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import fsum, log, sqrt
from typing import NamedTuple

import numpy as np
import scipy  # its parts load on first use, and most steps of a run need none

#: A bias counts as detectable when it would be rejected this often.
POWER = 0.9


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float
    p_value: float  # two-sided, against the exact value
    error: float  # the standard error
    covered: bool  # the interval holds the exact value


def rounded(number: float) -> float:
    """Round to nine digits, so that the last bits of a maths library do not reach a table."""
    return float(f"{number:.9g}")


def proportion(wins: int, games: int, exact: Fraction, confidence: float) -> Estimate:
    """Compute Clopper and Pearson's interval, and the exact binomial test that it inverts."""
    tail, losses = (1 - confidence) / 2, games - wins
    low, high = 0.0, 1.0
    # SciPy's inverses are wrong at some counts, so they serve only as guesses.
    if wins:
        guess = scipy.special.betaincinv(wins, losses + 1, tail)
        low = _least_chance(lambda chance: _at_least(wins, games, chance) >= tail, guess)
    if losses:
        guess = scipy.special.betainccinv(wins + 1, losses, tail)
        high = _least_chance(lambda chance: _at_most(wins, games, chance) <= tail, guess)

    # A float near 1 has lost the digits that matter, and its complement has not.
    count, chance = (losses, float(1 - exact)) if exact > 0.999 else (wins, float(exact))
    p_value = min(1, 2 * _at_least(count, games, chance), 2 * _at_most(count, games, chance))
    error = sqrt(exact * (1 - exact) / games)
    estimate, low, high, truth = map(_rounded_chance, (wins / games, low, high, float(exact)))
    return Estimate(estimate, low, high, rounded(p_value), rounded(error), covered=low <= truth <= high)


def _at_least(wins: int, games: int, chance: float) -> float:
    return float(scipy.special.betainc(wins, games - wins + 1, chance)) if wins else 1


def _at_most(wins: int, games: int, chance: float) -> float:
    return float(scipy.special.betaincc(wins + 1, games - wins, chance)) if wins < games else 1


def _least_chance(holds: Callable[[float], bool], guess: float) -> float:
    """Find where a condition starts to hold: at the guess if eleven digits are right, or by bisection."""
    margin = 1e-11 * min(guess, 1 - guess) + 2e-16 * guess
    if holds(min(1, guess + margin)) and not holds(guess - margin):
        return float(guess)
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _rounded_chance(chance: float) -> float:
    """Round a chance, but never up to 1."""
    return rounded(chance) if rounded(chance) < 1 else round(chance, 16)


def holm(p_values: Sequence[float]) -> list[float]:
    """Compute Holm's adjusted p-values, in the order given."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = rounded(highest)
    return adjusted


def detectable(error: float, alpha: float, family: int) -> float:
    """Find the bias that Holm's strictest step rejects with chance `POWER`, by the normal approximation."""
    return rounded(error * (scipy.special.ndtri(POWER) - scipy.special.ndtri(alpha / family / 2)))


def pooled(p_values: Sequence[float]) -> float:
    """Combine independent p-values by Fisher's method, which is valid whenever each of them is.

    It ignores signs, so a bias that helps one estimate and hurts its mirror image adds up all the same.
    """
    if not all(p_values):
        return 0.0
    surprise = -fsum(map(log, p_values))
    return rounded(scipy.special.gammaincc(len(p_values), surprise))


def detectable_in_pool(pool: int, alpha: float, family: int) -> float:
    """Find the bias, in standard errors, that `pooled` rejects with chance `POWER` if all have it.

    Estimates are taken as normal, and the sum of their surprises as a gamma of the same mean and variance.
    """
    threshold = scipy.special.gammainccinv(pool, alpha / family)
    noise = np.linspace(-8, 8, 1601)
    weights = scipy.special.softmax(-(noise**2) / 2)

    def power(bias: float) -> float:
        surprise = -(log(2) + scipy.special.log_ndtr(-abs(noise + bias)))
        mean = weights @ surprise
        variance = weights @ (surprise - mean) ** 2
        return float(scipy.special.gammaincc(pool * mean**2 / variance, threshold * mean / variance))

    hundredths = 1
    while power(hundredths / 100) < POWER:
        hundredths += 1
    return hundredths / 100


def same_proportion(wins: Sequence[int], games: Sequence[int]) -> float:
    """Test whether two samples have one chance, by Fisher's exact test, or Yates's for large counts."""
    losses = [played - won for played, won in zip(games, wins, strict=True)]
    # Given the margins, one count fixes all four. Take that of the rarer result in the smaller sample.
    rarer, smaller = min(wins, losses, key=sum), games.index(min(games))
    count, marked, drawn, total = rarer[smaller], sum(rarer), games[smaller], sum(games)
    expected = Fraction(marked * drawn, total)
    if min(*wins, *losses) < 1000 and expected < 10_000:
        return _no_likelier(count, marked, drawn, total)
    variance = expected * (total - marked) * (total - drawn) / total**2
    gap = max(0.0, abs(count - expected) - 0.5)
    return float(2 * scipy.special.ndtr(-gap / sqrt(variance)))


def _no_likelier(count: int, marked: int, drawn: int, total: int) -> float:
    """Add the hypergeometric chances of the counts no likelier than this one. SciPy's version overflows."""
    most = min(marked, drawn, 3 * marked * drawn // total + 1000)  # beyond it, no chance fits a float
    if count > most:
        return 0.0
    counts = np.arange(most, dtype=float)
    ways_up = (marked - counts) * (drawn - counts)
    ways_down = (counts + 1) * (total - marked - drawn + counts + 1)
    chances = scipy.special.softmax(np.cumsum(np.log([1, *(ways_up / ways_down)])))
    return min(1.0, float(chances[chances <= chances[count] * (1 + 1e-9)].sum()))
