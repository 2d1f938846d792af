"""Numbers that know the rows that they came from.

A traced value is an ordinary int, fraction, float, text, list or dictionary that also holds a `Trace`.
Arithmetic on traced numbers unites their rows, and `min` and `max` return the number that they choose.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, TypeVar, cast

from pydantic import BaseModel

from smallgames.study.text import Worded

T = TypeVar("T")


class Formula(NamedTuple):
    """How a number was worked out, as in `"{} − {}"` with two operands.

    A template with no braces is a whole sentence, which the operands' own meaning follows.
    """

    template: str
    operands: tuple[object, ...]


@dataclass(eq=False, slots=True)
class Trace:
    """Where a value came from. It points to other traces, so that a long sum costs one step a term."""

    table: str = ""
    rows: Sequence[int] = ()  # counted from 1
    columns: tuple[str, ...] = ()
    is_key: bool = False  # only the rows' questions were read, and no answer can change those
    sources: Sequence["Trace"] = ()  # what the value was worked out from
    chosen_by: Sequence["Trace"] = ()  # what was only read on the way to it
    meaning: str | Formula | None = None  # a cell with none has its column's
    code: str | None = None
    rounded: bool = False


class Rows(NamedTuple):
    """The part of one table that is behind a value."""

    rows: set[int]
    among: set[int]  # those rows, and all that they were chosen from
    columns: dict[str, None]  # in the order of reading


def rows_behind(trace: Trace) -> dict[str, Rows]:
    """Follow a trace to its tables. Those that the value was worked out from come first."""
    found: dict[str, Rows] = {}
    seen: set[Trace] = set()
    sources, choosers = [trace], list[Trace]()
    while sources or choosers:
        is_source = bool(sources)
        each = (sources or choosers).pop()
        if each in seen:
            continue
        seen.add(each)
        (sources if is_source else choosers).extend(reversed(each.sources))
        choosers.extend(reversed(each.chosen_by))
        if not each.table:
            continue
        behind = found.get(each.table) or found.setdefault(each.table, Rows(set(), set(), {}))
        if is_source:
            behind.rows.update(each.rows)
            behind.columns.update(dict.fromkeys(each.columns))
        if is_source or not each.is_key:
            behind.among.update(each.rows)
    return found


def flattened(trace: Trace) -> Trace:
    """Return a trace of the same rows that is quick to follow."""
    named, read = rows_behind(trace), rows_behind(Trace(chosen_by=[trace]))
    return Trace(
        sources=[
            Trace(table, sorted(each.rows), tuple(each.columns), is_key=True) for table, each in named.items()
        ],
        chosen_by=[Trace(table, sorted(each.among)) for table, each in read.items()],
    )


class Traced:
    """What the traced types share. The underscore hides the trace from a text."""

    _trace: Trace


def _arithmetic(
    template: str, operate: Callable[..., object], swapped: bool = False
) -> Callable[..., object]:
    def method(*operands: object) -> object:
        if not all(isinstance(each, int | Fraction | float) for each in operands):
            return NotImplemented
        operands = operands[::-1] if swapped else operands
        return worked_out(operate(*map(bare, operands)), *operands, template=template)

    return method


class _Number(Traced):
    __add__, __radd__ = _arithmetic("{} + {}", operator.add), _arithmetic("{} + {}", operator.add, True)
    __sub__, __rsub__ = _arithmetic("{} − {}", operator.sub), _arithmetic("{} − {}", operator.sub, True)
    __mul__, __rmul__ = _arithmetic("{} × {}", operator.mul), _arithmetic("{} × {}", operator.mul, True)
    __truediv__ = _arithmetic("{} / {}", operator.truediv)
    __rtruediv__ = _arithmetic("{} / {}", operator.truediv, True)
    __neg__, __abs__ = _arithmetic("−{}", operator.neg), _arithmetic("|{}|", abs)

    def __repr__(self) -> str:
        return repr(bare(self))


class _Int(_Number, int): ...  # type: ignore[misc]


class _Fraction(_Number, Fraction): ...  # type: ignore[misc]


class _Float(_Number, float): ...  # type: ignore[misc]


class _Text(Traced, str): ...


class _List(Traced, list[object]): ...


class _Dict(Traced, dict[object, object]): ...


_TRACED: dict[type, type] = {
    int: _Int,
    Fraction: _Fraction,
    float: _Float,
    str: _Text,
    list: _List,
    dict: _Dict,
}
_BARE = {with_trace: without for without, with_trace in _TRACED.items()}


def bare(value: T) -> T:
    """Return the value without its trace."""
    kind = _BARE.get(type(value))
    return kind(value) if kind else value


def with_trace(value: T, trace: Trace) -> T:
    """Return a copy of the value that holds this trace. A flag, a None or a record cannot hold one."""
    kind = type(value) if type(value) in _BARE else _TRACED.get(type(value))
    if kind is None:
        return value
    copy = kind(value)
    copy._trace = trace
    return cast(T, copy)


def trace_of(value: object) -> Trace | None:
    """Return the value's own trace, or else one that unites those of its parts."""
    if isinstance(value, Traced):
        return value._trace
    if isinstance(value, Worded):
        return trace_of(value.value)
    parts = vars(value) if isinstance(value, BaseModel) else value
    parts = list(parts.values()) if isinstance(parts, dict) else parts
    sources = traces_of(parts) if isinstance(parts, list | tuple) else []
    return Trace(sources=sources, rounded=any(each.rounded for each in sources)) if sources else None


