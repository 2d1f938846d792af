"""Leading numbers, for any die.

Conway's AB adds up, for each overlap of A's end with B's start, the inverse of the overlap's chance, and
divides by the number q of symbols. On a fair die an overlap of i symbols therefore counts q^(i−1).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm

from smallgames.games.penney.rules import FAIR, Die, as_die, overlaps


def leading_number(a: str, b: str, die: Die | Fraction = FAIR) -> Fraction:
    die = as_die(die)
    return Fraction(scaled_leading(a, b, die, len(b)), scale(die, len(b)))


def second_wins(first: str, second: str, die: Die | Fraction = FAIR) -> Fraction:
    """Compute the second player's chance by Conway's odds, (AA − AB) : (BB − BA)."""
    die, longest = as_die(die), max(len(first), len(second))
    wins = scaled_leading(first, first, die, longest) - scaled_leading(first, second, die, longest)
    losses = scaled_leading(second, second, die, longest) - scaled_leading(second, first, die, longest)
    return Fraction(wins, wins + losses)


def scale(die: Die, longest: int) -> int:
    """Return a factor that makes all leading numbers up to this length whole, for quick searches."""
    return len(die.symbols) * _unit(die, longest)


def scaled_leading(a: str, b: str, die: Die, longest: int) -> int:
    return sum([scaled_term(b[:size], die, longest) for size in overlaps(a, b)])


@lru_cache(maxsize=4096)
def scaled_term(overlap: str, die: Die, longest: int) -> int:
    """Return what one overlap adds to a scaled leading number."""
    return int(_unit(die, longest) * die.total ** len(overlap) // die.weight_of(overlap))


def all_overlaps(patterns: Sequence[str]) -> Iterator[tuple[str, list[int], list[int]]]:
    """Yield each text that ends some patterns and starts some, with the indices of both kinds."""
    for size in range(1, max(map(len, patterns)) + 1):
        ending, starting = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for index, pattern in enumerate(patterns):
            if len(pattern) >= size:
                ending[pattern[-size:]].append(index)
                starting[pattern[:size]].append(index)
        yield from ((text, ending[text], starting[text]) for text in ending if text in starting)


def _unit(die: Die, longest: int) -> int:
    return int(lcm(*die.weights) ** longest)
