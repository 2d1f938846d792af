"""One generator inside a kernel. `streams.Generator` is the same in plain Python."""

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from smallgames.methods.jit import inline
from smallgames.methods.streams import Block

Words = NDArray[np.uint64]
Integers = NDArray[np.int64]


def state_of(block: Block) -> Words:
    """Make the state of `block.generator()`, which `next_word` and `below` then change."""
    return np.frombuffer(block.states(1), "<u8").astype(np.uint64)


@inline
def next_word(state: Words) -> np.uint64:
    a, b, c, d = state[0], state[1], state[2], state[3]
    mixed = a + d
    c, d = c ^ a, d ^ b
    state[0], state[1], state[2] = a ^ d, b ^ c, c ^ (b << np.uint64(17))
    state[3] = d << np.uint64(45) | d >> np.uint64(19)
    return np.uint64((mixed << np.uint64(23) | mixed >> np.uint64(41)) + a)


@inline
def below(state: Words, bound: int) -> int:
    """Draw one of 0 to `bound - 1` evenly, for a bound from 1 to 2**63 - 1."""
    size = np.uint64(bound)
    while True:
        word = next_word(state)
        rest = word * size
        # The first test nearly always spares the division.
        if rest >= size or rest >= (np.uint64(0) - size) % size:
            return int(high_product(word, size))


def _type_high_product(_: object, left: object, right: object) -> object:
    def emit(_: object, builder: ir.IRBuilder, signature: object, factors: list[ir.Value]) -> ir.Value:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.int64(types.uint64, types.uint64), emit


#: `high_product(left, right)` is the upper word of the product of two words.
high_product = intrinsic(_type_high_product)
