"""The compiled rounds of `forward`, which explains the squares, and the tables of moves that they read.

A square's row c is kept in words of 64 columns. Word w is at [w, c], but in `wins` at [c, w].
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from smallgames.games.fingers.rules import Rules
from smallgames.methods.jit import inline, kernel

Array = NDArray[Any]
#: An unsigned index spares the test for a negative one.
U: Any = np.uint64
#: Numba makes a float of an unsigned number and a signed one, so the first is converted.
signed: Any = np.int64
ALL_BITS = np.uint64(2**64 - 1)


class Moves(NamedTuple):
    """The rules as tables. A pair of hands is known by its number, and that of two fists is 0."""

    hands: Array  # [pair]: its high hand and its low hand
    number: Array  # [one hand, the other]: their pair
    added: Array  # [count, hand]: what pointing with that count makes of that hand
    own: Array  # [pair, k]: the k-th pair that a player can make of their own pair
    own_count: Array  # [pair]: how many of those there are


def moves_of(rules: Rules) -> Moves:
    """Fill the tables by asking `Rules` for each entry, so that no rule is stated a second time."""
    pairs, counts = rules.pairs(), range(rules.fingers)
    numbers = {hands: pair for pair, hands in enumerate(pairs)}
    number = [[numbers[max(one, other), min(one, other)] for other in counts] for one in counts]
    added = [[rules.added(hand, count) for hand in counts] for count in counts]

    own = np.zeros((len(pairs), rules.most_own_moves()), np.int32)
    own_count = np.zeros(len(pairs), np.int64)
    for pair, hands in enumerate(pairs):
        made = [numbers[after] for _, after in rules.own_moves(hands)]
        own[pair, : len(made)] = made
        own_count[pair] = len(made)
    return Moves(np.array(pairs), np.array(number), np.array(added), own, own_count)


@inline
def _word(column: int) -> np.uint64:
    return np.uint64(column) // np.uint64(64)


@inline
def _bit(column: int) -> np.uint64:
    return np.uint64(1) << (np.uint64(column) % np.uint64(64))


@kernel
def one_round(
    wins: Array,
    losses: Array,
    order: Array,
    clocks: Array,
    hero: bool,
    rival: bool,
    moves: Moves,
    triangle: Array,
) -> bool:
    """Visit each of the hero's pairs, and stay until it yields nothing new. Was anything added?"""
    hands, number, added, own, own_count = moves
    words = losses.shape[1]
    work = np.zeros((4, words, 64 * words), U)
    cornered, rows, columns, spare = work[0], work[1], work[2], work[3]
    # To skip idle work: when each square of losses last grew, and when each of wins last looked at them.
    grew, looked = clocks[0], clocks[1]
    now, anything_new = max(grew.max(), looked.max()), False
    for pair in order:
        made = own[pair, : own_count[pair]]
        if rival:
            _every_attack_loses(wins, hands[pair], number, added, cornered, columns, spare)
        just_arrived = True
        while True:
            behind = grew[pair] >= looked[pair]
            for after in made:
                behind |= grew[after] >= looked[pair]
            new_wins = False
            if hero and behind:
                now += 1
                looked[pair] = now
                new_wins = _add_wins(wins[pair], losses, pair, made, hands[pair], added, rows, columns, spare)
            new_losses = False
            if rival and (just_arrived or new_wins):
                new_losses = _add_losses(
                    losses[pair], wins[pair], cornered, triangle, hands, number, own, own_count
                )
            anything_new |= new_wins | new_losses
            if not new_losses:
                break
            grew[pair], just_arrived = now, False
    return anything_new


