"""Points and answers as plain JSON and as a table's cells, and back."""

import json
import re
from collections.abc import Mapping, Sequence
from decimal import Context
from fractions import Fraction
from functools import cache
from itertools import count, takewhile
from typing import TypeAlias, TypeVar, overload

from smallgames.study.model import Model, PerPlayer, Point
from smallgames.study.reading import marker, validated

M = TypeVar("M", bound=Model)
#: One row of a table as its file holds it: each column's text.
Cells = dict[str, str]
Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
#: A fraction's column has a twin, named with this ending, that holds its rounded decimal.
TWIN = "_decimal"
_JSON = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
_DECIMALS = Context(prec=12)


def fields(model: Model) -> dict[str, object]:
    """Give a point's keys, less its simulation, or those of an answer's fields that were set."""
    if isinstance(model, Point):
        return {
            key: value
            for key, value in vars(model).items()
            if value not in (None, ()) and key not in ("simulate", "seed")
        }
    return {key: value for key, value in vars(model).items() if key in model.model_fields_set}


@overload
def plain(value: Model | Mapping[str, object]) -> dict[str, Json]: ...
@overload
def plain(value: object) -> Json: ...
@overload
def plain(value: Model | Mapping[str, object], exact: bool) -> dict[str, object]: ...
@overload
def plain(value: object, exact: bool) -> object: ...
def plain(value: object, exact: bool = False) -> object:
    """Turn models into dictionaries, tuples into lists, and fractions into text unless kept `exact`."""
    if value is None or isinstance(value, str | int):  # most are, and the tests below are slow
        return value
    if isinstance(value, Fraction):
        return value if exact else str(value)
    if isinstance(value, list | tuple):
        return [plain(item, exact) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item, exact) for key, item in value.items()}
    return plain(fields(value), exact) if isinstance(value, Model) else value


def compact(value: object) -> str:
    """Write a value as JSON without spaces."""
    return _JSON.encode(plain(value))


def spread(model: Model) -> dict[str, object]:
    """Give a model's fields by column. A list with an entry for each player becomes `win_1`, `win_2`, …"""
    columns: dict[str, object] = {}
    for key, value in fields(model).items():
        if key in _per_player(type(model)) and isinstance(value, list | tuple):
            columns |= {f"{key}_{player}": entry for player, entry in enumerate(value, 1)}
        else:
            columns[key] = value
    return columns


@cache
def _per_player(model: type[Model]) -> set[str]:
    return {key for key, field in model.model_fields.items() if marker(field, PerPlayer) is not None}


def as_cells(columns: Mapping[str, object]) -> Cells:
    """Write values as text, and add a decimal twin for each fraction."""
    twins = {
        key + TWIN: f"{_DECIMALS.divide(value.numerator, value.denominator):g}"
        for key, value in columns.items()
        if type(value) is Fraction
    }
    return {key: _cell(value) for key, value in columns.items()} | twins


def without(lacking: frozenset[str], cells: Cells) -> Cells:
    """Drop the columns that hold these fields."""
    if not lacking:
        return cells
    return {column: cell for column, cell in cells.items() if field_of(column) not in lacking}


def field_of(column: str) -> str:
    """Name the field that a column holds: `win` for `win_2` and for `win_2_decimal`."""
    return re.sub(r"_\d+$", "", column.removesuffix(TWIN))


def _cell(value: object) -> str:
    if value is None:
        return ""
    return str(value) if type(value) in (str, int, Fraction) else compact(value)


def from_cells(model: type[M], cells: Mapping[str, str]) -> M:
    """Read a point or an answer from a row. An optional field whose cell is empty or absent stays unset."""
    given: dict[str, object] = {}
    for key, field in model.model_fields.items():
        cell = cells.get(key, "")
        if key in _per_player(model) and cells.get(f"{key}_1"):
            given[key] = [
                _value(each) for each in takewhile(bool, (cells.get(f"{key}_{n}", "") for n in count(1)))
            ]
        elif (key in cells and field.annotation is str) or (cell and field.annotation == str | None):
            given[key] = cell
        elif cell or field.is_required():
            given[key] = _value(cell)
    return validated(model, given)


def _value(cell: str) -> object:
    return json.loads(cell) if cell[:1] in ("[", "{") else cell or None
