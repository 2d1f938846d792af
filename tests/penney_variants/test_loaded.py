"""The loaded coin: the sweep over p against single values of p, and the certificate against false claims."""

from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from smallgames.games.penney.variants import describe
from smallgames.games.penney.variants.questions import Breakpoint, Loaded, value_at
from smallgames.games.penney.variants.rules import HALF, choices
from smallgames.games.penney.variants.solve import loaded as solve
from smallgames.games.penney.variants.verify import loaded as verify
from smallgames.games.penney.verify.chain import second_wins
from smallgames.study.errors import Disagreement


@cache
def solved(length):
    return solve.regimes(Loaded(length=length))


def passes(length, claim):
    point = Loaded(length=length)
    try:
        return verify.regimes(point, {point: claim}) == claim
    except Disagreement:
        return False


def changed(length, field, index, **update):
    items = list(getattr(solved(length), field))
    items[index] = items[index].model_copy(update=update)
    return solved(length).model_copy(update={field: items})


def spliced(length, start, end, breakpoints=(), intervals=()):
    answer = solved(length)
    return answer.model_copy(
        update={
            "breakpoints": [*answer.breakpoints[:start], *breakpoints, *answer.breakpoints[end:]],
            "intervals": [*answer.intervals[:start], *intervals, *answer.intervals[end:]],
        }
    )


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_the_answer_is_proved(length):
    assert passes(length, solved(length))


@pytest.mark.parametrize(("length", "value", "count"), [(3, "2/3", 4), (4, "9/14", 2), (5, "17/26", 2)])
def test_a_fair_coin_gives_the_known_game(length, value, count):
    """The values are from Wikipedia's table and Csirik's theorem, the counts from Phillips and Hildebrand."""
    assert solved(length).intervals[0].second_wins(HALF) == Fraction(value)
    assert len(solved(length).breakpoints[0].best_first) == count


@pytest.mark.parametrize("length", [2, 3, 4, 5])
def test_the_run_leads_as_the_paper_proves(length):
    answer = solved(length)
    assert answer.intervals[-1].best_replies == {"H" * length: ["T" + "H" * (length - 1)]}
    assert (answer.first_leads_above - Fraction(1, 10**6)) ** length < HALF < answer.first_leads_above**length


@given(st.integers(2, 3), st.fractions(HALF, Fraction(999, 1000), max_denominator=1000))
def test_any_p_agrees_with_a_plain_minimax(length, p):
    answer, patterns = solved(length), choices(length)
    assume(not any(stop.low <= p <= stop.high for stop in answer.breakpoints))
    interval = answer.intervals[sum(stop.high < p for stop in answer.breakpoints) - 1]
    conceded = {a: max(second_wins(a, b, p) for b in patterns if b != a) for a in patterns}
    assert min(conceded.values()) == interval.second_wins(p)
    assert [a for a in patterns if conceded[a] == interval.second_wins(p)] == list(interval.best_replies)


@given(st.sets(st.sampled_from(choices(6)), min_size=2, max_size=2).map(sorted), st.integers(1, 99))
def test_the_chain_in_p_agrees_with_the_chain_in_numbers(patterns, percent):
    p = Fraction(percent, 100)
    wins, total = (
        value_at([int(x) for x in part.coeffs()][::-1], p) for part in verify.second_wins(*patterns)
    )
    assert wins / total == second_wins(*patterns, p)


@pytest.mark.parametrize("index", range(7))
def test_no_breakpoint_can_be_left_out(index):
    assert len(solved(4).breakpoints) == 7
    assert not passes(4, spliced(4, index, index + 1))


@pytest.mark.parametrize("index", range(1, 7))
@pytest.mark.parametrize("side", ["low", "high"])
def test_a_breakpoint_cannot_move_by_a_millionth(index, side):
    """Samples would almost surely miss the sliver on which such a claim is false."""
    near = getattr(solved(4).breakpoints[index], side)
    rational = {"polynomial": [near.denominator, -near.numerator], "low": near, "high": near}
    point = Loaded(length=4)
    with pytest.raises(Disagreement, match=r"concedes|lead changes"):
        verify.regimes(point, {point: changed(4, "breakpoints", index, **rational)})


def test_a_needless_breakpoint_is_refused():
    stop = Breakpoint(polynomial=[10, -9], low="0.9", high="0.9", best_first=["HHH"], leader="first")
    assert not passes(3, spliced(3, 4, 4, [stop], solved(3).intervals[-1:]))


def test_a_repeated_breakpoint_is_refused():
    assert not passes(3, spliced(3, 1, 1, solved(3).breakpoints[1:2], solved(3).intervals[1:2]))


@pytest.mark.parametrize(
    ("field", "index", "update"),
    [
        ("breakpoints", 0, {"best_first": ["HTHH"]}),
        ("breakpoints", 6, {"leader": "second"}),
        ("breakpoints", 6, {"polynomial": [4, 0, 0, 0, -2]}),
        ("breakpoints", 6, {"polynomial": [2, 0, 0, 0, -1, 0]}),
        ("breakpoints", 6, {"polynomial": [0, 2, 0, 0, 0, -1]}),
        ("breakpoints", 6, {"polynomial": []}),
        ("breakpoints", 6, {"low": Fraction("0.84")}),
        ("breakpoints", 6, {"low": Fraction("0.8408964"), "high": Fraction("0.8408965")}),
        ("breakpoints", 6, {"low": Fraction("0.8408961"), "high": Fraction("0.8408971")}),
        ("intervals", 2, {"best_replies": {"THHH": ["TTHH"]}}),
        ("intervals", 3, {"best_replies": {"THHH": ["TTHH"], "TTHH": ["TTTH"]}}),
        ("intervals", 3, {"best_replies": {"THHH": ["HTHH"]}}),
        ("intervals", 3, {"best_replies": {}}),
        ("intervals", 3, {"numerator": [-2, 2], "denominator": [2, -2, 2]}),
        ("intervals", 5, {"leader": "first"}),
    ],
)
def test_a_false_detail_is_caught(field, index, update):
    assert not passes(4, changed(4, field, index, **update))


def test_the_answer_reads_well():
    text = describe.regimes(Loaded(length=3), solved(3))
    assert "leads for p above (1/2)^(1/3) = 0.793700…" in text
    assert "0.721255…, a root of p^4 − 2p^3 − p^2 + 1" in text
    assert "value (p^2 − p + 1) / (2 − p)" in text
    assert describe.radical(solved(2).breakpoints[1]) == "(−1 + √5)/2"
