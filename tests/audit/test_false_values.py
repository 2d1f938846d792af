"""A false value anywhere, with the manifest repaired, is caught and located."""

import json
import re
from fractions import Fraction

import pytest
from falsehoods import false_json, false_text
from support import forge

from smallgames.audit import rows as row_checks
from smallgames.audit import statistics
from smallgames.results.folder import FAMILY, Folder, table_file
from smallgames.results.rows import row_cells
from smallgames.results.run import Run
from smallgames.study.cells import as_cells, spread
from smallgames.study.checking import faults
from smallgames.study.estimates import Inference
from smallgames.study.model import Tally
from smallgames.study.table import Table, read_row, to_csv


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


def audit_of(path, spec, full=True):
    """The audit's checks of one table, which saves rechecking all the others each time."""
    inference = Inference(0.95)
    table = Table(spec, Folder(path).cells(table_file(spec.name)), inference)
    of_rows = row_checks.check(table)
    return [of_rows, *(row_checks.recheck({spec.name: table}, full) if of_rows.status == "passed" else [])]


def is_caught(path, spec, index):
    """Whether those checks find a fault in this row. No other row is rechecked."""
    table = Table(spec, Folder(path).cells(table_file(spec.name)), Inference(0.95))
    of_rows = row_checks.check(table)
    if of_rows.status != "passed":
        return names_row([of_rows], index + 1)
    wrong = list(faults(spec.study, list(zip(spec.points, table.cells, strict=True)), [index]))
    return bool(wrong or (table.rows[index].tally and list(row_checks.replayed(table, [index]))))


def names_row(checks, number, status="failed"):
    for check in (check for check in checks if check.status == status):
        spans = ", ".join(re.findall(r"rows? ([\d, -]*\d)", check.reason)).split(", ")
        if any(int(span.split("-")[0]) <= number <= int(span.split("-")[-1]) for span in spans if span):
            return True
    return False


def test_a_false_value_in_every_column_of_every_table(copy):
    missed, tried = [], 0
    for table in Folder(copy).config.tables():
        file = table_file(table.name)
        rows, honest = Folder(copy).cells(file), set()
        for column in rows[0]:
            at = max((at for at, cells in enumerate(rows[:12]) if cells[column]), default=0)
            if at not in honest:
                forge(copy, file, to_csv(rows))
                assert not is_caught(copy, table, at)
                honest.add(at)
            for wrong in false_rows(rows[at], column):
                forge(copy, file, to_csv([*rows[:at], wrong, *rows[at + 1 :]]))
                tried += 1
                if not is_caught(copy, table, at):
                    missed.append((file, at + 1, column, wrong[column][:200]))
        forge(copy, file, to_csv(rows))
    assert not missed
    assert tried > 400


def test_a_false_value_in_every_column_of_the_family(small_run):
    folder = Folder(small_run)
    tables, rows = Run.read(folder.config, [small_run / "tables"]), folder.cells(FAMILY)
    assert statistics.family_file(tables, rows).status == "passed"
    for column in rows[0]:
        for wrong in false_rows(rows[6], column):
            assert names_row([statistics.family_file(tables, [*rows[:6], wrong, *rows[7:]])], 7), column
    assert names_row([statistics.family_file(tables, rows[:6] + rows[7:])], 7)


def test_a_dropped_row_an_extra_row_and_an_extra_column_in_every_table(copy):
    for table in Folder(copy).config.tables():
        file = table_file(table.name)
        rows = Folder(copy).cells(file)
        forge(copy, file, to_csv(rows[1:], rows[0]))
        assert names_row(audit_of(copy, table), 1), file
        forge(copy, file, to_csv([*rows, rows[0]]))
        assert names_row(audit_of(copy, table), len(rows) + 1), file
        forge(copy, file, to_csv([cells | {"bonus": ""} for cells in rows]))
        assert "no check covers its column 'bonus'" in audit_of(copy, table)[0].reason


@pytest.mark.parametrize(("what", "layer"), [("exact", "truth"), ("wins", "replay")])
def test_a_forgery_with_all_its_statistics_mended(copy, monkeypatch, what, layer):
    table = next(table for table in Folder(copy).config.tables() if table.name == "penney-pairs")
    rows = Folder(copy).cells("tables/penney-pairs.csv")
    _, answer, tally = read_row(table.study, rows[20])
    if what == "exact":
        answer = answer.model_copy(update={"exact": answer.exact + Fraction(1, 1000)})
    else:
        tally = Tally((tally.wins[0] - 1, tally.wins[1] + 1))
    rows[20] = row_cells(table, 20, as_cells(spread(answer)), tally, Inference(0.95))
    forge(copy, "tables/penney-pairs.csv", to_csv(rows))
    assert [check.name for check in audit_of(copy, table) if names_row([check], 21)] == [layer]

    monkeypatch.setattr(row_checks, "TRUTH_SECONDS", 0)
    monkeypatch.setattr(row_checks, "REPLAY_SECONDS", 0)
    hurried = [check for check in audit_of(copy, table, full=False) if check.name == layer]
    assert names_row(hurried, 21, "partial")
