"""The words in which the proofs are written, and the patterns on which they are tried.

A first choice is a stem w and a last symbol y. Long patterns are built to overlap themselves, which few do by
chance.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

Chances = Mapping[str, Fraction]


@dataclass(frozen=True)
class Game:
    """The symbols, and one method's way to Conway's leading numbers."""

    chances: Chances
    leading: Callable[[str, str], Fraction]

    @property
    def symbols(self) -> str:
        return "".join(self.chances)

    def chance_of(self, word: str) -> Fraction:
        return prod((p ** word.count(x) for x, p in self.chances.items()), start=Fraction(1))

    def odds(self, first: str, reply: str) -> tuple[Fraction, Fraction]:
        """Return N and D, where the reply has odds N : D."""
        return (
            self.leading(first, first) - self.leading(first, reply),
            self.leading(reply, reply) - self.leading(reply, first),
        )

    def wins(self, first: str, reply: str) -> Fraction:
        """Return the chance that the reply wins."""
        n, d = self.odds(first, reply)
        return n / (n + d)

    def shortfall(self, first: str, x: str) -> Fraction:
        """Compute e_x, which is positive if the shifted reply xw has odds below q : (q − 1)."""
        q = len(self.chances)
        n, d = self.odds(first, x + first[:-1])
        return q * d - (q - 1) * n


class Border(NamedTuple):
    """A start of a word that is also its ending: possibly empty, but not the whole."""

    word: str
    before: str  # the symbol before its last copy
    after: str  # the symbol after its first copy


def borders(stem: str) -> list[Border]:
    """List the stem's borders, from the shortest."""
    return [
        Border(stem[:size], before=stem[-size - 1], after=stem[size])
        for size in range(len(stem))
        if stem.endswith(stem[:size])
    ]


def is_run(word: str) -> bool:
    return len(set(word)) == 1


def is_tight(stem: str) -> bool:
    """Tell whether the stem is HT…TH with no border longer than H, or the same with H and T swapped."""
    sizes = [len(border.word) for border in borders(stem)]
    return sizes == [0, 1] and stem[1] != stem[0] and stem[-2] != stem[-1]


class Check(NamedTuple):
    """One step of a proof for one pattern: the number that it speaks of, and whether it speaks truly."""

    step: StrEnum
    number: Fraction
    holds: bool


def equal(step: StrEnum, number: Fraction, stated: Fraction | int) -> Check:
    return Check(step, number, number == stated)


#: With no more patterns than this, a bound on all replies is tried on every one.
FEW = 128


def symbols_of(faces: int) -> str:
    return "HT" if faces == 2 else "123456789"[:faces]


def every_pattern(symbols: str, length: int) -> list[str]:
    return ["".join(pattern) for pattern in product(symbols, repeat=length)]


def seeded_firsts(symbols: str, length: int, count: int) -> list[str]:
    """List the patterns that the proofs single out, then others up to `count` in all."""
    a, b = symbols[0], symbols[1]
    firsts = {
        a * length,
        b * length,
        a + b * (length - 1),
        b + a * (length - 1),
        a + b + a * (length - 2),
        a + b * (length - 3) + a + a,
    }
    draw = _Draw(symbols, seed=f"{symbols} {length}")
    while len(firsts) < min(count, len(symbols) ** length):
        firsts.add(draw.bordered(length - 1) + draw.word(1))
    return sorted(firsts)


def replies_to(first: str, symbols: str) -> list[str]:
    """List every reply if they are few, or else a seeded one that ends with each start of `first`."""
    length = len(first)
    if len(symbols) ** length <= FEW:
        replies = every_pattern(symbols, length)
    else:
        draw = _Draw(symbols, seed=first)
        replies = [draw.word(length - size) + first[:size] for size in range(length)]
    return [reply for reply in replies if reply != first]


class _Draw:
    def __init__(self, symbols: str, seed: str) -> None:
        self.symbols = symbols
        self.random = Random(seed)

    def below(self, bound: int) -> int:
        # Of the generator's methods, only `random` is promised to give the same in every Python.
        return int(self.random.random() * bound)

    def word(self, length: int) -> str:
        return "".join(self.symbols[self.below(len(self.symbols))] for _ in range(length))

    def bordered(self, length: int) -> str:
        """Draw a word that is plain, or a repeated block, or has a run or such a word at both ends."""
        kind = self.below(4)
        if kind == 0 or length < 2:
            return self.word(length)
        size = 1 + self.below(length // 2)
        if kind == 1:
            return (self.bordered(size) * length)[:length]
        end = self.word(1) * size if kind == 2 else self.bordered(size)
        return end + self.word(length - 2 * size) + end
