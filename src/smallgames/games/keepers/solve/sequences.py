"""The values of all single piles, and where they start to repeat.

A run of values is text, one character a pile. That takes a byte a pile, and `str.find` searches it in
linear time.

A *window* is as many values in a row as the greatest take. It decides every later value. So two piles at
which equal windows start are a whole number of periods apart, and neither lies before the preperiod.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from smallgames.games.keepers.rules import Remainder, Takes, Valuation
from smallgames.methods.budget import PlainBudget
from smallgames.methods.progress import track

LOST, WON = "\0", "\1"
PLAIN = PlainBudget(0.25)


def extended(known: str, length: int, takes: Takes, remainder: Remainder, valuation: Valuation) -> str:
    """Extend a run of values to this length. It must start at the empty pile, or hold a whole window."""
    if len(known) < min(length, takes.least):
        known = _below_least_take(min(length, takes.least), remainder, valuation)
    count = length - len(known)
    if count <= 0:
        return known
    usable = tuple(takes.up_to(length))
    following = following_plainly
    if not PLAIN.covers(1e-7 * count * (len(usable) + 2)):
        from smallgames.games.keepers.solve.values_kernel import following
    return known + following(known[-takes.most :], count, usable, valuation == "grundy")


def _below_least_take(count: int, remainder: Remainder, valuation: Valuation) -> str:
    """Give the values of the piles below the least take. Only here does misère play differ."""
    no_move, last_move = (WON, LOST) if valuation == "misere" else (LOST, WON)
    return no_move + (last_move if remainder == "take" else no_move) * (count - 1)


def following_plainly(known: str, count: int, takes: tuple[int, ...], grundy: bool) -> str:
    """Work out the next `count` Grundy values, or else the next wins and losses."""
    # A value v is held as the bit 2^v, and a pile below the empty one as no bit at all.
    bits = [0] * (takes[-1] - len(known)) + [1 << ord(value) for value in known]
    # Won or lost is the same rule with one value that counts: whether some move leaves a 0.
    counted = -1 if grundy else 1
    for _ in range(count):
        reached = 0
        for take in takes:
            reached |= bits[-take]
        reached &= counted
        least_not_reached = ~reached & (reached + 1)
        bits.append(least_not_reached)
    return "".join([chr(bit.bit_length() - 1) for bit in bits[-count:]])


SHORTEST_BLOCK = 2**16
#: So many of the latest blocks are kept. Of the others only the first window is, and the rest is made again.
KEPT_BLOCKS = 4


class Cycle(NamedTuple):
    preperiod: int
    period: int


class Sequence:
    """The values of the piles 0, 1, 2, …, worked out as far as they are asked for."""

    def __init__(self, takes: Takes, remainder: Remainder, valuation: Valuation) -> None:
        self.takes, self.remainder, self.valuation = takes, remainder, valuation
        self.width = takes.most
        # Block i starts at the pile i * step, and ends with the first window of the next block.
        self._step = max(SHORTEST_BLOCK, 4 * self.width)
        self._windows = [""]  # the first of each block, but block 0 is made from nothing
        self._kept: dict[int, str] = {}
        self._cycles: dict[int, Cycle | None] = {}

    def values(self, first: int, count: int) -> str:
        """Return the values of `count` piles from `first` on, at most one more than a window."""
        index, offset = divmod(first, self._step)
        return self._block(index, offset + count)[offset : offset + count]

    def window(self, first: int) -> str:
        return self.values(first, self.width)

    def stretches(self, first: int, stop: int) -> Iterator[tuple[int, str]]:
        """Yield each stretch of values from `first` to before `stop`, with its start. They overlap."""
        indices: Iterable[int] = range(first // self._step, (stop - 1) // self._step + 1)
        if stop - first > 100 * self._step:
            indices = track(indices, "blocks of piles")
        for index in indices:
            origin = index * self._step
            start, length = max(first, origin), min(stop - origin, self._step + self.width)
            yield start, self._block(index, length)[start - origin : length]

    def up_to(self, pile: int) -> str:
        return "".join(stretch[: self._step] for _, stretch in self.stretches(0, pile + 1))

    def _block(self, index: int, length: int) -> str:
        """Return at least this many values of a block, working them out if need be."""
        if len(self._kept.get(index, "")) >= length:
            return self._kept[index]
        whole = self._step + self.width
        while len(self._windows) <= index:
            self._block(len(self._windows) - 1, whole)
        block = self._kept.pop(index, self._windows[index])
        block = self._kept[index] = extended(block, length, self.takes, self.remainder, self.valuation)
        if len(self._kept) > KEPT_BLOCKS:
            del self._kept[next(iter(self._kept))]  # the oldest
        if len(block) == whole and index == len(self._windows) - 1:
            self._windows.append(block[self._step :])
        return block

    def cycle(self, limit: int) -> Cycle | None:
        """Find the least preperiod and period, if a window shows twice within `limit` moves."""
        if limit not in self._cycles:
            self._cycles[limit] = self._brent(last_start=limit // len(self.takes) - self.width)
        return self._cycles[limit]

    def _brent(self, last_start: int) -> Cycle | None:
        """Follow Brent's method: mark a window, seek it as far again, and double the mark if need be."""
        if last_start < 1:
            return None
        marks = [last_start]
        while marks[-1] >= 8 * self.width:
            marks.append(marks[-1] // 2)
        for mark in reversed(marks):
            marked = self.window(mark)
            for start, stretch in self.stretches(mark + 1, 2 * mark + self.width):
                if (offset := stretch.find(marked)) >= 0:
                    period = start + offset - mark
                    preperiod = _first_repeated(self.window, period, mark)
                    return Cycle(preperiod, period) if preperiod + period <= last_start else None
        return None


#: A game at the terminal, or a sweep over piles, asks about the same few sequences again and again.
sequence = lru_cache(maxsize=6)(Sequence)


def _first_repeated(window: Callable[[int], str], period: int, repeated: int) -> int:
    """Find the first pile whose window shows again a period later, given one pile whose window does."""

    def shows_again(pile: int) -> bool:
        return window(pile) == window(pile + period)

    # Most preperiods are short, and nearby piles share a block, so the bound grows from below.
    bound = 0
    while bound < repeated and not shows_again(bound):
        bound = min(repeated, 16 * (bound + 1))
    return bisect_left(range(bound), True, key=shows_again)


def outcome_cycle(grundy: Sequence, cycle: Cycle) -> Cycle:
    """Find the cycle of wins and losses in normal play. Its period divides that of the Grundy values."""
    outcome_of = LOST + WON * len(grundy.takes)

    def window(first: int) -> str:
        return grundy.window(first).translate(outcome_of)

    start, period = cycle
    marked = window(start)
    for prime in _prime_factors(period):
        if window(start + period // prime) == marked:
            period //= prime
    return Cycle(_first_repeated(window, period, start), period)


def _prime_factors(number: int) -> Iterator[int]:
    """Yield each prime factor as often as it divides."""
    divisor = 2
    while divisor * divisor <= number:
        while number % divisor == 0:
            yield divisor
            number //= divisor
        divisor += 1
    if number > 1:
        yield number


def first_stuck(grundy: Sequence, stop: int) -> int | None:
    """Find the least pile before `stop` with the Grundy value 0 and a move, but no move to a value of 1.

    The misère Nim rule is right for all piles below it, and wrong for it.
    """
    if grundy.remainder == "stop":
        return None  # by Ferguson's pairing
    takes = grundy.takes.up_to(stop)
    for start, stretch in grundy.stretches(0, stop):
        ones, reach_a_one = _piles_of_value(stretch, 1, len(takes)), 0
        for take in takes:
            reach_a_one |= ones << take
        # The empty pile has no move, and a later stretch's first window was judged in the stretch before.
        skipped = grundy.width if start else 1
        stuck = (_piles_of_value(stretch, 0, len(takes)) & ~reach_a_one) >> skipped
        if stuck:
            lowest_bit = stuck & -stuck
            return start + skipped + lowest_bit.bit_length() - 1
    return None


def _piles_of_value(stretch: str, value: int, greatest: int) -> int:
    """Mark the piles that have this value as the bits of a number, with the first pile lowest."""
    digit_of = "0" * value + "1" + "0" * (greatest + 1)
    return int(stretch.translate(digit_of)[::-1], 2)
