"""A false value anywhere in a table is caught and located."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from falsehoods import false_json, false_text

from smallgames.audit import rows as row_checks
from smallgames.audit import statistics
from smallgames.results.folder import FAMILY, Folder, table_file
from smallgames.results.rows import row_cells
from smallgames.results.run import Run
from smallgames.study.cells import as_cells, spread
from smallgames.study.checking import faults
from smallgames.study.estimates import Inference
from smallgames.study.model import Tally
from smallgames.study.table import Table, from_csv, read_row, to_csv


def false_rows(cells, column):
    cell = cells[column]
    if column == "replies":
        # The deck's witnesses: any good reply is a true one. BB…BR is only level with a run of B.
        witnesses = json.loads(cell)
        run = min(witnesses)
        yield {**cells, column: json.dumps(witnesses | {run: run[:-1] + "R"}, separators=(",", ":"))}
    elif cell[:1] in ("[", "{"):
        wrong = (
            json.dumps(each, separators=(",", ":"), ensure_ascii=False)
            for each in false_json(json.loads(cell))
        )
        yield from ({**cells, column: each} for each in wrong)
    elif cell and f"{column}_decimal" in cells:
        yield cells | as_cells({column: Fraction(false_text(cell))})  # a careful forger mends the twin too
    else:
        yield {**cells, column: false_text(cell)}


def audit_of(spec, rows, full=True):
    """The audit's checks of one table with these rows, which saves rechecking all the others each time."""
    table = Table(spec, from_csv(to_csv(rows)), Inference(0.95))
    of_rows = row_checks.check(table)
    return [of_rows, *(row_checks.recheck({spec.name: table}, full) if of_rows.status == "passed" else [])]


def is_caught(spec, rows, index):
    """Whether those checks find a fault in this row. No other row is rechecked."""
    table = Table(spec, rows, Inference(0.95))
    of_rows = row_checks.check(table)
    if of_rows.status != "passed":
        return names_row([of_rows], index + 1)
    wrong = list(faults(spec.study, list(zip(spec.points, table.cells, strict=True)), [index], spec.lacking))
    return bool(wrong or (table.rows[index].tally and list(row_checks.replayed(table, [index]))))


def cut_down(spec, rows):
    """Keep the first dozen rows, and one for each set of filled columns, unless rows rest on each other."""
    if spec.study.checked_together:
        return spec, rows
    shapes = {tuple(map(bool, cells.values())): at for at, cells in reversed(list(enumerate(rows)))}
    kept = sorted({*range(min(12, len(rows))), *shapes.values()})
    labels = spec.labels and [spec.labels[at] for at in kept]
    return replace(spec, points=[spec.points[at] for at in kept], labels=labels), [rows[at] for at in kept]


def tables_in(path):
    folder = Folder(path)
    return [cut_down(spec, folder.cells(table_file(spec.name))) for spec in folder.config.tables()]


def missed_falsehoods(spec, rows):
    """Plant false values in each column, in a row that fills it. Count them, and list those not caught."""
    missed, tried, honest = [], 0, set()
    for column in rows[0]:
        filled = [at for at, cells in enumerate(rows) if cells[column]] or [0]
        at = max((at for at in filled if at < 12), default=filled[0])
        if at not in honest:
            assert not is_caught(spec, rows, at)
            honest.add(at)
        for wrong in false_rows(rows[at], column):
            tried += 1
            if not is_caught(spec, [*rows[:at], wrong, *rows[at + 1 :]], at):
                missed.append((spec.name, at + 1, column, wrong[column][:200]))
    return tried, missed


def names_row(checks, number, status="failed"):
    for check in (check for check in checks if check.status == status):
        spans = ", ".join(re.findall(r"rows? ([\d, -]*\d)", check.reason)).split(", ")
        if any(int(span.split("-")[0]) <= number <= int(span.split("-")[-1]) for span in spans if span):
            return True
    return False


def test_a_false_value_in_every_column_of_every_table(small_run):
    found = [missed_falsehoods(spec, rows) for spec, rows in tables_in(small_run)]
    assert [each for _, missed in found for each in missed] == []
    assert sum(tried for tried, _ in found) > 400


def test_a_false_value_in_every_column_of_the_family(small_run):
    folder = Folder(small_run)
    tables, rows = Run.read(folder.config, [small_run / "tables"]), folder.cells(FAMILY)
    assert statistics.family_file(tables, rows).status == "passed"
    for column in rows[0]:
        for wrong in false_rows(rows[6], column):
            assert names_row([statistics.family_file(tables, [*rows[:6], wrong, *rows[7:]])], 7), column
    assert names_row([statistics.family_file(tables, rows[:6] + rows[7:])], 7)


def test_a_dropped_row_an_extra_row_and_an_extra_column_in_every_table(small_run):
    for spec, rows in tables_in(small_run):
        assert names_row([row_checks.check(Table(spec, rows[1:], Inference(0.95)))], 1), spec.name
        assert names_row(audit_of(spec, [*rows, rows[0]]), len(rows) + 1), spec.name
        with_bonus = audit_of(spec, [cells | {"bonus": ""} for cells in rows])
        assert "no check covers its column 'bonus'" in with_bonus[0].reason


@pytest.mark.parametrize(("what", "layer"), [("exact", "truth"), ("wins", "replay")])
def test_a_forgery_with_all_its_statistics_mended(small_run, monkeypatch, what, layer):
    table = next(table for table in Folder(small_run).config.tables() if table.name == "penney-pairs")
    rows = Folder(small_run).cells("tables/penney-pairs.csv")
    _, answer, tally = read_row(table.study, rows[20])
    if what == "exact":
        answer = answer.model_copy(update={"exact": answer.exact + Fraction(1, 1000)})
    else:
        tally = Tally((tally.wins[0] - 1, tally.wins[1] + 1))
    rows[20] = row_cells(table, 20, as_cells(spread(answer)), tally, Inference(0.95))
    assert [check.name for check in audit_of(table, rows) if names_row([check], 21)] == [layer]

    monkeypatch.setattr(row_checks, "TRUTH_SECONDS", 0)
    monkeypatch.setattr(row_checks, "REPLAY_SECONDS", 0)
    hurried = [check for check in audit_of(table, rows, full=False) if check.name == layer]
    assert names_row(hurried, 21, "partial")
