"""A sweep's own columns: the names under `for`, and those that formulas work out from the rest of a row."""

import json
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from smallgames.study.cells import TWIN, Cells, as_cells, compact, fields, plain, spread
from smallgames.study.errors import BadInput
from smallgames.study.fields import read_list
from smallgames.study.model import AnyStudy, Model, Nested, TableSpec
from smallgames.study.reading import at, marker
from smallgames.study.table import read_row

if TYPE_CHECKING:
    from smallgames.study.formula import Formula, Value

_FRACTION = re.compile(r"-?\d+/[1-9]\d*")
#: The names by which a formula or a table reads a simulation. They are worked out from `simulated`.
ESTIMATE = re.compile(r"(estimate|low|high)(_within)?(_[1-9]\d*)?")


def compiled(source: str) -> "Formula":
    from smallgames.study.formula import formula  # late, since most tables need no Jinja

    return formula(source)


def computed_cells(spec: TableSpec, cells: Cells) -> Cells:
    """Work out a sweep's `columns` for one row, from the row's other cells."""
    if not spec.computed:
        return {}
    others = {
        column: cell for column, cell in cells.items() if column.removesuffix(TWIN) not in spec.computed
    }
    row = values_in(spec.study, others, spec.computed.values())
    keys = [key for key in others if key not in spec.study.answer.model_fields and not key.endswith(TWIN)]
    try:
        with at("sweeps", spec.name):
            return own_cells(work_out(spec.computed, row))
    except BadInput as error:
        point = ", ".join(f"{key} {others[key]}" for key in keys[:3])
        raise BadInput(f"{error.line()}, in the row with {point}{advice(error)}") from None


def advice(error: BadInput) -> str:
    return "; to leave such a cell empty, write it like `a / b if b else none`" * ("by zero" in str(error))


def work_out(formulas: Mapping[str, str], row: Mapping[str, "Value"]) -> dict[str, "Value"]:
    """Work out the formulas in order. One that can give a fraction always does, so every row has its twin."""
    known: dict[str, Value] = dict(row)
    for name, source in formulas.items():
        formula = compiled(source)
        with at("columns", name):
            value = formula(known)
        if type(value) is int and (formula.divides or _has_fractions([known.get(n) for n in formula.names])):
            value = Fraction(value)
        # The last digits of a float may differ between machines.
        known[name] = float(f"{value:.12g}") if isinstance(value, float) else value
        if isinstance(value, Fraction):
            known[name + TWIN] = float(as_cells({name: value})[name + TWIN])
    return {name: known[name] for name in formulas}


def _has_fractions(value: "Value") -> bool:
    return any(map(_has_fractions, value)) if isinstance(value, list) else isinstance(value, Fraction)


def values_in(study: AnyStudy, cells: Cells, formulas: Iterable[str] = ()) -> dict[str, "Value"]:
    """Read a row as its formulas see it: its cells, its lists both whole and spread, and its estimates."""
    point, answer, _ = read_row(study, cells)
    exact = keys_of(point, formulas) | plain(fields(answer) | spread(answer), exact=True)
    others = {column: cell_value(cells, column) for column in cells if column not in exact}
    return estimates_in(cells) | others | exact


def keys_of(point: Model, formulas: Iterable[str] = ()) -> dict[str, "Value"]:
    """Give a point's keys. A set such as `take`, which it holds as text, is a list if a formula reads it."""
    keys: dict[str, Value] = plain(dict(point) | spread(point), exact=True)
    for name in {name for source in formulas for name in compiled(source).names}:
        field = type(point).model_fields.get(name)
        if field and field.annotation is str and marker(field, Nested):
            keys[name] = numbers_in(name, keys[name])
    return keys


def numbers_in(key: str, written: object) -> list["Value"]:
    """Write out a set of whole numbers such as `1-3,8`."""
    from smallgames.study.formula import MOST_ITEMS

    runs = [re.findall(r"\d+", str(run)) or ["0"] for run in read_list(written)]
    ranges = [range(int(ends[0]), int(ends[-1]) + 1) for ends in runs]
    if sum(each.stop - each.start for each in ranges) > MOST_ITEMS:
        raise BadInput(f"a formula reads `{key}`, which has more than {MOST_ITEMS:,} numbers; use its ends")
    return [*sorted({number for each in ranges for number in each})]


def estimates_in(cells: Cells) -> dict[str, "Value"]:
    """Name a row's estimates, which are exact shares or means, and the ends of their intervals.

    They are numbered by player, like `estimate_2`. A name with no number is the last of them.
    """
    if not cells.get("simulated"):
        return {}
    simulated = json.loads(cells["simulated"])
    counts = [simulated["total"]] if "total" in simulated else simulated["wins"]
    groups = {"": (counts, simulated["intervals"])}
    named: dict[str, Value] = {}
    for group, (counts, intervals) in groups.items():
        for player, (count, (low, high)) in enumerate(zip(counts, intervals, strict=True), 1):
            for word, value in (
                ("estimate", Fraction(count, simulated["games"])),
                ("low", low),
                ("high", high),
            ):
                named |= dict.fromkeys((word, f"{word}{group}", f"{word}{group}_{player}"), value)
    return named


def own_cells(values: Mapping[str, "Value"]) -> Cells:
    """Write a sweep's own values as cells that `cell_value` reads back, though no model gives their types."""
    cells = as_cells({name: _whole_inside(value) for name, value in values.items()})
    for name, value in values.items():
        # A text is put in quotes if it would read as something else, here or in a spreadsheet.
        if isinstance(value, str) and not (value[:1].isalnum() and cell_value(cells, name) == value):
            cells[name] = compact(value)
    return cells


def _whole_inside(value: "Value") -> "Value":
    if not isinstance(value, list):
        return value
    return [int(x) if isinstance(x, Fraction) and x.denominator == 1 else _whole_inside(x) for x in value]


def cell_value(cells: Cells, column: str) -> "Value":
    """Read a cell that is no field of the study: a twin, a simulation, or a column of the sweep's own."""
    cell = cells[column]
    if not cell:
        return None
    if column.endswith(TWIN):
        return float(cell)
    if cells.get(column + TWIN) or _FRACTION.fullmatch(cell):
        return Fraction(cell)
    try:
        value: Value = json.loads(cell)
    except ValueError:
        return cell
    return _fractions_inside(value) if isinstance(value, list) else value


def _fractions_inside(value: "Value") -> "Value":
    if isinstance(value, list):
        return [_fractions_inside(item) for item in value]
    return Fraction(value) if isinstance(value, str) and _FRACTION.fullmatch(value) else value


def reads_simulation(name: str) -> bool:
    return name in ("simulate", "seed", "simulated") or bool(ESTIMATE.fullmatch(name))


def comparable_columns(
    ours: Mapping[str, str], theirs: Mapping[str, str], our_cells: Cells, their_cells: Cells
) -> list[str]:
    """List the computed columns that two runs must agree on, given their formulas and a row of each.

    Such a column has the same formula in both, and reads only exact cells that are the same in both.
    """
    same: list[str] = []

    def is_shared(name: str) -> bool:
        name = name.removesuffix(TWIN)
        if name in ours or name in theirs:
            return name in same
        return not reads_simulation(name) and our_cells.get(name) == their_cells.get(name)

    for column, source in ours.items():
        if theirs.get(column) == source and all(map(is_shared, compiled(source).names)):
            same.append(column)
    return same
