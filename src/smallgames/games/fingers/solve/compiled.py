"""Solve a large game by compiled retrograde analysis, and count the positions that play can reach.

A pair of hands is known by its index in `Rules.pairs()`, and a position by the mover's pair and the
opponent's. Predecessors are computed and not stored, so a position takes a byte and two bits.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from smallgames.games.fingers.rules import Outcome, Position, Rules, Survey, Value
from smallgames.methods.jit import inline, kernel
from smallgames.methods.progress import track

Array = NDArray[Any]
#: In a kernel, an unsigned index spares the test for a negative one.
U: Any = np.uint64
#: Numba makes a float of an unsigned number and a signed one, so the first is converted.
signed: Any = np.int64

#: The marks that `reachable` puts on a position.
REACHED, EXPANDED = 1, 2
#: A move writes in the row of the opponent's pair. Taking this many at a time keeps those rows in the cache.
BAND = 256


class Lists(NamedTuple):
    """One list for each pair, end to end: that of pair p is `items[starts[p] : starts[p + 1]]`."""

    starts: Array
    items: Array


@inline
def pair(one: int, other: int) -> int:
    high = max(one, other)
    return ((high * (high + 1)) >> 1) + min(one, other)


def indices(positions: Sequence[Position]) -> tuple[Array, Array]:
    """Give the indices of the movers' pairs, and those of the opponents'."""
    a, b, c, d = np.array(positions).T
    return a * (a + 1) // 2 + b, c * (c + 1) // 2 + d


def own_moves(rules: Rules) -> Lists:
    """List, for each pair, the distinct pairs that a player can make of it."""
    index_of = {hands: index for index, hands in enumerate(rules.pairs())}
    lists = [sorted({index_of[after] for _, after in rules.own_moves(hands)}) for hands in index_of]
    starts = np.fromiter(accumulate(map(len, lists), initial=0), np.int64)
    return Lists(starts, np.fromiter(chain.from_iterable(lists), np.int64))


def sums(rules: Rules) -> Array:
    """Tabulate what `count` more fingers make of `hand`, at [count, hand]."""
    counts = range(rules.fingers)
    return np.array([[rules.added(hand, count) for hand in counts] for count in counts])


def survey(rules: Rules, watched: Sequence[Position]) -> Survey:
    """Solve the game, and report the watched positions.

    The positions that one step decides share their distance and value, so neither is stored for the others.
    """
    outcomes: dict[Position, Outcome] = dict.fromkeys(watched, ("draw", None))
    totals = {"win": 0, "loss": 0}
    waiting, at = np.ones(len(watched), bool), indices(watched)
    for ply, (value, found, untried) in enumerate(track(_steps(rules), "plies")):
        totals[value] += found
        decided = waiting & (untried[at] == 0)
        outcomes |= {watched[index]: (value, ply) for index in np.flatnonzero(decided).tolist()}
        waiting &= ~decided
    return Survey(outcomes, totals["win"], totals["loss"], rules.position_count() - sum(totals.values()))


def _steps(rules: Rules) -> Iterator[tuple[Value, int, Array]]:
    """Work back a ply at a time. Yield its value, how many positions it decides, and all untried moves."""
    hands, own = np.array(rules.pairs()), own_moves(rules)
    untried, sources = _move_counts(hands, own), _reversed(own)
    # The positions that the last step decided, and those that this one does, as bits. Mover m against t is
    # bit m % 64 of [t // 8, m // 64, t % 8]. A step reads along m and writes along t, and in these tiles both
    # use whole cache lines.
    latest, fresh = np.zeros((2, len(hands) // 8 + 1, len(hands) // 64 + 1, 8), U)
    latest[:, 0] = 1  # the mover has two fists
    # The moves into one row come from one row of attackers, and from a row for each source.
    scratch = np.empty(len(hands) * (np.diff(sources.starts).max() + 2), np.int64)
    found, lost, rollover = len(hands) - 1, not rules.misere, rules.overflow == "rollover"
    while found:
        yield "loss" if lost else "win", found, untried
        found = _step_back(untried, latest, fresh, hands, *sources, rollover, lost, scratch)
        latest, fresh, lost = fresh, latest, not lost


def _move_counts(hands: Array, own: Lists) -> Array:
    """Count each position's moves, with equal hands counted once. There are none where the game is over."""
    high, low = hands.T
    byte = np.min_scalar_type(np.diff(own.starts).max() + 4)
    distinct_hands = (high > 0).astype(byte) + ((low > 0) & (low < high))
    counts: Array = np.multiply.outer(distinct_hands, distinct_hands)  # the attacks
    counts[:, 1:] += np.diff(own.starts).astype(byte)[:, None]
    return counts


