"""The exact test and interval for the total of many waits for one pattern.

Waits are skewed, so a normal or Student's tail is too thin just where Holm's method looks. But their law is
known. A pattern of length k waits k flips and some *excess*, whose generating function is

    G(z) = 1 / (1 - (z - 1) R(z)),    R(z) = the sum over j from 1 to k of (w_j - 1) z^(k - j),

where w_j is one over the chance of the first j symbols if they are also the last j, and otherwise 0. The
total of n excesses has the generating function G^n, and Cauchy's integral gives its tails. Below, z = e^s.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, exp, pi, sqrt
from typing import Any

import numpy as np
import scipy  # its parts load on first use, and most steps of a run need none
from numpy.polynomial.polynomial import polyder, polyval

from smallgames.methods.statistics import Estimate, rounded

#: At this s, z is as good as 0.
LOWEST = -80.0
#: The radii to choose from, as shares of the room for s: they crowd towards both ends.
SHARES = scipy.special.expit(np.linspace(-50, 12, 1500))
#: The trapezoid rule errs by less than e to the minus this, as a share of Chernoff's bound on the tail.
ACCURACY = 36
#: Points of the circle are taken a batch at a time, until they stop mattering.
BATCH, MOST_POINTS = 512, 2**16


class Law:
    """The law of one excess, from the weight w_j of each overlap j.

    *Tilting* it by t multiplies the chance of an excess x by e^(tx), and moves the mean up or down.
    """

    def __init__(self, weights: Mapping[int, Fraction]) -> None:
        self.length = max(weights)
        self.r = np.array([float(weights.get(size, 0) - 1) for size in range(self.length, 0, -1)])
        self.r_slope = polyder(self.r)
        self.variance = float(self.r.sum() + self.r.sum() ** 2 + 2 * self.r_slope.sum())
        # Creep up on the nearest pole of z^k G(z). Half a step of Newton's goes at most half the way.
        self.highest = 0.0
        while self.log_g(self.highest) < 20 and self.highest * self.length < 200:
            self.highest += 0.5 / (self.length + self.mean(self.highest))

    def log_g(self, s: Any) -> Any:
        """Evaluate log G(e^s), for a number or an array, real or complex."""
        return -scipy.special.log1p(-scipy.special.expm1(s) * polyval(np.exp(s), self.r))

    def mean(self, tilt: float) -> float:
        z = exp(tilt)
        slope = polyval(z, self.r) + scipy.special.expm1(tilt) * polyval(z, self.r_slope)
        return float(z * slope * exp(self.log_g(tilt)))

    def split(self, excess: int, games: int, tilt: float = 0) -> tuple[float, float]:
        """Return the chances that the games' total excess is less than this, and that it is not."""
        if excess <= 0:
            return 0, 1
        if excess > games * self.mean(tilt):
            above = self._tail(excess, games, tilt, side=1)
            return 1 - above, above
        below = self._tail(excess - 1, games, tilt, side=-1)
        return below, 1 - below

    def _tail(self, excess: int, games: int, tilt: float, side: int) -> float:
        """Integrate the chance of this total or one beyond it: above for the side 1, below for -1."""
        unit = self.log_g(tilt)
        if excess == 0:
            return exp(games * (self.log_g(LOWEST) - unit))

        def log_bound(s: Any) -> Any:
            return games * (self.log_g(tilt + s) - unit) - excess * s

        def one_tail(s: Any) -> Any:
            return -1 / scipy.special.expm1(-side * s)

        # Any circle gives the same integral. On the one where its peak is lowest, the terms hardly cancel.
        radii = SHARES * ((self.highest if side > 0 else 2 * LOWEST) - tilt)
        bounds = log_bound(radii)
        best = 1 + int(np.argmin((bounds + np.log(one_tail(radii)))[1:-1]))
        if exp(bounds[best]) == 0:
            return 0

        # With N points the rule also counts totals N further out and N further in. Other radii bound those.
        rises, distances = bounds - bounds[best] + ACCURACY, abs(radii - radii[best])
        sides = (slice(best), slice(best + 1, None))
        half = ceil(max((rises[others] / distances[others]).min() for others in sides) / 2)
        points = 2 * half + 1

        integral = one_tail(radii[best])
        for start in range(1, min(half, MOST_POINTS) + 1, BATCH):
            s = radii[best] + 2j * pi / points * np.arange(start, min(start + BATCH, half + 1))
            terms = np.exp(log_bound(s) - bounds[best]) * one_tail(s)
            integral += 2 * terms.real.sum()  # each stands for its conjugate too
            if abs(terms[-BATCH // 2 :]).max() < 1e-14 * integral:
                break
        return float(np.clip(exp(bounds[best]) * integral / points, 0, 1))


def mean(
    total: int, games: int, exact: Fraction, weights: Mapping[int, Fraction], confidence: float
) -> Estimate:
    """Test a total exactly. Its interval holds the means of the tilted laws that the test would not reject.

    Tilting a coin gives every other coin, so this is Clopper and Pearson's interval, made for waits.
    """
    law = Law(weights)
    excess, tail = total - games * law.length, (1 - confidence) / 2
    if excess < 0:
        raise ValueError("its waits are shorter than the pattern")

    def at_least(tilt: float) -> float:
        return law.split(excess, games, tilt)[1]

    def at_most(tilt: float) -> float:
        return law.split(excess + 1, games, tilt)[0]

    spread = sqrt(games * law.variance)
    ends = (lambda tilt: at_least(tilt) - tail, lambda tilt: tail - at_most(tilt))
    low, high = (rounded(law.length + law.mean(_tilt_where(end, law, spread))) for end in ends)
    # The law to test is the one with the mean that is claimed, so that a false claim is rejected too.
    claimed = 0.0
    if exact != sum(weights.values()):
        claimed = _tilt_where(lambda tilt: law.mean(tilt) - float(exact - law.length), law, spread)
    p_value = min(1, 2 * at_least(claimed), 2 * at_most(claimed))
    covered = low <= rounded(float(exact)) <= high
    return Estimate(rounded(total / games), low, high, rounded(p_value), rounded(spread / games), covered)


def _tilt_where(rising: Callable[[float], float], law: Law, spread: float) -> float:
    """Find the root of a rising function, or the end of the tilts if it has none."""
    step = 1 / max(spread, 1)  # moves the total by about one standard deviation
    near, far = 0.0, -step if rising(0) > 0 else step
    while True:
        far = min(max(far, LOWEST), law.highest)
        if (rising(far) > 0) == (far > 0):
            return float(scipy.optimize.brentq(rising, near, far, xtol=1e-13 * step, maxiter=200))
        if far in (LOWEST, law.highest):
            return far
        near, far = far, 2 * far


def same_mean(totals: Sequence[int], games: Sequence[int], weights: Mapping[int, Fraction]) -> float:
    """Compute the p-value of two samples of these waits lying so far apart.

    Each total's exact tail is turned into a normal score, so their weighted difference is normal too.
    """
    law = Law(weights)

    def score(sample: int, more: int) -> float:
        below, above = law.split(totals[sample] + more - games[sample] * law.length, games[sample])
        normal = scipy.special.ndtri(below) if below < above else -scipy.special.ndtri(above)
        return float(np.clip(normal, -40, 40)) * sqrt(1 - games[sample] / sum(games))

    # A whole total spans the scores from its own to the next one's. Take the ends that lie closest.
    gap = max(0, score(0, more=0) - score(1, more=1), score(1, more=0) - score(0, more=1))
    return float(2 * scipy.special.ndtr(-gap))
