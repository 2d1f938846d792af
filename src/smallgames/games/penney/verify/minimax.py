"""The best first choices, by a witness reply to each of the others."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import islice

from smallgames.games.penney.questions.choices import CHAINS_UP_TO, LISTED, Choice, Length, Optimum, Theorem
from smallgames.games.penney.rules import (
    FAIR,
    SYMBOLS,
    Die,
    as_die,
    csirik_chance,
    csirik_pattern,
    shifted_replies,
)
from smallgames.games.penney.verify.chain import second_wins
from smallgames.games.penney.verify.race import best_replies
from smallgames.methods.progress import track
from smallgames.study.errors import Disagreement
from smallgames.study.patterns import all_patterns


def minimax(point: Choice, table: Mapping[Choice, Optimum]) -> Optimum:
    die = point.die()
    if not die.is_fair_coin or point.length <= CHAINS_UP_TO:
        value, count, optimal = _on_chains(point.length, die)
    else:
        from smallgames.games.penney.verify.every_pattern import first_choices

        value = table[point].second_player_wins
        below, count, optimal = first_choices(point.length, value)
        if below or not count:
            raise Disagreement(f"{below:,} first choices concede less than {value}, and {count:,} just that")
        renamed = str.maketrans(SYMBOLS, "".join(sorted(die.symbols)))
        optimal = [first.translate(renamed) for first in optimal]
    return Optimum(
        second_player_wins=value, optimal_count=count, optimal_first=optimal, assumes=point.assumes()
    )


def csirik(point: Length, table: Mapping[Length, Theorem]) -> Theorem:
    pattern, formula = csirik_pattern(point.k), csirik_chance(point.k)
    if point.k <= CHAINS_UP_TO:
        value, _, optimal = _on_chains(point.k, as_die(FAIR))
        holds = value == formula and pattern in optimal
        return Theorem(pattern=pattern, formula=formula, computed=value, holds=holds)
    from smallgames.games.penney.verify.every_pattern import first_choices, replies_above

    value = table[point].computed
    if below := first_choices(point.k, value).below:
        raise Disagreement(f"against {below:,} first choices the witness reply wins less than {value}")
    if above := replies_above(pattern, value):
        raise Disagreement(f"against {pattern}, {above:,} of the replies win more than {value}")
    return Theorem(pattern=pattern, formula=formula, computed=value, holds=value == formula)


def _on_chains(length: int, die: Die) -> tuple[Fraction, int, list[str]]:
    """Find the value, how many first choices concede just that, and the first of them in alphabetical order.

    A first choice concedes at least what its witness wins, so only the lowest need face every reply.
    """
    alphabet = "".join(sorted(die.symbols))
    peers = {a: [b for b in alphabet if die.weight_of(b) == die.weight_of(a)] for a in alphabet}
    firsts = Counter(_renamed(first, peers) for first in all_patterns(length, alphabet))
    floors = {first: _witness_wins(first, die) for first in track(firsts, "first choices")}
    value, conceded = Fraction(1), {}
    for first in sorted(firsts, key=floors.__getitem__):
        if floors[first] > value:
            break
        conceded[first], _ = best_replies(first, die)
        value = min(value, conceded[first])
    optimal = {first for first in conceded if conceded[first] == value}
    in_order = (first for first in all_patterns(length, alphabet) if _renamed(first, peers) in optimal)
    return value, sum(firsts[first] for first in optimal), list(islice(in_order, LISTED))


def _witness_wins(first: str, die: Die) -> Fraction:
    likeliest = die.likeliest_first()[0] * len(first)
    witnesses = {likeliest, *shifted_replies(first, die.symbols)} - {first}
    return max(second_wins(first, reply, die) for reply in witnesses)


def _renamed(pattern: str, peers: Mapping[str, list[str]]) -> str:
    """Return the earliest pattern that differs only by swaps of equally likely symbols."""
    names: dict[str, str] = {}
    for symbol in dict.fromkeys(pattern):
        names[symbol] = next(peer for peer in peers[symbol] if peer not in names.values())
    return "".join(map(names.__getitem__, pattern))
