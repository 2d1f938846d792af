"""The compiled twin of `simulate.play_plainly`. A row stands for a set of seats, one bit each."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from smallgames.games.penney.roll_kernel import ROWS_A_SYMBOL, loaded_flip, roll, tree_of
from smallgames.games.penney.rules import Die
from smallgames.games.penney.simulate import SEATS
from smallgames.methods.jit import inline, kernel
from smallgames.methods.progress import track
from smallgames.methods.streams import LANES, WORD, Block
from smallgames.methods.streams_kernel import Integers, Words, high_product
from smallgames.methods.streams_rows import (
    LOCAL_ROWS,
    add_up,
    any_ones,
    count_ones,
    empty_rows,
    load,
    load_generators,
    local_rows,
    next_row,
    spread,
    states_of,
    store,
    store_generators,
)

#: The work in one call of the kernel, as flips times symbols. Python sees Ctrl-C between calls.
STRETCH = 2**22
PLAYING, ENDED, SPARE = range(3)  # rows of `seats`
NOW, TOTAL, SQUARES, SQUARES_HIGH, BEGAN = range(5)  # words of `clock`; one BEGAN follows for each seat
TOO_DEEP = -1
ONE = np.uint64(1)


def play(patterns: Sequence[str], die: Die, block: Block, depth: int = 128) -> list[int]:
    """`depth` is how many levels of the die's tree the kernel gets. If a seat needs more, we start again."""
    lengths, timed = tuple(map(len, patterns)), len(patterns) == 1
    tree, whole = tree_of(die, depth)
    wanted = np.array([die.symbols.index(symbol) for symbol in "".join(patterns)], np.uint64)
    flip = ROLL
    if len(die.symbols) == 2:
        wanted *= np.uint64(WORD)  # a word of ones turns the seats with heads into those with tails
        flip = FLIP_SHORT_PAIRS.get(lengths, FLIP) if die.is_fair_coin else FLIP
    lasts = np.cumsum(lengths, dtype=np.int64) - 1
    seats, matched, clock = empty_rows(3), empty_rows(len(wanted)), np.zeros(BEGAN + SEATS, np.uint64)
    taken = 2 ** min(block.games, SEATS) - 1  # the lowest seats
    seats[PLAYING] = [(taken >> (64 * lane)) & WORD for lane in range(LANES)]
    states, showing = states_of(block), empty_rows(ROWS_A_SYMBOL * len(die.symbols))
    flips = max(1, STRETCH // (len(wanted) + len(showing)))
    stretch = partial(
        flip, states, tree, whole, showing, wanted, lasts, seats, matched, clock, block.games, flips
    )

    finished = stretch()
    if finished < block.games:
        for percent in track(range(1, 101), "flipping"):
            while 0 <= 100 * finished < percent * block.games and not block.abandoned.is_set():
                finished = stretch()
    if finished == TOO_DEEP:
        return play(patterns, die, block, 2 * depth)
    wins = list(map(int, matched[lasts].sum(axis=1)))
    if not timed:
        return wins
    return [*wins, int(clock[TOTAL]), int(clock[SQUARES]) + (int(clock[SQUARES_HIGH]) << 64)]


def _flipper(shape: tuple[int, ...] = (), rolled: bool = False) -> Callable[..., int]:
    """The kernel for any coin, or for a `rolled` die, or for a fair coin and patterns of these lengths.

    Knowing the lengths lets the compiler keep the seats in registers, which saves a fifth of the time.
    """
    known, owners, size = bool(shape), len(shape), sum(shape)
    known_lasts = tuple(sum(shape[: owner + 1]) - 1 for owner in range(owners))
    assert size <= LOCAL_ROWS

    def flip(
        states: Words,
        tree: Words,
        whole: bool,
        showing: Words,
        wanted: Words,
        any_lasts: Integers,
        seats: Words,
        saved: Words,
        clock: Words,
        games: int,
        left: int,
    ) -> int:
        """Play on for at most `left` flips, and return how many games have finished.

        `matched` has a row for each symbol, as in the plain twin, but a last symbol's row counts wins.
        """
        if known:
            matched, lasts = local_rows(), known_lasts
            for at in range(size):
                store(matched, at, load(saved, at))
        else:
            matched, lasts = saved, any_lasts  # type: ignore[assignment]
        generators, playing, ended = load_generators(states), load(seats, PLAYING), load(seats, ENDED)
        finished, timed = _count_wins(matched, lasts), len(lasts) == 1
        while finished < games and left:
            waiting = max(0, games - SEATS - finished)
            # So many flips cannot use up the waiting games, and need no counting.
            flips = 1 if timed else max(1, min(waiting // SEATS, left))
            for _ in range(flips):
                heads, generators = next_row(generators)
                if rolled:
                    undecided, generators = roll(heads, playing, tree, showing, generators)
                    if any_ones(undecided):
                        return TOO_DEEP
                elif not known and (len(tree) > 1 or not whole):
                    heads, undecided, generators = loaded_flip(heads, playing, tree, generators)
                    if not whole and any_ones(undecided):
                        return TOO_DEEP
                going, ended, at = ~ended, spread(0), 0
                for owner in range(len(lasts)):
                    symbol = wanted[at]
                    reached = playing & (load(showing, symbol) if rolled else heads ^ spread(symbol))
                    while at < lasts[owner]:
                        before = load(matched, at)
                        store(matched, at, reached)
                        at += 1
                        symbol = wanted[np.uint64(at)]
                        reached = (
                            before & going & (load(showing, symbol) if rolled else heads ^ spread(symbol))
                        )
                    store(matched, at, load(matched, at) + count_ones(reached))
                    ended |= reached
                    at += 1
            left -= flips
            just_ended = _count_wins(matched, lasts) - finished
            finished += just_ended
            if not known and timed:
                clock[NOW] += ONE
                if just_ended:
                    store(seats, SPARE, ended)
                    _time_games(seats, clock)
            if just_ended > waiting:
                store(seats, SPARE, ended)
                _drop_lowest(seats, waiting)
                playing &= ~load(seats, SPARE)
        store_generators(states, generators)
        store(seats, PLAYING, playing)
        store(seats, ENDED, ended)
        for at in range(size):
            store(saved, at, load(matched, at))
        return finished

    # Numba names its cache files by this, and two processes must not share one for different shapes.
    flip.__qualname__ = "_".join(["roll" if rolled else "flip", *map(str, shape)])
    return kernel(flip)


@inline
def _count_wins(matched: Words, lasts: Sequence[int]) -> int:
    wins = spread(0)
    for owner in range(len(lasts)):
        wins = wins + load(matched, lasts[owner])
    return int(add_up(wins))


@kernel
def _time_games(seats: Words, clock: Words) -> None:
    """Add the lengths of the games at the spare row's seats, and their squares in two words."""
    now, total, low, high = clock[NOW], clock[TOTAL], clock[SQUARES], clock[SQUARES_HIGH]
    for lane in range(LANES):
        word = seats[SPARE, lane]
        while word:
            began = np.uint64(BEGAN + 64 * lane) + trailing_zeros(word)
            flips, clock[began] = now - clock[began], now
            total, low = total + flips, low + flips * flips
            high += np.uint64(high_product(flips, flips)) + np.uint64(low < flips * flips)
            word &= word - ONE
    clock[TOTAL], clock[SQUARES], clock[SQUARES_HIGH] = total, low, high


@inline
def _drop_lowest(seats: Words, count: int) -> None:
    """Take this many seats out of the spare row."""
    lane = 0
    while count:
        if seats[SPARE, lane]:
            seats[SPARE, lane] &= seats[SPARE, lane] - ONE
            count -= 1
        else:
            lane += 1


FLIP, ROLL = _flipper(), _flipper(rolled=True)
FLIP_SHORT_PAIRS: dict[tuple[int, ...], Callable[..., int]] = {(k, k): _flipper((k, k)) for k in (3, 4)}
