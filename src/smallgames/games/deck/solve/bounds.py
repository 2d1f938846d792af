"""Bound a duel's edge in floating point, for every evenly coloured deck up to a given size.

The pass flips a fair coin, and keeps the chance of each state, lead and number of reds. Given that 2n flips
hold n reds, they are a shuffled deck, so one pass serves every n. The bounds are sure, for two reasons.

- Only positive numbers are added, halving is exact, and each addition errs by at most 2^-53 of its result.
  So a chance that has been through m roundings errs by little more than m · 2^-53 of itself. Underflow
  loses at most 2^-1074 a step, which the margin in `ROUNDING` dwarfs.
- An order whose lead leaves the window is dropped. The lower bound counts it as lost, and the upper as won.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from smallgames.methods.jit import kernel

Floats = NDArray[np.float64]
#: What one rounding can add to a bound's error, twice over: a win counts double in the edge.
ROUNDING = 2.0**-51


def edge_bounds(
    steps: Sequence[tuple[int, int, int, int]], size: int, window: int
) -> list[tuple[float, float]]:
    """Give a lower and an upper bound on the second player's edge, for each size from 0 up.

    A step is a state, 1 for a red card or 0 for a black, the next state, and the first player's gain.
    """
    states, leads = len(steps) // 2, 2 * window + 1
    behind, level, ahead = _flip(np.array(steps), states, size, window) / _even_splits(size)
    roundings = 2 * size * len(steps) + states * leads + 8  # for the cards, the totals and the lines here
    error = roundings * ROUNDING
    low, high = 2 * behind + level - 1 - error, 1 - 2 * ahead - level + error
    return list(zip(low.tolist(), high.tolist(), strict=True))


@cache
def _even_splits(size: int) -> list[float]:
    """List the chance that 2n flips hold n reds, for each n up to `size`."""
    return [comb(2 * n, n) / 4**n for n in range(size + 1)]


@kernel
def _flip(steps: NDArray[np.int64], states: int, size: int, window: int) -> Floats:
    """Find the chances of n reds in 2n flips with the first player behind, level and ahead, for each n."""
    # Indexed by state, lead and reds. A lead that leaves the window lands in a rim that is never read.
    level = window + 1
    now = np.zeros((states, 2 * level + 1, size + 2))
    after = np.zeros_like(now)
    now[0, level, 0] = 1
    totals = np.zeros((3, size + 1))
    for turned in range(2 * size + 1):
        # Unsigned indices spare the test for a negative one, so the inner loops are vectorised.
        fewest, stop = np.uint64(max(0, turned - size)), np.uint64(min(turned, size) + 1)
        for step in range(len(steps)):
            state, red, target, gain = (
                steps[step, 0],
                np.uint64(steps[step, 1]),
                steps[step, 2],
                steps[step, 3],
            )
            for lead in range(1, 2 * level):
                for reds in range(fewest, stop):
                    after[target, lead + gain, reds + red] += 0.5 * now[state, lead, reds]
        for state in range(states):
            for lead in range(1, 2 * level):
                if turned % 2 == 0:
                    totals[1 + np.sign(lead - level), turned // 2] += now[state, lead, turned // 2]
                for reds in range(fewest, stop):
                    now[state, lead, reds] = 0
        now, after = after, now
    return totals