@kernel
def _add_wins(
    wins: Array,
    losses: Array,
    pair: int,
    made: Array,
    hands: Array,
    added: Array,
    rows: Array,
    columns: Array,
    spare: Array,
) -> bool:
    """Mark a win wherever the hero, holding this pair, has a move to a loss. Was any new?"""
    words, fingers = losses.shape[1:]
    high, low = hands[0], hands[1]
    by_high, by_low = added[high], added[low if low else high]  # a fist cannot point

    # Attacks on the rival's hand c, and by the transpose those on hand d.
    for w in range(words):
        lost, row = losses[pair, w], rows[w]
        row[0] = 0  # a fist cannot be attacked
        for c in range(1, fingers):
            row[U(c)] = lost[U(by_high[U(c)])] | lost[U(by_low[U(c)])]
    _transpose(rows, columns, spare)
    # A move of the hero's own hands leaves the rival's where they are, in the square of another pair.
    for after in made:
        for w in range(words):
            for c in range(fingers):
                rows[w, c] |= losses[U(after), w, c]

    new = U(0)
    for w in range(words):
        for c in range(fingers):
            won = rows[w, c] | columns[w, c]
            new |= won & ~wins[c, w]
            wins[c, w] |= won
    return bool(new)


@kernel
def _every_attack_loses(
    wins: Array, hands: Array, number: Array, added: Array, cornered: Array, columns: Array, spare: Array
) -> None:
    """Mark as `cornered` the rival's pairs whose every attack on the hero's `hands` hands over a win."""
    fingers, words = wins.shape[1:]
    high, low = hands[0], hands[1]
    for w in range(words):
        cornered[w, 0] = ALL_BITS  # a fist has no attack
    for c in range(1, fingers):
        high_hit = number[U(low), U(added[U(c), U(high)])]
        low_hit = number[U(high), U(added[U(c), U(low)])] if low else high_hit
        for w in range(words):
            cornered[w, U(c)] = wins[U(high_hit), U(c), w] & wins[U(low_hit), U(c), w]
    # That was hand c. The same must hold of hand d.
    _transpose(cornered, columns, spare)
    for w in range(words):
        for c in range(fingers):
            cornered[w, c] &= columns[w, c]


@kernel
def _add_losses(
    losses: Array,
    wins: Array,
    cornered: Array,
    triangle: Array,
    hands: Array,
    number: Array,
    own: Array,
    own_count: Array,
) -> bool:
    """Mark a loss wherever no move of their own hands saves a cornered rival. Was any new?"""
    words, fingers = losses.shape
    new = False
    for w in range(words):
        for c in range(64 * w, fingers):
            candidates = cornered[w, U(c)] & triangle[U(c), w] & ~losses[w, U(c)]
            while candidates:
                d = 64 * w + signed(trailing_zeros(candidates))
                candidates &= candidates - U(1)  # without its lowest bit
                theirs = U(number[U(c), U(d)])
                for k in range(own_count[theirs]):
                    after = U(own[theirs, U(k)])
                    high, low = hands[after, 0], hands[after, 1]
                    if not (wins[U(high), _word(low)] & _bit(low)):
                        break  # saved, as far as is known
                else:
                    losses[_word(d), U(c)] |= _bit(d)
                    losses[_word(c), U(d)] |= _bit(c)
                    new = True
    return new


@kernel
def _transpose(square: Array, out: Array, spare: Array) -> None:
    """Swap the tiles of 64 by 64 bits; then, within each, swap the bits of row and column number in turn."""
    words = len(square)
    for i in range(words):
        for j in range(words):
            for row in range(64):
                out[i, U(64 * j + row)] = square[j, U(64 * i + row)]
    source, target = out.reshape(-1), spare.reshape(-1)
    width, mask = 32, U(0xFFFFFFFF)  # the mask holds the lower `width` of every 2 · `width` columns
    while width:
        # Each step also shuffles the rows, so that all six pair row r with r + 32, which vectorises.
        for tile in range(0, len(source), 64):
            for row in range(32):
                upper, lower = source[U(tile + row)], source[U(tile + row + 32)]
                differing = ((upper >> U(width)) ^ lower) & mask
                target[U(tile + 2 * row)] = upper ^ (differing << U(width))
                target[U(tile + 2 * row + 1)] = lower ^ differing
        source, target = target, source
        width //= 2
        mask ^= mask << U(width)
