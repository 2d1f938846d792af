"""Rows: `LANES` words that a kernel handles as one value, and that many generators side by side.

A row takes `& | ^ + - * ~` word by word, and shifts by a number. Arithmetic wraps. An array of rows has the
shape (rows, LANES), and `load` and `store` move a row between it and the processor's registers.

Numba has no such type, and its vectoriser keeps nothing in registers from one loop to the next. So a row is
made a plain LLVM vector, which LLVM cuts into whatever registers the processor has. This file has the
operations on rows, then the generators, and last the code that teaches Numba each operation.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import Signature, infer_global, make_concrete_template
from numba.extending import lower_builtin, models, register_model

from smallgames.methods.jit import inline
from smallgames.methods.streams import LANES, Block
from smallgames.methods.streams_kernel import Words

#: A row exists only in compiled code, so Python has no type for it.
Row: TypeAlias = Any
#: The four words of state of each generator.
Generators: TypeAlias = tuple[Row, Row, Row, Row]
Index: TypeAlias = int | np.integer


def empty_rows(count: int) -> Words:
    """Make rows of zeros. Each starts on a cache line of 64 bytes, or every load would straddle two."""
    words = np.zeros(count * LANES + 8, np.uint64)
    start = -words.ctypes.data % 64 // 8
    return words[start : start + count * LANES].reshape(count, LANES)


# These functions can be called only inside a kernel.


def load(rows: Words, index: Index) -> Row:
    """Read `rows[index]`. The index is not checked."""


def store(rows: Words, index: Index, row: Row) -> None:
    """Write `rows[index]`. The index is not checked."""


def spread(word: Index) -> Row:
    """Make a row with this word in every lane."""


def count_ones(row: Row) -> Row:
    """Replace each word by its number of ones."""


def add_up(row: Row) -> int:
    """Add the row's words."""
    raise NotImplementedError


def any_ones(row: Row) -> bool:
    """Tell whether any bit of the row is 1."""
    raise NotImplementedError


def less(left: Row, right: Row) -> np.uint64:
    """Compare the rows lane by lane. Bit i of the result is 1 if `left` is the less in lane i."""
    raise NotImplementedError


def where(mask: Index, ones: Row, zeros: Row) -> Row:
    """Take lane i from `ones` if bit i of the mask is 1, and otherwise from `zeros`."""


def states_of(block: Block) -> Words:
    """Make the four rows that hold the states of `block.generators(LANES)`."""
    return np.frombuffer(block.states(LANES), "<u8").reshape(LANES, 4).T.astype(np.uint64, order="C")


@inline
def load_generators(states: Words) -> Generators:
    return load(states, 0), load(states, 1), load(states, 2), load(states, 3)


@inline
def store_generators(states: Words, generators: Generators) -> None:
    a, b, c, d = generators
    store(states, 0, a)
    store(states, 1, b)
    store(states, 2, c)
    store(states, 3, d)


@inline
def next_row(generators: Generators) -> tuple[Row, Generators]:
    """Draw a word from each generator, as `streams.Generator.word` does, and return their new states too."""
    a, b, c, d = generators
    mixed = a + d
    c, d = c ^ a, d ^ b
    rotated_mixed = (mixed << 23) | (mixed >> 41)
    shifted_b = b << 17
    rotated_d = (d << 45) | (d >> 19)
    return rotated_mixed + a, (a ^ d, b ^ c, c ^ shifted_b, rotated_d)


# From here on, Numba is told what a row is, and which LLVM instructions each operation becomes.


class _RowType(types.Type):  # type: ignore[misc]
    """Numba's type for a row."""


# Numba's types, for signatures.
_ROW, _ROWS = _RowType("row"), types.Array(types.uint64, 2, "C")
# LLVM's types, for instructions. Calling one makes a constant, which is all zeros if it is given None.
_WORD, _MASK = ir.IntType(64), ir.IntType(LANES)
_VECTOR = ir.VectorType(_WORD, LANES)
register_model(_RowType)(lambda manager, row: models.PrimitiveModel(manager, row, _VECTOR))

#: Takes LLVM's builder and a value for each argument, writes the instructions, and returns their result.
_Emitter = Callable[..., ir.Value | None]


