"""Bound a duel's edge from above in floating point, working back from the last card.

What a deal is worth to the second player is the mean of its worth after the next card, red or black in
proportion to the cards left. With n of each colour left and no lead, that is the edge of the deck of size n.
A lead outside the window is taken to be worth 1, which can only raise the bound. Every worth lies between
−1 and 1, and a mean does not enlarge earlier errors, so each card's roundings add less than `ROUNDING`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from smallgames.methods.jit import kernel

Floats = NDArray[np.float64]
#: A quotient, a product and a sum each err by at most 2^-53. This is over twice their total.
ROUNDING = 2.0**-50


def upper_bounds(moves: Sequence[Sequence[tuple[int, int]]], size: int, window: int) -> list[float]:
    """Bound the second player's edge for each size from 0 up.

    `moves[state]` has the next state and the second player's gain, for a red card and then for a black.
    """
    error = (2 * size + 1) * ROUNDING
    return [float(edge) + error for edge in _work_back(np.array(moves), size, window)]


@kernel
def _work_back(moves: NDArray[np.int64], size: int, window: int) -> Floats:
    # Indexed by state, lead, and one more than the reds left. The two outermost leads keep their worth of 1.
    level = window + 1
    later = np.ones((len(moves), 2 * level + 1, size + 2))
    now = np.ones_like(later)
    for lead in range(1, 2 * level):
        for state in range(len(moves)):
            later[state, lead, 1] = np.sign(lead - level)
    edges, red_share, black_share = np.zeros(size + 1), np.zeros(size + 1), np.zeros(size + 1)
    one = np.uint64(1)  # unsigned indices spare the test for a negative one
    for left in range(1, 2 * size + 1):
        fewest, stop = np.uint64(max(0, left - size)), np.uint64(min(left, size) + 1)
        for reds in range(fewest, stop):
            red_share[reds], black_share[reds] = reds / left, (left - np.int64(reds)) / left
        for state in range(len(moves)):
            after_red, red_gain = moves[state, 0, 0], moves[state, 0, 1]
            after_black, black_gain = moves[state, 1, 0], moves[state, 1, 1]
            for lead in range(1, 2 * level):
                for reds in range(fewest, stop):
                    if_red = later[after_red, lead + red_gain, reds]
                    if_black = later[after_black, lead + black_gain, reds + one]
                    now[state, lead, reds + one] = red_share[reds] * if_red + black_share[reds] * if_black
        if left % 2 == 0:
            edges[left // 2] = now[0, level, left // 2 + 1]
        now, later = later, now
    return edges
