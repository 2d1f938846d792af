from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.penney.questions.choices import Choice, FirstChoice, Length
from smallgames.games.penney.rules import csirik_chance, csirik_pattern, mirror, shifted_replies, simple_reply
from smallgames.games.penney.solve import classes, exhibits
from smallgames.games.penney.solve.leading import second_wins
from smallgames.games.penney.solve.minimax import csirik, minimax, search
from smallgames.games.penney.studies import CSIRIK, MINIMAX, REPLIES
from smallgames.games.penney.verify import chain, every_pattern
from smallgames.sections.penney.values import recurrence
from smallgames.study.errors import BadInput, Disagreement
from smallgames.study.limits import Limits
from smallgames.study.patterns import all_patterns

quick = settings(max_examples=30, deadline=None)
# Phillips and Hildebrand, Integers 21 (2021), A27, as listed in OEIS A344903.
COUNTS = {3: 4, 4: 2, 5: 2, 6: 2, 7: 6, 8: 10, 9: 22, 13: 338, 14: 666, 21: 85282, 34: 697946290}


def verified(study, point, answer):
    return study.verify(point, {point: answer})


@pytest.mark.parametrize(("length", "count"), COUNTS.items())
def test_published_counts(length, count):
    answer = minimax(Choice(length=length))
    assert answer.optimal_count == count == recurrence(length)
    assert len(answer.optimal_first) == min(count, 100)
    assert (answer.assumes is None) == (length <= 12)


@pytest.mark.parametrize("length", range(3, 12))
def test_the_classes_agree_with_the_plain_search(length):
    assert classes.least_concession(length)[:2] == search(length)[:2]


def test_calls_of_the_kernels_add_up(monkeypatch):
    point = Choice(length=17)
    whole = minimax(point)
    monkeypatch.setattr(classes, "FRONTS_A_CALL", 3)
    monkeypatch.setattr(every_pattern, "BLOCKS_A_CALL", 3)
    assert minimax(point) == whole == verified(MINIMAX, point, whole)
    assert every_pattern.replies_above(csirik_pattern(17), Fraction(1, 2**17)) == 2**17 - 1


@quick
@given(st.integers(1, 5), st.fractions(Fraction(1, 50), Fraction(49, 50), max_denominator=50))
def test_the_search_agrees_with_all_pairs(length, p):
    firsts = list(all_patterns(length, "HT"))
    conceded = {a: max(second_wins(a, b, p) for b in firsts if b != a) for a in firsts}
    value = min(conceded.values())
    optimal = [first for first in firsts if conceded[first] == value]
    assert search(length, p) == (value, len(optimal), optimal)


@pytest.mark.parametrize(
    ("length", "p"), [*((k, "1/2") for k in (1, 2, 3, 6, 7, 11, 13, 20)), (1, "1/3"), (4, "0.9"), (7, "2/5")]
)
def test_minimax_is_verified(length, p):
    point = Choice(length=length, p=p)
    answer = minimax(point)
    assert verified(MINIMAX, point, answer) == answer
    assert ("leans on" in MINIMAX.describe(point, answer)) == (length > 12)


@quick
@given(st.text("HT", min_size=3, max_size=9))
def test_the_visit_of_first_choices_counts_as_a_plain_loop_does(pattern):
    firsts = list(all_patterns(len(pattern), "HT"))
    witness = {a: max(second_wins(a, b) for b in shifted_replies(a)) for a in firsts}
    chance = witness[pattern]
    level = [first for first in firsts if witness[first] == chance]
    below = sum(each < chance for each in witness.values())
    assert every_pattern.first_choices(len(pattern), chance) == (below, len(level), level[:100])


@quick
@given(st.text("HT", min_size=2, max_size=12))
def test_the_visit_of_replies_counts_as_a_plain_loop_does(first):
    chance = second_wins(first, mirror(first))
    above = sum(second_wins(first, b) > chance for b in all_patterns(len(first), "HT") if b != first)
    assert every_pattern.replies_above(first, chance) == above


@settings(deadline=None)
@given(st.data(), st.sampled_from([(classes.exceeds, 62), (every_pattern.lead, 56)]))
def test_odds_are_compared_exactly_past_64_bits(data, method):
    compare, width = method
    size = st.integers(2, 2**width - 3) | st.integers(2 ** (width - 1), 2**width - 3)
    a, b = data.draw(size), data.draw(size)
    near = [a + data.draw(st.integers(-2, 2)), b + data.draw(st.integers(-2, 2))]
    for c, d in near, (data.draw(size), data.draw(size)), (a - 1, b - 1):
        assert (compare(a, b, c, d) > 0) == (a * d > b * c)
        assert (compare(c, d, a, b) > 0) == (a * d < b * c)


def test_csirik_holds_from_four_on():
    for k in (3, 4, 6, 7, 12, 13, 22):
        point = Length(k=k)
        answer = csirik(point)
        assert verified(CSIRIK, point, answer) == answer
        assert (answer.holds, answer.computed) == (
            (True, csirik_chance(k)) if k > 3 else (False, Fraction(2, 3))
        )


@pytest.mark.parametrize("false", [Fraction(2, 3), csirik_chance(8), Fraction(0), Fraction(1, 10**30)])
def test_a_false_value_is_caught(false):
    with pytest.raises(Disagreement):
        verified(CSIRIK, Length(k=9), csirik(Length(k=9)).model_copy(update={"computed": false}))
    point = Choice(length=9)
    with pytest.raises(Disagreement):
        verified(MINIMAX, point, minimax(point).model_copy(update={"second_player_wins": false}))


@quick
@given(st.text("HT", min_size=2, max_size=9))
def test_all_replies_by_three_methods(first):
    point = FirstChoice(length=len(first), first=first)
    answer = exhibits.replies(point)
    assert verified(REPLIES, point, answer) == answer
    assert answer.best == chain.second_wins(first, answer.best_replies[0])
    assert answer.simple == chain.second_wins(first, simple_reply(first))


@pytest.mark.parametrize(
    ("length", "p", "limit"),
    [(10**18, "1/2", "pattern_length"), (60, "1/2", "positions"), (40, "0.6", "positions")],
)
def test_a_search_that_would_not_end_is_refused(length, p, limit):
    with pytest.raises(BadInput, match=limit):
        Limits().admit(Choice(length=length, p=p))


def test_a_length_past_the_kernels_words_is_refused():
    with pytest.raises(BadInput, match="62 or fewer"):
        minimax(Choice(length=63))
