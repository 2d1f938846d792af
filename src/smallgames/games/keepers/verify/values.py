"""Work out single piles from the definitions. Every value is kept, and a period is read off them.

Each loop over piles runs as it stands, or is compiled once there is much to do.
"""

from array import array
from collections.abc import Callable, MutableSequence, Sequence
from functools import cache, lru_cache, reduce
from operator import xor
from typing import Any, TypeVar

from smallgames.games.keepers.rules import Remainder, Takes, Valuation
from smallgames.methods.budget import PlainBudget


class SinglePiles:
    """The values of single piles, with their least preperiod and period if these show within `limit` moves.

    As many values in a row as the greatest take, a window, decide all that follow. So a period shows as soon
    as the last window worked out has stood somewhere before.
    """

    def __init__(self, takes: Takes, remainder: Remainder, valuation: Valuation, limit: int) -> None:
        self.takes, self.remainder, self.valuation = takes, remainder, valuation
        fits_a_byte = valuation != "grundy" or len(takes) < 256  # no value exceeds the number of takes
        self.values: bytearray | array[int] = bytearray() if fits_a_byte else array("I")
        self.preperiod: int | None = None
        self.period: int | None = None

        allowed = limit // len(takes)
        while self.period is None and takes.most < allowed and len(self.values) < allowed:
            self.up_to(min(allowed, max(8 * takes.most, 2 * len(self.values))) - 1)
            self._seek_period()

    def _seek_period(self) -> None:
        row = self.values if isinstance(self.values, bytearray) else "".join(map(chr, self.values))
        last_start = len(row) - self.takes.most
        first = row.find(row[last_start:])  # type: ignore[arg-type]
        if first < last_start:
            second = row.find(row[last_start:], first + 1)  # type: ignore[arg-type]
            self.period = second - first
            self.preperiod = run(least_preperiod, first, self.values, self.period, first)

    def up_to(self, pile: int) -> Sequence[int]:
        """Work out the values of all piles up to this one, and perhaps of more."""
        known = len(self.values)
        if known <= pile:
            self.values = self.values[:]  # the old array cannot grow while a compiled loop still sees it
            self.values.extend(bytes(pile + 1 - known))
            takes = array("q", self.takes.up_to(pile))
            run(
                work_out,
                (pile + 1 - known) * (len(takes) + 2),
                self.values,
                known,
                takes,
                self.takes.least if self.remainder == "take" else 0,
                self.valuation == "grundy",
                self.valuation == "misere",
                array("q", [-1]) * (len(takes) + 2),
            )
        return self.values

    def at(self, pile: int) -> int:
        if self.preperiod is not None and self.period is not None and pile > self.preperiod:
            pile = self.preperiod + (pile - self.preperiod) % self.period
        return self.up_to(pile)[pile]


#: The rows of a sweep over piles share their game.
single_piles = lru_cache(maxsize=2)(SinglePiles)


def nim_rule_loses(values: list[int], misere: bool) -> bool:
    """Whether Bouton's rule for Nim, applied to these Grundy values, says that the mover loses."""
    nim_sum = reduce(xor, values)
    if misere and max(values) <= 1:
        return nim_sum == 1
    return nim_sum == 0


def nim_rule_fails(grundy: SinglePiles, misere: SinglePiles, largest: int | None = None) -> int | None:
    """Find the least single pile, up to any `largest`, whose misère outcome the Nim rule gets wrong.

    By the paper's theorem its own and its options' Grundy values give it away, so it comes before they
    repeat.
    """
    bounds = [] if largest is None else [largest]
    if grundy.preperiod is not None and grundy.period is not None:
        bounds.append(grundy.preperiod + grundy.period + grundy.takes.most)
    last = min(bounds)
    pile = run(first_misjudged, last, grundy.up_to(last), misere.up_to(last), last + 1)
    return pile if pile <= last else None


Result = TypeVar("Result")
PLAIN = PlainBudget(0.4)


def work_out(
    values: MutableSequence[int],
    first: int,
    takes: Sequence[int],
    taken_whole_below: int,
    grundy: bool,
    misere: bool,
    reached_from: MutableSequence[int],
) -> None:
    """Fill in each value from the pile `first` on, by its definition.

    `reached_from[v]` is room to note the last pile that had a move to a pile of value v.
    """
    for pile in range(first, len(values)):
        has_move = 0 < pile < taken_whole_below
        if has_move:
            reached_from[values[0]] = pile
        for take in takes:
            if take > pile:
                break
            has_move = True
            reached_from[values[pile - take]] = pile

        if grundy:
            least_not_reached = 0
            while reached_from[least_not_reached] == pile:
                least_not_reached += 1
            values[pile] = least_not_reached
        elif has_move:
            leaves_a_lost_pile = reached_from[0] == pile
            values[pile] = 1 if leaves_a_lost_pile else 0
        else:
            values[pile] = 1 if misere else 0


def least_preperiod(values: Sequence[int], period: int, repeating_from: int) -> int:
    """Return one more than the last pile whose value differs from the one a period later."""
    pile = repeating_from
    while pile > 0 and values[pile - 1] == values[pile - 1 + period]:
        pile -= 1
    return pile


def first_misjudged(grundy: Sequence[int], misere_wins: Sequence[int], stop: int) -> int:
    """Find the least pile before `stop` that the misère Nim rule gets wrong, or else `stop`."""
    for pile in range(stop):
        rule_says_lost = grundy[pile] == 1
        is_lost = misere_wins[pile] == 0
        if rule_says_lost != is_lost:
            return pile
    return stop


def run(loop: Callable[..., Result], steps: int, *arguments: object) -> Result:
    """Call a loop that takes about this many steps. Its sequences are arrays of the standard library."""
    if PLAIN.covers(1e-7 * steps):
        return loop(*arguments)
    from numpy import asarray

    # NumPy sees the same memory, and Numba is quicker to accept its arrays.
    result: Result = _compiled(loop)(
        *[each if isinstance(each, int) else asarray(each) for each in arguments]
    )
    return result


@cache
def _compiled(loop: Callable[..., object]) -> Callable[..., Any]:
    from smallgames.methods.jit import kernel

    return kernel(loop)
