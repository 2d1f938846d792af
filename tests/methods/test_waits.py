"""The test of waits, against their law as the rules give it, flip by flip."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import special, stats

from smallgames.games.penney.questions.race import Race
from smallgames.methods import waits

FLIPS = 3000


def weights_of(pattern, p=Fraction(1, 2)):
    return Race(patterns=(pattern,), p=p).overlap_weights()


def judged(total, games, weights, confidence=0.95):
    return waits.mean(total, games, sum(weights.values()), weights, confidence)


def law_of_total(pattern, p, games):
    """The chance of each total of flips, below FLIPS."""
    one, last_flips = np.zeros(FLIPS), {"": 1.0}
    for flip in range(1, FLIPS):
        after = Counter()
        for seen, chance in last_flips.items():
            after[(seen + "H")[-len(pattern) :]] += chance * p
            after[(seen + "T")[-len(pattern) :]] += chance * (1 - p)
        one[flip], last_flips = after.pop(pattern, 0), after
    total = one
    for _ in range(games - 1):
        total = np.convolve(total, one)[:FLIPS]
    return total


@pytest.mark.parametrize(
    ("pattern", "p", "games"),
    [("HTH", 0.5, 2), ("HTH", 0.5, 100), ("HT", 0.5, 3), ("HHHH", 0.99, 2), ("HHT", 0.75, 10)],
)
def test_each_tail_is_exact(pattern, p, games):
    chances = law_of_total(pattern, p, games)
    law = waits.Law(weights_of(pattern, Fraction(str(p))))
    likely = np.flatnonzero(chances > 1e-14)
    for total in np.linspace(likely[0], likely[-1], 25, dtype=int):
        right = (chances[:total].sum(), chances[total:].sum())
        assert law.split(int(total) - games * len(pattern), games) == pytest.approx(right, rel=1e-8, abs=0)


@settings(deadline=None, max_examples=15)
@given(
    st.integers(1, 12).flatmap(lambda digits: st.integers(3, 10**digits)),
    st.sampled_from([Fraction(1, 1000), Fraction(1, 2), Fraction(199_999, 200_000)]),
    st.floats(-7, 7),
)
@example(10**12, Fraction(1, 2), 5)
@example(2, Fraction(1, 2), -7)
def test_waits_for_one_symbol_follow_the_negative_binomial_at_any_size(games, p, errors):
    """At an end of the interval, the tilted law is that of another coin."""
    tails = max(0, round((games * (1 - p) + errors * sqrt(games * (1 - p))) / p))
    found, q = judged(games + tails, games, weights_of("H", p)), float(1 - p)

    def at_least(count, mean):
        return special.betainc(count, games, max(0, 1 - 1 / mean)) if count else 1

    lesser = min(special.betainc(tails, games, q) if tails else 1, special.betaincc(tails + 1, games, q))
    assert found.p_value == pytest.approx(min(1, 2 * lesser), rel=1e-7, abs=0)
    less, more = 1 - 6e-9, 1 + 6e-9
    assert at_least(tails + 1, found.high * less) <= 0.975 <= at_least(tails + 1, found.high * more)
    if tails:
        assert at_least(tails, found.low * less) <= 0.025 <= at_least(tails, found.low * more)
    else:
        assert found.low == 1


@pytest.mark.parametrize("total", [300, 850, 870, 1000, 1150, 1160, 10**5])
def test_the_interval_holds_the_exact_mean_just_when_the_test_passes(total):
    found = judged(total, 100, weights_of("HTH"))
    assert found.covered == (found.p_value > 0.05)
    assert 3 <= found.low <= found.estimate <= found.high


def test_a_false_mean_is_rejected_though_the_games_are_honest():
    assert waits.mean(10**7, 10**6, Fraction(11), weights_of("HTH"), 0.95).p_value < 1e-100


def test_honest_runs_are_rejected_no_more_often_than_promised_where_students_test_was():
    runs = np.random.default_rng(1).geometric(1 / 10, size=(3000, 10))
    law = waits.Law(weights_of("H", Fraction(1, 10)))
    totals = Counter(map(int, runs.sum(axis=1)))
    ours = sum(
        count
        for total, count in totals.items()
        if 2 * min(law.split(total - 10, 10)[1], law.split(total - 9, 10)[0]) <= 0.001
    )
    students = sum(stats.ttest_1samp(runs, 10, axis=1).pvalue <= 0.001)
    assert ours <= 9 < 30 < students  # 3 are promised on average


def test_two_samples_of_any_sizes():
    weights = weights_of("HTH")
    # Two waits of 3 flips have chance 1/64, however many games the other sample holds.
    assert waits.same_mean([6, 10**9], [2, 10**8], weights) == pytest.approx(2 / 64, rel=0.01)
    three_errors = round(3 * sqrt(2 * 58 * 10**8))
    apart = waits.same_mean([10**9, 10**9 + three_errors], [10**8] * 2, weights)
    assert apart == pytest.approx(2 * special.ndtr(-3), rel=0.01)
    assert waits.same_mean([11_000_000] * 2, [10**6] * 2, weights) == 1
