"""Rough time and memory for races and first choices, worked out before any search starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import factorial, lcm, log2, prod

from smallgames.games.penney.rules import Die
from smallgames.study.model import Cost

#: The verifier plays a race on one chain if its patterns have at most this many symbols in all.
ONE_CHAIN_UP_TO = 128


def race(patterns: Sequence[str], die: Die, within: int) -> Cost:
    parts = [_replies(patterns[0], die) if len(patterns) == 1 else _equations(patterns, die)]
    if within:
        parts.append(_flip_by_flip(patterns, die, within))
    return Cost(*map(sum, zip(*parts, strict=True)))


def contenders(first: str, die: Die) -> int:
    """Estimate how many replies a search must try.

    The most promising replies are a start of `first` after some free symbols, each a likeliest one.
    If several symbols are likeliest, the ways to choose them grow exponentially, and many may be best.
    """
    top = max(die.weights)
    ties, length = die.weights.count(top), len(first)
    if ties == 1:
        return length * len(die.symbols)
    # Freeing a symbol multiplies the reply's chance, and a longer start of `first` at its end helps it too.
    gains = accumulate(log2(top) - log2(die.weight_of(symbol)) for symbol in reversed(first))
    promise = [gain - log2(1 - (top / die.total) ** free) for free, gain in enumerate(gains, 1)]
    free = 1 + promise.index(max(promise))
    return int(ties**free) + free * len(die.symbols)


def replies_on_chains(first: str, die: Die) -> bool:
    """Whether the verifier plays each reply on one chain, or from the two patterns' own, which is quicker."""
    return 2 * len(first) <= ONE_CHAIN_UP_TO and contenders(first, die) <= 500


def first_choices(length: int, die: Die) -> Cost:
    faces, peers = len(die.symbols), Counter(die.weights).values()
    shapes, memory = float(faces**length), 0.0
    if len(peers) < faces:  # patterns that differ by swaps of equally likely symbols are worked out once
        shapes = max(shapes / prod(map(factorial, peers)), max(len(peers), 3) ** length)
        memory = 1000 * shapes
    return Cost(
        solve=1.5e-5 * faces * shapes,
        verify=1e-4 * faces * length * shapes + 2e-6 * length * faces**length,
        memory=memory,
    )


def _bits(die: Die) -> float:
    """Estimate the bits that each symbol of a pattern adds to its leading numbers."""
    return log2(die.total) + log2(lcm(*die.weights)) - log2(min(die.weights))


def _replies(first: str, die: Die) -> Cost:
    replies, length = contenders(first, die), len(first)
    digits = 1 + length * _bits(die) / 2000
    a_symbol = 1e-4 if replies_on_chains(first, die) else 4e-5
    return Cost(
        solve=(replies + length) * (3e-5 + 2e-6 * length * digits**2),
        verify=0.01 + replies * a_symbol * length * digits**2,
        memory=replies * len(die.symbols) * (300 + length * (1 + _bits(die) / 4)),
    )


def _equations(patterns: Sequence[str], die: Die) -> Cost:
    players, symbols = len(patterns), sum(map(len, patterns))
    answer_bits = symbols * _bits(die)  # of each chance
    reducing = 5e-12 * players * answer_bits**2  # bringing fractions to lowest terms, and writing them
    return Cost(
        solve=2e-5 * players**2 + 1e-7 * players * symbols + 1e-9 * players**2 * answer_bits + reducing,
        verify=1e-4 * min(symbols, ONE_CHAIN_UP_TO) * 2
        + 3e-5 * players**2
        + 1e-7 * players * symbols
        + reducing,
        memory=600 * players**2 + 6 * players * answer_bits + symbols * (300 + max(map(len, patterns))),
    )


def _flip_by_flip(patterns: Sequence[str], die: Die, flips: int) -> Cost:
    players, symbols, bits = len(patterns), sum(map(len, patterns)), flips * log2(die.total)
    step = 2e-7 + 1e-10 * bits
    reducing = 5e-12 * players * bits**2
    return Cost(
        solve=flips * 2 * symbols * step + reducing,
        verify=flips * symbols * len(die.symbols) * step + reducing,
        memory=(players * max(map(len, patterns)) + symbols) * (40 + bits / 4),
    )
