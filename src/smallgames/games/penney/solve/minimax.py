"""Find the first player's best choices.

Renaming equally likely symbols changes no chance. Patterns that differ only in that way have one *shape*,
and the search tries one pattern of each shape.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from heapq import merge
from itertools import islice
from math import perm, prod
from typing import NamedTuple

from smallgames.games.penney.questions.choices import LISTED, SEARCHED_UP_TO, Choice, Length, Optimum, Theorem
from smallgames.games.penney.rules import (
    FAIR,
    SYMBOLS,
    Die,
    as_die,
    csirik_chance,
    csirik_pattern,
    shifted_replies,
    spell,
)
from smallgames.games.penney.solve.leading import second_wins
from smallgames.games.penney.solve.race import best_replies
from smallgames.methods.progress import track


class Best(NamedTuple):
    value: Fraction  # what the best reply wins against a best first choice
    choices: int
    listed: list[str]  # the first of them, in alphabetical order


def minimax(point: Choice) -> Optimum:
    die = point.die()
    best = _by_classes(point.length, die.symbols) if point.assumes() else search(point.length, die)
    return Optimum(
        second_player_wins=best.value,
        optimal_count=best.choices,
        optimal_first=best.listed,
        assumes=point.assumes(),
    )


def csirik(point: Length) -> Theorem:
    """Test Csirik's theorem. Shifted replies bound the value below, and all replies to his pattern above."""
    pattern, formula = csirik_pattern(point.k), csirik_chance(point.k)
    conceded, _ = best_replies(pattern)
    floor = None
    if point.k > SEARCHED_UP_TO:
        from smallgames.games.penney.solve.classes import least_concession

        floor = least_concession(point.k).chance
    value = conceded if floor == conceded else search(point.k).value
    return Theorem(pattern=pattern, formula=formula, computed=value, holds=formula == value == conceded)


def search(length: int, die: Die | Fraction = FAIR) -> Best:
    """Find the best first choices for any die, assuming no theorem.

    One reply that beats the value so far rules a first choice out. The others face every reply.
    """
    die = as_die(die)
    value, optimal = Fraction(1), list[str]()
    strong: list[str] = []  # the last best reply often refutes the next first choice too
    for first in track(shapes(length, die), "first choices"):
        likely = strong[:1] + shifted_replies(first, die.symbols)
        if any(reply != first and second_wins(first, reply, die) > value for reply in likely):
            continue
        conceded, strong = best_replies(first, die)
        if conceded < value:
            value, optimal = conceded, []
        if conceded == value:
            optimal.append(first)
    in_order = merge(*(renamings(first, die) for first in optimal))
    return Best(value, sum(count_renamings(first, die) for first in optimal), list(islice(in_order, LISTED)))


def _by_classes(length: int, symbols: str) -> Best:
    """Find the best first choices for a fair coin, trying only the two shifted replies to each."""
    from smallgames.games.penney.solve.classes import least_concession

    value, count, start = least_concession(length)
    firsts = (spell(number, length) for number in range(start, 2**length))
    best = (a for a in firsts if max(second_wins(a, b) for b in shifted_replies(a)) == value)
    renamed = str.maketrans(SYMBOLS, "".join(sorted(symbols)))
    return Best(value, count, [first.translate(renamed) for first in islice(best, min(count, LISTED))])


def shapes(length: int, die: Die) -> Iterator[str]:
    """Yield one pattern of each shape, those with likelier starts first."""
    weight = dict(zip(die.symbols, die.weights, strict=True))
    symbols = die.likeliest_first()

    def grown(start: str) -> Iterator[str]:
        if len(start) == length:
            yield start
            return
        offered = set()  # of the unused symbols with one weight, the first stands for all
        for symbol in symbols:
            if symbol not in start:
                if weight[symbol] in offered:
                    continue
                offered.add(weight[symbol])
            yield from grown(start + symbol)

    return grown("")


def renamings(shape: str, die: Die) -> Iterator[str]:
    """Yield the patterns of this shape, in alphabetical order."""
    old = "".join(dict.fromkeys(shape))

    def named(new: str) -> Iterator[str]:
        if len(new) == len(old):
            yield shape.translate(str.maketrans(old, new))
            return
        for symbol in sorted(die.symbols):
            if symbol not in new and die.weight_of(symbol) == die.weight_of(old[len(new)]):
                yield from named(new + symbol)

    return named("")


def count_renamings(shape: str, die: Die) -> int:
    used = Counter(map(die.weight_of, set(shape)))
    return prod(perm(die.weights.count(weight), count) for weight, count in used.items())
