"""The compiled version of `simulate.play_plainly`. Each lane is a deal, and a mask is a set of deals."""

import numpy as np

from smallgames.games.deck.questions import Deal
from smallgames.methods.jit import inline, kernel
from smallgames.methods.streams import LANES, WORD, Block
from smallgames.methods.streams_kernel import Words
from smallgames.methods.streams_rows import add_up, less, load_generators, next_row, spread, states_of, where

ALL = np.uint64(2**LANES - 1)
LARGEST = np.uint64(WORD)


def play(point: Deal, block: Block) -> list[int]:
    first, second = (np.array([ALL * (card == "B") for card in cards], np.uint64) for cards in point.patterns)
    matched = np.zeros(len(first) + len(second), np.uint64)
    growth = int(point.scoring == "cards")
    return list(_deal(states_of(block), block.games, point.red, point.black, first, second, matched, growth))


@kernel
def _deal(
    states: Words, games: int, red: int, black: int, first: Words, second: Words, matched: Words, growth: int
) -> tuple[int, int]:
    """A trick is worth one, and `growth` more for each card after its first."""
    generators, zero, one = load_generators(states), spread(0), spread(1)
    first_wins = second_wins = zero
    for dealt in range(0, games, LANES):
        reds, worth, first_score, second_score, going = spread(red), one, zero, zero, np.uint64(0)
        for left in range(red + black, 0, -1):
            share = LARGEST // np.uint64(left)
            while True:
                row, generators = next_row(generators)
                if less(row, spread(share * np.uint64(left))) == ALL:
                    break
            turned = less(row, spread(share) * reds)
            reds = where(turned, reds - one, reds)
            first_takes = _match(turned, going, first, matched, 0)
            second_takes = _match(turned, going, second, matched, len(first))
            first_score = where(first_takes, first_score + worth, first_score)
            second_score = where(second_takes, second_score + worth, second_score)
            going = ~(first_takes | second_takes)
            worth = where(going, worth + spread(growth), one)
        asked = ALL >> np.uint64(max(0, dealt + LANES - games))
        first_wins = where(less(second_score, first_score) & asked, first_wins + one, first_wins)
        second_wins = where(less(first_score, second_score) & asked, second_wins + one, second_wins)
    return add_up(first_wins), add_up(second_wins)


@inline
def _match(reds: np.uint64, going: np.uint64, blacks: Words, matched: Words, start: int) -> np.uint64:
    """The deals in which this card completes the pattern.

    `matched[start + n]` holds those whose pile ends with its first n cards, unless the pile was just taken.
    """
    reached = reds ^ blacks[0]
    for card in range(1, len(blacks)):
        at = np.uint64(start + card)
        matched[at], reached = reached, matched[at] & going & (reds ^ blacks[card])
    return np.uint64(reached)
