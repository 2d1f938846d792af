"""Takes from a to b, by the paper's theorems. Grundy values rise in each lap of a + b piles."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial, reduce
from operator import xor

from smallgames.games.keepers.questions import Position
from smallgames.games.keepers.rules import Remainder
from smallgames.games.keepers.verify.values import nim_rule_loses


def is_lost(pile: int, a: int, b: int, misere: bool, remainder: Remainder) -> bool:
    r = pile % (a + b)
    if remainder == "stop":
        return a <= r < 2 * a if misere else r < a
    return 1 <= r <= a if misere else r == 0 or r > b


def lap_and_value(point: Position, pile: int) -> tuple[int, int]:
    """Return a pile's lap and Grundy value. The pair never falls as piles grow, so it can be bisected."""
    a, b = point.takes.least, point.takes.most
    as_under_stop = pile + a - 1 if point.remainder == "take" else pile
    lap, residue = divmod(as_under_stop, a + b)
    return lap, residue // a


def winning_moves(point: Position) -> Iterator[tuple[int, int]]:
    key = partial(lap_and_value, point)
    values = [value for _, value in map(key, point.piles)]
    for index, pile in enumerate(point.piles):
        left = _what_a_move_leaves(point, pile)
        if not left:
            continue
        others = values[:index] + values[index + 1 :]
        balance = reduce(xor, others, 0)
        (target,) = (v for v in (balance, balance ^ 1) if nim_rule_loses([*others, v], point.misere))

        first_lap, _ = key(left[0])
        last_lap, _ = key(left[-1])
        for lap in range(first_lap, last_lap + 1):
            low = bisect_left(left, (lap, target), key=key)
            high = bisect_right(left, (lap, target), key=key)
            yield from ((index, pile - rest) for rest in left[low:high])


def _what_a_move_leaves(point: Position, pile: int) -> range:
    a, b = point.takes.least, point.takes.most
    if point.remainder == "take" and 0 < pile < a:
        return range(1)
    return range(max(0, pile - b), pile - a + 1)