def _reversed(own: Lists) -> Lists:
    """List, for each pair, the pairs from which a player can make it."""
    pairs = len(own.starts) - 1
    order = np.argsort(own.items, kind="stable")
    before = np.repeat(np.arange(pairs), np.diff(own.starts))
    return Lists(np.searchsorted(own.items[order], np.arange(pairs + 1)), before[order])


@kernel
def _step_back(
    untried: Array,
    latest: Array,
    fresh: Array,
    hands: Array,
    starts: Array,
    sources: Array,
    rollover: bool,
    lost: bool,
    scratch: Array,
) -> int:
    """Undo every move into `latest`, emptying it. Put the positions that this decides into `fresh`."""
    fingers, total = hands[-1, 0] + 1, 0
    # One move to a loss decides a position; a move to a win only uses up one of its moves.
    spent = 1 << 30 if lost else 1

    # As a function of its own, this would pay for counting references to its arrays.
    def undo(mover: int, opponent: int, found: int) -> int:
        # It has no branch, since the processor cannot guess whether this decides the position.
        left = signed(untried[U(mover), U(opponent)])
        untried[U(mover), U(opponent)] = max(left - spent, 0)
        scratch[U(found)] = (mover << 32) | opponent
        decides = U(left - 1) < U(spent)  # 0 < left <= spent, in one comparison
        return found + int(decides)

    # In a position of `latest` I am to move, so they moved last.
    for theirs in range(1, len(hands)):
        found = 0
        first, last = starts[theirs], starts[theirs + 1]
        high, low = hands[theirs, 0], hands[theirs, 1]
        for word in range(latest.shape[1]):
            bits = latest[U(theirs >> 3), U(word), U(theirs & 7)]
            if not bits:
                continue
            latest[U(theirs >> 3), U(word), U(theirs & 7)] = 0
            while bits:
                mine = 64 * word + signed(trailing_zeros(bits))
                bits &= bits - U(1)  # without its lowest bit
                # They changed their own hands,
                for source in range(first, last):
                    found = undo(sources[U(source)], mine, found)
                # or they pointed at one of mine.
                my_high, my_low = hands[U(mine), 0], hands[U(mine), 1]
                for count in (high, low if low < high else 0):
                    if not count:
                        continue
                    wrap = fingers - count  # the least hand that this count fills
                    if my_high > count or (rollover and my_high != count):
                        before = my_high - count if my_high > count else my_high + wrap
                        found = undo(theirs, pair(before, my_low), found)
                    if my_low == 0 and not rollover:
                        for before in range(wrap, fingers):  # any of these would have closed
                            if untried[U(theirs), U(pair(before, my_high))]:
                                found = undo(theirs, pair(before, my_high), found)
                    elif my_low < my_high and (my_low > count or (rollover and my_low != count)):
                        before = my_low - count if my_low > count else my_low + wrap
                        found = undo(theirs, pair(my_high, before), found)
        for decided in scratch[:found]:
            mover, opponent = decided >> 32, decided & 0xFFFFFFFF
            opponent_group, opponent_slot = U(opponent >> 3), U(opponent & 7)
            mover_word, mover_bit = U(mover >> 6), U(mover & 63)
            fresh[opponent_group, mover_word, opponent_slot] |= U(1) << mover_bit
        total += found
    return total


def reachable(rules: Rules, start: Position) -> int:
    """Count the positions that play can reach, by marking successors until none is new."""
    hands, own, added = np.array(rules.pairs()), own_moves(rules), sums(rules)
    marks = np.zeros((len(hands), len(hands)), np.uint8)
    marks[indices([start])] = REACHED
    busy = True
    while busy:
        bands = track(range(1, len(hands), BAND), "reaching")
        busy = sum(_expand(marks, first, first + BAND, hands, *own, added) for first in bands) > 0
    return int(np.count_nonzero(marks))


@kernel
def _expand(
    marks: Array, first: int, stop: int, hands: Array, starts: Array, items: Array, added: Array
) -> bool:
    """Make every move of the reached positions whose opponent's pair is in this band. Were there any?"""
    busy = False
    for mine in range(1, len(hands)):
        for theirs in range(first, min(stop, len(hands))):
            if marks[U(mine), U(theirs)] != REACHED:
                continue
            marks[mine, theirs], busy = REACHED | EXPANDED, True
            for move in range(starts[mine], starts[mine + 1]):
                marks[U(theirs), U(items[move])] |= REACHED
            for pointing in range(2):
                for target in range(2):
                    count, hand = hands[mine, pointing], hands[theirs, target]
                    if count and hand:
                        attacked = pair(added[count, hand], hands[theirs, 1 - target])
                        marks[U(attacked), U(mine)] |= REACHED
    return busy