def is_traced(value: object) -> bool:
    """Tell whether a value or any of its parts has a trace. On a long list this beats `trace_of`."""
    return (
        any(map(is_traced, value))
        if type(value) in (list, tuple) and isinstance(value, Iterable)
        else bool(trace_of(value))
    )


def traces_of(values: Iterable[object]) -> list[Trace]:
    return [trace for value in values if (trace := trace_of(value))]


def retraced(value: T, change: Callable[[Trace | None], Trace]) -> T:
    """Return a copy in which the value and each of its parts have a trace made from their present one."""
    copy: object = value
    if isinstance(value, Worded) and value.value is not None:
        copy = Worded(value, retraced(value.value, change))
    elif isinstance(value, BaseModel):
        parts = {name: retraced(part, change) for name, part in value if part is not None}
        copy = value.model_copy(update=parts)
    elif isinstance(value, tuple):
        copy = getattr(value, "_make", tuple)([retraced(part, change) for part in value])
    elif isinstance(value, list):
        copy = with_trace([retraced(part, change) for part in value], change(trace_of(value)))
    elif isinstance(value, dict):
        parts = {name: retraced(part, change) for name, part in value.items()}
        copy = with_trace(parts, change(trace_of(value)))
    elif not isinstance(value, bool | None):
        copy = with_trace(value, change(trace_of(value)))
    return cast(T, copy)


def worked_out(value: T, *operands: object, template: str | None = None) -> T:
    """Give a value the rows of its operands. This is for any step that is not plain arithmetic."""
    sources = traces_of(operands)
    rounded = any(each.rounded for each in sources) or any(isinstance(each, float) for each in operands)
    formula = Formula(template, operands) if template else None
    return with_trace(value, Trace(sources=sources, meaning=formula, rounded=rounded))


def count(items: Iterable[object]) -> int:
    """Count the items. The count names the rows of them all."""
    counted = list(items)
    return with_trace(len(counted), Trace(sources=traces_of(counted)))


def explained(value: T, meaning: str | Formula | None, rounded: bool = False) -> T:
    """Say what a traced value means, in a reader's words, and whether it has been rounded."""
    trace = trace_of(value) or Trace()
    return with_trace(value, replace(trace, meaning=meaning, rounded=rounded or trace.rounded))
