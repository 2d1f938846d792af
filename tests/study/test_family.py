"""Holm's family with its pooled test, on counts that are drawn here, so that a bias can be planted."""

from fractions import Fraction
from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from smallgames.audit import rows
from smallgames.audit.statistics import verdict
from smallgames.config import formats
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.studies import RACE
from smallgames.results.rows import row_cells
from smallgames.sections.common.reader import Handle, Reader
from smallgames.sections.simulation import values
from smallgames.study.cells import as_cells, spread
from smallgames.study.estimates import Inference
from smallgames.study.family import FAMILY_COLUMNS, Family
from smallgames.study.model import Tally
from smallgames.study.patterns import all_pairs
from smallgames.study.table import Table

RACES = Handle("races", RACE)
ALPHA = Fraction(1, 1000)
FORMAT_1 = formats.released(1)


def family_of(points, bias=0.0, release=None):
    """Each race's favourite wins `bias` standard errors too often. Over mirror pairs, that sums to 0."""
    spec, random = RACES.of(points), np.random.default_rng(1)
    inference = (release.inference if release else Inference)(0.95)
    cells = []
    for index, point in enumerate(points):
        answer = RACE.solve(point)
        chances = np.array(answer.win, dtype=float)
        if bias:
            chances += bias * np.sign(chances - 0.5) * sqrt(chances.prod() / point.simulate)
        tally = Tally(tuple(map(int, random.multinomial(point.simulate, chances))))
        cells.append(row_cells(spec, index, as_cells(spread(answer)), tally, inference))
    return (release.family if release else Family)({RACES.name: Table(spec, cells, inference)}, ALPHA)


def duels(length, games=10**6):
    return [Race(patterns=pair, simulate=games, seed=1) for pair in all_pairs(length, "HT")]


def judged(family):
    return verdict(SimpleNamespace(family=family, tables=family.tables))


def test_an_honest_run_passes():
    family = family_of(duels(4))
    assert (family.pool.size, family.tests, judged(family).status) == (240, 241, "passed")


def test_the_pool_catches_a_bias_that_each_comparison_misses():
    family = family_of(duels(4), bias=1)
    assert not any(member.rejected for member in family.members)
    assert family.pool.rejected
    assert judged(family).status == "failed"
    assert "stray too far together" in judged(family).reason
    assert judged(family_of(duels(4), bias=1, release=FORMAT_1)).status == "passed"


def test_a_gross_bias_names_its_row_and_a_retest():
    check = judged(family_of([Race(patterns=("HHH", "THH"), simulate=10**4, seed=1)], bias=9))
    assert "row 1 of races.csv" in check.reason
    assert check.reason.endswith("smallgames penney HHH THH --simulate 100000 --seed 2")


def test_the_pool_takes_one_comparison_from_each_stream():
    three = ("HH", "TH", "TT")
    runs = [(1000, 1), (5000, 1), (2000, 1), (1000, 2)]
    family = family_of([Race(patterns=three, simulate=games, seed=seed) for games, seed in runs])
    pooled = [(each.row, each.comparison.outcome) for each in family.members if each.pooled]
    assert pooled == [(2, "TT wins"), (4, "TT wins")]
    assert [row["pooled_p"] for row in family.cells() if row["pooled_p"]] == [str(family.pool.p_value)] * 2


def test_one_stream_makes_no_pool():
    assert family_of(duels(2)[:1]).pool is None


@pytest.mark.parametrize(("release", "columns"), [(None, FAMILY_COLUMNS), (FORMAT_1, FAMILY_COLUMNS[:-1])])
def test_the_file_has_a_row_for_each_comparison_and_no_other(release, columns):
    lines = family_of(duels(2), release=release).cells()
    assert [row["row"] for row in lines] == [str(number) for number in range(1, 13)]
    assert all(set(row) == set(columns) for row in lines)


@pytest.mark.parametrize(("games", "bias"), [(2, None), (20, None), (10**6, pytest.approx(0.0026, abs=1e-4))])
def test_only_a_possible_bias_is_called_detectable(games, bias):
    family = family_of(duels(2, games))
    reader = Reader(family.tables, family)
    assert values.detectable(reader) == bias


def test_a_common_bias_is_stated_only_where_the_counts_are_large_and_is_much_smaller():
    few, many = (family_of(duels(3, games)) for games in (1000, 10**6))
    assert values.errors_in_common(Reader(few.tables, few)) is None
    reader = Reader(many.tables, many)
    assert values.errors_in_common(reader) < values.errors_alone(reader) / 4


def test_a_row_is_audited_by_the_formulas_of_its_own_format():
    """SciPy 1.17 and 1.18 get this row's interval wrong, and format 1 holds what they gave."""
    point = Race(patterns=("H", "T"), p=Fraction(1, 200_000), simulate=2 * 10**8, seed=29)
    spec, answer = RACES.of([point]), as_cells(spread(RACE.solve(point)))
    for inference in (FORMAT_1.inference(0.95), Inference(0.95)):
        cells = row_cells(spec, 0, answer, Tally((1000, 2 * 10**8 - 1000)), inference)
        assert rows.check(Table(spec, [cells], inference)).status == "passed"
    assert "[4.6948658e-06,5.31975983e-06]" in cells["simulated"]
