"""Visit each of the 2^k patterns of the fair game, as first choice or as reply, to check a claimed chance.

Patterns grow a symbol at a time, a block of them side by side, in loops that vectorise.

A symbol is 0 for H and 1 for T. A pattern is written `forward` when bit j is its symbol j, counted from 0,
and `backward` when bit j is its symbol j from the end. A set of `states` has bit j when the flips so far end
with the pattern's first j symbols; bit 0 is always there. A pattern's own states are its `borders`.

An overlap of j symbols counts 2^(j−1) in a leading number, so the set of states, halved, is that number.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smallgames.games.penney.questions.choices import LISTED
from smallgames.games.penney.rules import mirror, number_of, spell
from smallgames.methods.jit import inline, kernel
from smallgames.methods.progress import track
from smallgames.study.errors import Disagreement

Words = NDArray[np.int64]
START = 1  # the states before any flip
#: The patterns of a block differ only in their last symbols, at most this many. It fits the fastest cache.
BLOCK = 10
BLOCKS_A_CALL = 2**14  # Python sees Ctrl-C between calls


def odds_of(chance: Fraction, length: int) -> tuple[int, int]:
    if not 0 < chance < 1 or chance.denominator > 2 ** (length + 1):
        raise Disagreement(f"no two patterns of length {length} give the chance {chance}")
    return chance.numerator, chance.denominator - chance.numerator


@inline
def symbol_at(pattern: int, index: int) -> int:
    return (pattern >> index) & 1


@inline
def bits_of(symbol: int, pattern: int) -> int:
    """Mark the bits at which the pattern has this symbol. For H, all are turned over, without a branch."""
    return pattern ^ (symbol - 1)


@inline
def advance(states: int, forward: int, symbol: int) -> int:
    """Flip `symbol`: each state that waited for it moves up by one, and the others are lost."""
    return ((states & bits_of(symbol, forward)) << 1) | START


@inline
def leading_number(states: int) -> int:
    return states >> 1


@inline
def lead(wins: int, losses: int, other_wins: int, other_losses: int) -> int:
    """Return a number with the sign of wins · other_losses − losses · other_wins, for numbers below 2^56.

    Where that difference fits a word, products that wrap still give it exactly. Elsewhere it is so large
    that rounding cannot change its sign.
    """
    rounded = float(wins) * float(other_losses) - float(losses) * float(other_wins)
    wrapped = wins * other_losses - losses * other_wins
    return wrapped if abs(rounded) < 2.0**62 else (1 if rounded > 0 else -1)


HEADS, TAILS = 0, 1


class Census(NamedTuple):
    """The first choices, by what they concede to the better shifted reply."""

    below: int  # how many concede less than the claimed chance
    level: int  # how many concede just that
    listed: list[str]  # the first of those, in alphabetical order


def first_choices(length: int, chance: Fraction) -> Census:
    """Compare what each first choice concedes to its shifted replies with a claimed chance.

    A first choice A is a stem and a last symbol. A shifted reply B is a symbol and that stem.
    """
    wins, losses = odds_of(chance, length)
    depth = min(BLOCK, length - 2)
    blocks = 2 ** (length - 2 - depth)  # of the stems that start with H; their mirror images fare the same
    stems, marks = np.empty(2**depth, np.int64), np.empty(2**depth, np.int64)

    def level_in(block: int) -> list[str]:
        _visit(length, depth, block, wins, losses, np.empty(1, np.int64), stems, marks)
        return [
            spell(2 * stem + last, length)
            for last in (HEADS, TAILS)
            for stem in stems[((marks >> last) & 1) == 1].tolist()
        ]

    below, level, found = 0, 0, list[str]()
    for start in track(range(0, blocks, BLOCKS_A_CALL), "first choices"):
        level_by_block = np.empty(min(BLOCKS_A_CALL, blocks - start), np.int64)
        below += _visit(length, depth, start, wins, losses, level_by_block, stems, marks)
        level += int(level_by_block.sum())
        for block in np.flatnonzero(level_by_block)[:LISTED].tolist():
            if len(found) < LISTED:
                found += level_in(start + block)
    return Census(2 * below, 2 * level, sorted(found + [mirror(first) for first in found])[:LISTED])


@kernel
def _visit(
    length: int, depth: int, start: int, wins: int, losses: int, level: Words, backward: Words, marks: Words
) -> int:
    """Visit a block for each entry of `level`, from block `start` on. Count the first choices below the odds.

    Each entry gets the number of its block's first choices that are level with the odds. The last block's
    stems stay in `backward`. Bit 0 of a stem's mark says that it is level when H follows; bit 1, when T does.
    """
    forward, borders = np.empty_like(backward), np.empty_like(backward)
    below = 0
    for block in range(len(level)):
        _grow_stems(start + block, length - 1 - depth, depth, forward, backward, borders)
        level_here = 0
        for i in range(len(marks)):
            then_heads = _witness(forward[i], backward[i], borders[i], HEADS, length, wins, losses)
            then_tails = _witness(forward[i], backward[i], borders[i], TAILS, length, wins, losses)
            below += (then_heads < 0) + (then_tails < 0)
            level_here += (then_heads == 0) + (then_tails == 0)
            marks[i] = (then_heads == 0) + 2 * (then_tails == 0)
        level[block] = level_here
    return below


@inline
def _grow_stems(block: int, fixed: int, depth: int, forward: Words, backward: Words, borders: Words) -> None:
    """List the stems that start with the `fixed` symbols of the block's number, and have `depth` more."""
    forward[0], backward[0], borders[0] = 0, block, START
    for index in range(fixed):
        symbol = symbol_at(block, fixed - 1 - index)
        forward[0] |= symbol << index
        borders[0] = advance(borders[0], forward[0], symbol)
    for step in range(depth):
        grown = np.uint64(1 << step)  # unsigned, so that no index is tested for being negative
        new_tail = TAILS << (fixed + step)
        for i in range(grown):
            # Stem i gains an H where it stands, and a copy of it at j gains a T.
            j, ahead, behind, states = grown + i, forward[i], backward[i], borders[i]
            forward[j] = ahead | new_tail
            backward[j] = 2 * behind + TAILS
            borders[j] = advance(states, ahead | new_tail, TAILS)
            backward[i] = 2 * behind + HEADS
            borders[i] = advance(states, ahead, HEADS)


