"""Bouton's strategy for Nim on the piles' Grundy values, and those values for a range of takes.

With takes from a to b, Grundy values rise by one every a piles, and start again after a + b.
"""

from collections.abc import Iterator
from functools import reduce
from operator import xor

from smallgames.games.keepers.questions import Position


def targets(values: list[int], misere: bool) -> Iterator[int]:
    """For each pile, find the one Grundy value that a move in it must leave in order to win."""
    nim_sum = reduce(xor, values, 0)
    large = sum(value > 1 for value in values)
    for value in values:
        balance = nim_sum ^ value
        others_are_small = large == (1 if value > 1 else 0)
        # Once no other value exceeds 1, misère play leaves an odd number of ones, not an even one.
        yield balance ^ 1 if misere and others_are_small else balance


def _residues(point: Position, piles: tuple[int, ...] | range) -> list[int]:
    """Reduce each pile by the period. Under `take`, n coins play as n + a − 1 do under `stop`."""
    a, b = point.takes.least, point.takes.most
    shift = a - 1 if point.remainder == "take" else 0
    return [(pile + shift) % (a + b) for pile in piles]


def grundy_values_in_range(point: Position, piles: tuple[int, ...] | range) -> list[int]:
    a = point.takes.least
    return [residue // a for residue in _residues(point, piles)]


def winning_moves_in_range(point: Position) -> Iterator[tuple[int, int]]:
    a, b = point.takes.least, point.takes.most
    residues = _residues(point, point.piles)
    for index, target in enumerate(targets(grundy_values_in_range(point, point.piles), point.misere)):
        pile = point.piles[index]
        if point.remainder == "take" and 0 < pile < a and target == 0:
            yield index, pile
        # The residues from `low` to `high` have the target's value, in this period or the one before it.
        low = target * a
        high = min(low + a, a + b) - 1
        for residue in (residues[index], residues[index] + a + b):
            fewest, most = max(a, residue - high), min(b, pile, residue - low)
            yield from ((index, take) for take in range(fewest, most + 1))
