"""Three players: backward induction against its twin, and against every rule for ties."""

from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.penney.variants import describe
from smallgames.games.penney.variants.questions import Three
from smallgames.games.penney.variants.rules import choices
from smallgames.games.penney.variants.solve import three as solve
from smallgames.games.penney.variants.verify import three as verify
from smallgames.games.penney.verify.chain import play

coins = st.fractions(Fraction(1, 20), Fraction(19, 20), max_denominator=20)


@settings(max_examples=30)
@given(st.integers(2, 3), st.just(Fraction(1, 2)) | coins, st.sampled_from(["even", "alphabetical"]))
def test_both_methods_agree(length, p, ties):
    point = Three(length=length, p=p, ties=ties)
    answer = solve.outcome(point)
    assert verify.outcome(point, {}) == answer
    assert sum(answer.win) == sum(each.chance for each in answer.plays) == 1


def test_a_published_race():
    """Wilkowski (2013), Example 5, who credits Concrete Mathematics."""
    chosen = ("HHTH", "HTHH", "THHH")
    assert verify._races(4, Fraction(1, 2))[chosen] == [Fraction(wins, 52) for wins in (16, 17, 19)]
    assert verify.outcome(Three(length=4), {}) == solve.outcome(Three(length=4))


@pytest.mark.parametrize("p", ["1/2", "2/3"])
def test_the_possible_plays_are_those_of_every_rule(p):
    point = Three(length=2, p=p)
    races = {chosen: play(chosen, point.p).chances for chosen in permutations(choices(2), 3)}

    def under_each_rule(before):
        """One play for each way of settling every tie from here on."""
        if len(before) == 3:
            return [before]
        seat, plays = len(before), []
        for options in product(
            *(under_each_rule((*before, mine)) for mine in choices(2) if mine not in before)
        ):
            most = max(races[chosen][chosen[seat]] for chosen in options)
            plays += [chosen for chosen in options if races[chosen][chosen[seat]] == most]
        return plays

    assert {tuple(each.patterns) for each in solve.outcome(point).possible} == set(under_each_rule(()))


def test_the_alphabet_is_one_of_the_rules_without_chance():
    answer = solve.outcome(Three(length=3, ties="Alphabetical"))
    (only,) = answer.plays
    assert only.patterns in [each.patterns for each in answer.possible]


def test_two_patterns_are_too_few():
    with pytest.raises(ValueError, match="2 or more"):
        Three(length=1)


def test_the_answer_reads_well():
    point = Three(length=3)
    text = describe.outcome(point, solve.outcome(point))
    assert "evenly at random" in text
    assert "second  3/8 (0.3750)  1/3 (0.3333) to 1/2 (0.5000)" in text
