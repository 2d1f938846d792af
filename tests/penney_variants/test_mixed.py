"""Choosing at once: the simplex method against the certificate, and both against SciPy."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from smallgames.games.penney.rules import mirror
from smallgames.games.penney.variants import describe
from smallgames.games.penney.variants.questions import Mixed
from smallgames.games.penney.variants.rules import choices
from smallgames.games.penney.variants.solve import mixed as solve
from smallgames.games.penney.variants.verify import mixed as verify
from smallgames.games.penney.verify.chain import second_wins
from smallgames.study.errors import Disagreement


@settings(max_examples=40)
@given(st.integers(1, 4), st.fractions(Fraction(1, 50), Fraction(49, 50), max_denominator=50))
def test_both_methods_agree(length, p):
    point = Mixed(length=length, p=p)
    answer = solve.strategies(point)
    assert verify.strategies(point, {point: answer}) == answer


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_a_fair_coin_treats_heads_and_tails_alike(length):
    point = Mixed(length=length)
    answer = solve.strategies(point)
    assert verify.strategies(point, {point: answer}) == answer
    assert {mirror(pattern): share for pattern, share in answer.strategy.items()} == answer.strategy


@pytest.mark.parametrize(("length", "p"), [(3, "1/2"), (4, "1/2"), (4, "0.6")])
def test_scipy_finds_the_same_greatest_share_for_each_pattern(length, p):
    point, patterns = Mixed(length=length, p=p), choices(length)
    wins = [[float(second_wins(b, a, point.p)) if a != b else 0.5 for b in patterns] for a in patterns]
    corners = solve.strategies(point).corners
    for pattern, aim in zip(patterns, np.eye(len(patterns)), strict=True):
        most = -linprog(-aim, wins, [0.5] * len(patterns), [[1] * len(patterns)], [1]).fun
        assert most == pytest.approx(max(corner.get(pattern, 0) for corner in corners), abs=1e-7)


def test_only_the_stated_optimal_strategy_passes():
    point = Mixed(length=3)
    answer = solve.strategies(point)

    def checked(strategy):
        return verify.strategies(point, {point: answer.model_copy(update={"strategy": strategy})})

    for wrong in (*answer.corners, {}, {"HHH": 1}, dict.fromkeys(answer.usable, Fraction(1, 4))):
        with pytest.raises(Disagreement):
            checked(wrong)
    # These pass the certificate, and are then corrected.
    other = {
        pattern: (share + answer.corners[0].get(pattern, 0)) / 2 for pattern, share in answer.strategy.items()
    }
    doubled = {pattern: 2 * share for pattern, share in answer.strategy.items()}
    assert checked(other) == checked(doubled) == answer


def test_the_answer_reads_well():
    point = Mixed(length=3)
    text = describe.strategies(point, solve.strategies(point))
    assert "4/9 (0.4444)" in text
    assert "4 of the 8 patterns" in text
