"""One flip for every seat: the compiled twin of `simulate._flip`, for a coin and for any other die."""

from functools import lru_cache
from itertools import islice

import numpy as np

from smallgames.games.penney.rules import Die
from smallgames.games.penney.simulate import leaves
from smallgames.methods.jit import inline
from smallgames.methods.streams import WORD
from smallgames.methods.streams_kernel import Words
from smallgames.methods.streams_rows import Generators, Row, any_ones, load, next_row, spread, store

#: `roll` needs a row for each symbol, and room for two levels of the tree. A level has fewer inner nodes
#: than the die has symbols.
ROWS_A_SYMBOL = 3


@lru_cache(maxsize=8)
def tree_of(die: Die, depth: int) -> tuple[Words, bool]:
    """The first levels of the die's tree, and whether those are all of them.

    A coin's level is a word, of ones if its first leaf is heads. Any other die's is the number of its leaves,
    and then their symbols' places in the alphabet.
    """
    levels = list(islice(leaves(die), depth + 1))
    whole, levels = len(levels) <= depth, levels[:depth]
    if len(die.symbols) == 2:
        return np.array([WORD * (level[0] == die.symbols[0]) for level in levels], np.uint64), whole
    tree = np.zeros((len(levels), 1 + len(die.symbols)), np.uint64)
    for line, level in zip(tree, levels, strict=True):
        line[: 1 + len(level)] = [len(level), *map(die.symbols.index, level)]
    return tree, whole


@inline
def loaded_flip(row: Row, playing: Row, tree: Words, generators: Generators) -> tuple[Row, Row, Generators]:
    """Heads, and the seats that these levels left undecided, given the flip's first row."""
    heads, undecided, level = row & spread(tree[0]), playing & ~row, 1
    while level < len(tree) and any_ones(undecided):
        row, generators = next_row(generators)
        heads |= undecided & row & spread(tree[level])
        undecided &= ~row
        level += 1
    return heads, undecided, generators


@inline
def roll(
    row: Row, playing: Row, tree: Words, showing: Words, generators: Generators
) -> tuple[Row, Generators]:
    """Put the seats that see each symbol in its row of `showing`. Return those that are left undecided."""
    symbols = len(showing) // ROWS_A_SYMBOL
    for symbol in range(symbols):
        store(showing, symbol, spread(0))
    above, below = symbols, 2 * symbols  # where the inner nodes of the last level and of this one start
    store(showing, above, playing)
    undecided, nodes, level = playing, 1, 0
    while level < len(tree) and any_ones(undecided):
        if level:
            row, generators = next_row(generators)
        leaf_count = int(np.int64(tree[level, 0]))
        # A node's first child takes the seats with ones, and its second the rest. The leaves come first.
        for node in range(leaf_count // 2):
            seats, first, second = (
                load(showing, above + node),
                tree[level, 1 + 2 * node],
                tree[level, 2 + 2 * node],
            )
            store(showing, first, load(showing, first) | (seats & row))
            store(showing, second, load(showing, second) | (seats & ~row))
        undecided, split, inner = spread(0), leaf_count // 2, below
        if leaf_count % 2:  # one node has a child of each kind
            seats, first = load(showing, above + split), tree[level, leaf_count]
            store(showing, first, load(showing, first) | (seats & row))
            undecided = seats & ~row
            store(showing, inner, undecided)
            split, inner = split + 1, inner + 1
        for node in range(split, nodes):
            seats = load(showing, above + node)
            store(showing, inner, seats & row)
            store(showing, inner + 1, seats & ~row)
            undecided |= seats
            inner += 2
        nodes, level = inner - below, level + 1
        above, below = below, above
    return undecided, generators