@inline
def _witness(
    forward: int, backward: int, borders: int, last: int, length: int, wins: int, losses: int
) -> int:
    """Compare the better shifted reply with the odds: positive if above, 0 if level, negative if below."""
    # A overlaps itself by j + 1 where the stem has a border j, and A's symbol j is its last symbol too.
    first_forward = forward | (last << (length - 1))
    aa = borders & bits_of(last, first_forward)
    heads_wins, heads_losses = _reply_odds(HEADS, backward, borders, last, length, aa)
    tails_wins, tails_losses = _reply_odds(TAILS, backward, borders, last, length, aa)
    return max(lead(heads_wins, heads_losses, wins, losses), lead(tails_wins, tails_losses, wins, losses))


@inline
def _reply_odds(symbol: int, backward: int, borders: int, last: int, length: int, aa: int) -> tuple[int, int]:
    """Compute Conway's odds, AA − AB to BB − BA, on the reply that is `symbol` and then the stem."""
    whole = 1 << (length - 1)  # the term of an overlap of all symbols
    # B overlaps itself by j + 1 where the stem has a border j, and B has its first symbol before that border.
    reply_backward = backward | (symbol * whole)
    bb = borders & bits_of(symbol, reply_backward)
    # B ends with the stem, and A starts with it, so they overlap by the stem's borders.
    ba = leading_number(borders)
    # A ends with j + 2 symbols of B where a border j has B's first symbol before it and A's last after it.
    extended_both_ways = aa & bb & (whole - 1)
    ab = 2 * extended_both_ways + (last == symbol)
    return aa - ab, bb - ba


#: A start of B: its symbols forward, its borders, the states of A that it reaches, and its part of AB.
Start = tuple[int, int, int, int]


def replies_above(first: str, chance: Fraction) -> int:
    """Count the replies that beat `first` with more than this chance."""
    length, forward = len(first), number_of(first[::-1])
    wins, losses = odds_of(chance, length)
    depth = min(BLOCK, length)
    blocks = 2 ** (length - depth)
    return sum(
        _count_above(length, depth, start, min(start + BLOCKS_A_CALL, blocks), forward, wins, losses)
        for start in track(range(0, blocks, BLOCKS_A_CALL), "replies")
    )


@kernel
def _count_above(length: int, depth: int, start: int, stop: int, first: int, wins: int, losses: int) -> int:
    """Count such replies in these blocks. A block's number spells all but their last `depth` symbols."""
    forward, borders = np.empty(1 << depth, np.int64), np.empty(1 << depth, np.int64)
    towards_first, ab = np.empty_like(forward), np.empty_like(forward)
    first_borders = START
    for index in range(length):
        first_borders = advance(first_borders, first, symbol_at(first, index))
    aa = leading_number(first_borders)

    above, fixed = 0, length - depth
    for block in range(start, stop):
        reply = (0, START, START, 0)
        for index in range(fixed):
            reply = _extend(reply, symbol_at(block, index), index, first, length)
        forward[0], borders[0], towards_first[0], ab[0] = reply
        for step in range(depth):
            grown = np.uint64(1 << step)  # unsigned, so that no index is tested for being negative
            index = fixed + step
            for i in range(grown):
                # Start i gains an H where it stands, and a copy of it at j gains a T.
                j, reply = grown + i, (forward[i], borders[i], towards_first[i], ab[i])
                forward[j], borders[j], towards_first[j], ab[j] = _extend(reply, 1, index, first, length)
                forward[i], borders[i], towards_first[i], ab[i] = _extend(reply, 0, index, first, length)
        for i in range(len(forward)):
            bb, ba = leading_number(borders[i]), leading_number(towards_first[i])
            above += lead(aa - ab[i], bb - ba, wins, losses) > 0
    return above


@inline
def _extend(reply: Start, symbol: int, index: int, first: int, length: int) -> Start:
    forward, borders, towards_first, ab = reply
    forward |= symbol << index
    end_of_first = first >> (length - 1 - index)  # as many symbols as the reply now has
    ab += (forward == end_of_first) << index
    return forward, advance(borders, forward, symbol), advance(towards_first, first, symbol), ab
