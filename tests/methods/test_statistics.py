"""Intervals and p-values, held to their definitions by sums that use no beta function."""

from fractions import Fraction
from math import comb, sqrt

import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import special, stats

from smallgames.config import formats
from smallgames.methods import statistics

GAMES = st.integers(1, 12).flatmap(lambda digits: st.integers(2, 10**digits))


@st.composite
def counts(draw, games=GAMES):
    """Wins and games, with the wins at or near an end."""
    played = draw(games)
    few = draw(st.integers(0, min(played, 3)) | st.integers(0, min(played, 2000)))
    return draw(st.sampled_from([few, played - few])), played


def at_most(wins, games, chance):
    """The binomial tail: its nearest term in ball arithmetic, and the others as multiples of that."""
    chance = Fraction(chance)
    if wins < 0 or wins >= games or not 0 < chance < 1:
        return float(wins >= games or (wins >= 0 and chance <= 0))
    if wins > games * chance:
        return 1 - at_least(wins + 1, games, chance)
    with ctx.workprec(200):
        p = arb(chance.numerator) / chance.denominator
        ways = arb(games + 1).lgamma() - arb(wins + 1).lgamma() - arb(games - wins + 1).lgamma()
        nearest = float((ways + wins * p.log() + (games - wins) * (1 - p).log()).exp())
    reach = 200 + int(8 * sqrt(games * chance * (1 - chance)))
    fewer = np.arange(wins, max(0, wins - reach), -1, dtype=float)
    return nearest * (1 + np.cumprod(fewer / (games - fewer + 1) * float((1 - chance) / chance)).sum())


def at_least(wins, games, chance):
    return at_most(games - wins, games, 1 - Fraction(chance))


def meets_the_definition(found, wins, games, confidence):
    """Each end is within its last digit of the chance that leaves the right tail."""
    tail, less, more = (1 - confidence) / 2, 1 - 6e-9, 1 + 6e-9
    low = at_least(wins, games, found.low * less) <= tail <= at_least(wins, games, found.low * more)
    high = at_most(wins, games, found.high * more) <= tail <= at_most(wins, games, found.high * less)
    return (low if wins else found.low == 0) and (high if wins < games else found.high == 1)


@settings(deadline=None, max_examples=200)
@given(counts(), st.sampled_from([0.5, 0.95, 0.999, 1 - 1e-9]))
@example((1000, 2 * 10**8), 0.95)
@example((333_333_333_333, 10**12), 0.95)
@example((7 * 10**7, 10**8), 0.999)
def test_an_interval_is_clopper_and_pearsons(sample, confidence):
    wins, games = sample
    found = statistics.proportion(wins, games, Fraction(1, 2), confidence)
    assert meets_the_definition(found, wins, games, confidence)
    assert found.low <= found.estimate <= found.high
    assert found.low < 1
    assert (found.estimate == 1) == (found.high == 1 and wins == games)


@settings(deadline=None, max_examples=200)
@given(counts(), st.integers(-70, 70))
@example((333_333_333_333, 10**12), 50)
@example((9 * 10**9, 10**10), -20)
def test_a_p_value_is_twice_the_lesser_tail(sample, tenths_of_errors):
    wins, games = sample
    expected = wins + Fraction(tenths_of_errors * round(sqrt(1 + wins * (games - wins) / games)), 10)
    exact = min(max(expected, Fraction(1, 10)), games - Fraction(1, 10)) / games
    right = min(1, 2 * at_most(wins, games, exact), 2 * at_least(wins, games, exact))
    assert statistics.proportion(wins, games, exact, 0.95).p_value == pytest.approx(right, rel=1e-7, abs=0)


def test_a_rare_win_in_many_games():
    found = statistics.proportion(1000, 2 * 10**8, Fraction(1, 200_000), 0.95)
    assert (found.low, found.high, found.covered) == (4.6948658e-06, 5.31975983e-06, True)


@settings(deadline=None)
@given(st.integers(2, 10**6).flatmap(lambda games: st.tuples(st.integers(0, games), st.just(games))))
def test_what_format_1_had_right_keeps_its_digits(sample):
    released = formats.released(1).inference(0.95).chance(*sample, Fraction(1, 3))
    if meets_the_definition(released, *sample, 0.95):
        assert statistics.proportion(*sample, Fraction(1, 3), 0.95) == released


def test_an_impossible_outcome_is_rejected_outright():
    assert [statistics.proportion(wins, 100, Fraction(0), 0.95).p_value for wins in (0, 1)] == [1, 0]
    assert [statistics.proportion(wins, 100, Fraction(1), 0.95).p_value for wins in (100, 99)] == [1, 0]


@settings(deadline=None)
@given(GAMES, GAMES, st.integers(0, 60), st.integers(0, 60), st.booleans())
@example(10**10, 10**10, 5, 9, True)
def test_two_samples_get_fishers_exact_test(games, other_games, few, other_few, as_losses):
    few, other_few = min(few, games), min(other_few, other_games)
    both = few + other_few
    ways = [comb(games, count) * comb(other_games, both - count) for count in range(both + 1)]
    right = sum(each for each in ways if each * 10**9 <= ways[few] * (10**9 + 1)) / sum(ways)
    wins = [games - few, other_games - other_few] if as_losses else [few, other_few]
    found = statistics.same_proportion(wins, [games, other_games])
    assert found == pytest.approx(right, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize(
    ("wins", "games", "right"),
    [
        ([5, 9], [10**10, 10**10], 0.424),
        ([0, 10**11], [10**12, 10**12], 0),
        ([5 * 10**11, 5 * 10**11 + 10**6], [10**12, 10**12], 2 * special.ndtr(-sqrt(2))),
        ([5000, 10_300], [10**4, 2 * 10**4], stats.chi2_contingency([[5000, 10_300], [5000, 9700]]).pvalue),
    ],
)
def test_two_large_samples(wins, games, right):
    assert statistics.same_proportion(wins, games) == pytest.approx(right, rel=1e-3)


def test_holm_steps_down():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005, 0.9]) == [0.04, 0.09, 0.09, 0.025, 0.9]


def test_the_detectable_bias_is_detected_nine_times_in_ten():
    games, half = 10**6, Fraction(1, 2)
    bias = statistics.detectable(statistics.proportion(0, games, half, 0.95).error, 0.001, 300)
    wins = np.arange(500_000, 510_000)
    least = wins[300 * 2 * stats.binom.sf(wins - 1, games, 0.5) <= 0.001].min()
    assert stats.binom.sf(least - 1, games, 0.5 + bias) == pytest.approx(statistics.POWER, abs=0.002)


@pytest.mark.parametrize("pool", [2, 30, 400])
def test_the_pool_detects_its_common_bias_nine_times_in_ten(pool):
    bias = statistics.detectable_in_pool(pool, 0.001, 500)
    noise = np.random.default_rng(1).normal(size=(2000, pool))
    runs = 2 * special.ndtr(-abs(noise + bias))
    detected = np.mean([500 * statistics.pooled(list(run)) <= 0.001 for run in runs])
    assert detected == pytest.approx(statistics.POWER, abs=0.04)


def test_the_pool_is_fishers_combination():
    p_values = [0.01, 0.2, 0.7]
    assert statistics.pooled(p_values) == pytest.approx(stats.combine_pvalues(p_values).pvalue)
    assert statistics.pooled([0.5, 0]) == 0