def _compiles(function: Callable[..., object], signature: Signature) -> Callable[[_Emitter], _Emitter]:
    """Register an emitter for the calls of `function` that have this signature, like `result(arguments)`."""

    def register(emit: _Emitter) -> _Emitter:
        def lower(context: Any, builder: ir.IRBuilder, _: object, values: list[ir.Value]) -> ir.Value:
            # An array of rows reaches the emitter as the address of its first word.
            arguments = [
                context.make_array(kind)(context, builder, value).data if kind == _ROWS else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *arguments) or context.get_dummy_value()

        template = make_concrete_template(function.__name__, function, [signature])
        infer_global(function, types.Function(template))
        lower_builtin(function, *signature.args)(lower)
        return emit

    return register


def _call_llvm(builder: ir.IRBuilder, name: str, result: ir.Type, row: ir.Value) -> ir.Value:
    """Call one of LLVM's own functions of a vector."""
    kind, full_name = ir.FunctionType(result, [_VECTOR]), f"llvm.{name}.v{LANES}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), [row])


def _address(builder: ir.IRBuilder, rows: ir.Value, index: ir.Value) -> ir.Value:
    first_word = builder.gep(rows, [builder.mul(index, _WORD(LANES))])
    return builder.bitcast(first_word, _VECTOR.as_pointer())


@_compiles(load, _ROW(_ROWS, types.int64))
def _load(builder: ir.IRBuilder, rows: ir.Value, index: ir.Value) -> ir.Value:
    return builder.load(_address(builder, rows, index), align=8)


@_compiles(store, types.none(_ROWS, types.int64, _ROW))
def _store(builder: ir.IRBuilder, rows: ir.Value, index: ir.Value, row: ir.Value) -> None:
    builder.store(row, _address(builder, rows, index), align=8)


@_compiles(spread, _ROW(types.uint64))
def _spread(builder: ir.IRBuilder, word: ir.Value) -> ir.Value:
    in_first_lane = builder.insert_element(_VECTOR(None), word, _WORD(0))
    all_from_first_lane = ir.VectorType(ir.IntType(32), LANES)(None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first_lane)


@_compiles(count_ones, _ROW(_ROW))
def _count_ones(builder: ir.IRBuilder, row: ir.Value) -> ir.Value:
    return _call_llvm(builder, "ctpop", _VECTOR, row)


@_compiles(add_up, types.int64(_ROW))
def _add_up(builder: ir.IRBuilder, row: ir.Value) -> ir.Value:
    return _call_llvm(builder, "vector.reduce.add", _WORD, row)


@_compiles(any_ones, types.boolean(_ROW))
def _any_ones(builder: ir.IRBuilder, row: ir.Value) -> ir.Value:
    return builder.icmp_unsigned("!=", _call_llvm(builder, "vector.reduce.or", _WORD, row), _WORD(0))


@_compiles(less, types.uint64(_ROW, _ROW))
def _less(builder: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    bit_a_lane = builder.icmp_unsigned("<", left, right)
    return builder.zext(builder.bitcast(bit_a_lane, _MASK), _WORD)


@_compiles(where, _ROW(types.uint64, _ROW, _ROW))
def _where(builder: ir.IRBuilder, mask: ir.Value, ones: ir.Value, zeros: ir.Value) -> ir.Value:
    bit_a_lane = builder.bitcast(builder.trunc(mask, _MASK), ir.VectorType(ir.IntType(1), LANES))
    return builder.select(bit_a_lane, ones, zeros)


@_compiles(operator.invert, _ROW(_ROW))
def _invert(builder: ir.IRBuilder, row: ir.Value) -> ir.Value:
    return builder.xor(row, _spread(builder, _WORD(-1)))


@_compiles(operator.lshift, _ROW(_ROW, types.int64))
def _shift_left(builder: ir.IRBuilder, row: ir.Value, bits: ir.Value) -> ir.Value:
    return builder.shl(row, _spread(builder, bits))


@_compiles(operator.rshift, _ROW(_ROW, types.int64))
def _shift_right(builder: ir.IRBuilder, row: ir.Value, bits: ir.Value) -> ir.Value:
    return builder.lshr(row, _spread(builder, bits))


for _operator, _instruction in {
    operator.and_: ir.IRBuilder.and_,
    operator.iand: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.ior: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
}.items():
    _compiles(_operator, _ROW(_ROW, _ROW))(_instruction)
