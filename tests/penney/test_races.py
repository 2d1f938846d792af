import subprocess
import sys
from fractions import Fraction
from itertools import permutations, product
from statistics import mean, pvariance

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from smallgames.games.penney.questions.exhibits import Stretch
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.solve import exhibits
from smallgames.games.penney.solve.leading import second_wins
from smallgames.games.penney.solve.race import best_replies, race
from smallgames.games.penney.studies import RACE
from smallgames.games.penney.verify import exhibits as checked_exhibits
from smallgames.games.penney.verify import race as checked_race
from smallgames.study.errors import BadInput
from smallgames.study.limits import Limits
from smallgames.study.patterns import all_patterns

coins = st.just(Fraction(1, 2)) | st.fractions(Fraction(1, 100), Fraction(99, 100), max_denominator=100)
quick = settings(max_examples=60, deadline=None)


def patterns(shortest, longest):
    """Repeats of a short word too, since overlaps are rare by chance."""
    repeats = st.builds(
        lambda word, size: (word * size)[:size],
        st.text("HT", min_size=1, max_size=4),
        st.integers(shortest, longest),
    )
    return repeats | st.text("HT", min_size=shortest, max_size=longest)


def unnested(chosen):
    return all(inner not in outer for inner, outer in permutations(chosen, 2))


@pytest.mark.parametrize(
    ("chosen", "odds"),
    [
        ("HHT TTT", [7, 3]),  # Wolfram blog, "How to Win at Coin Flipping" (2010)
        ("HTH THH", [1, 1]),  # the same
        ("HHTH HTHH THHH", [16, 17, 19]),  # Wilkowski (2013), Example 5, after Concrete Mathematics
    ],
)
def test_published_races(chosen, odds):
    assert race(Race(patterns=chosen)).win == [Fraction(share, sum(odds)) for share in odds]


# Wikipedia, "Penney's game"
@pytest.mark.parametrize(
    ("first", "reply", "odds"), [("HHH", "THH", 7), ("HHT", "THH", 3), ("HTH", "HHT", 2), ("HTT", "HHT", 2)]
)
def test_published_replies(first, reply, odds):
    answer = race(Race(patterns=first))
    assert (answer.best_replies, answer.reply_wins) == ([reply], Fraction(odds, odds + 1))


@quick
@given(st.lists(patterns(1, 7), min_size=1, max_size=4).filter(unnested), coins)
def test_leading_numbers_agree_with_the_chain(chosen, p):
    point = Race(patterns=chosen, p=p)
    answer = race(point)
    assert answer == RACE.verify(point, {})
    assert point.game_flips() >= float(answer.mean_flips)


@quick
@given(patterns(7, 10), coins)
def test_neither_bound_passes_over_a_best_reply(first, p):
    chances = {b: second_wins(first, b, p) for b in all_patterns(len(first), "HT") if b != first}
    best = max(chances.values())
    expected = best, [reply for reply in chances if chances[reply] == best]
    assert best_replies(first, p) == expected == checked_race.best_replies(first, p)


@pytest.mark.parametrize("p", ["1/2", "0.6"])
def test_a_long_pattern_has_its_best_reply(p):
    point = Race(patterns="HTTHT" * 8, p=p)
    assert race(point) == RACE.verify(point, {})


@pytest.mark.parametrize(("pattern", "flips"), [("HHH", 9), ("HTH", 9), ("HHT", 8), ("HTHT", 5), ("HHH", 1)])
def test_clumps_against_every_sequence(pattern, flips):
    sequences = map("".join, product("HT", repeat=flips))
    counts = [Fraction(sum(each.startswith(pattern, at) for at in range(flips))) for each in sequences]
    point = Stretch(pattern=pattern, flips=flips)
    answer = exhibits.clumps(point)
    assert (answer.mean_count, answer.variance) == (mean(counts), pvariance(counts))
    assert answer == checked_exhibits.clumps(point, {})


def test_patterns_as_people_type_them():
    assert Race(patterns=" hhh, Thh ", p="0.6") == Race(patterns=["HHH", "THH"], p="3/5")
    assert len(list(Race.expand({"pairs": "3"}))) == 8 * 7


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"patterns": ""}, "one or more"),
        ({"patterns": "HH THHT"}, "contains"),
        ({"patterns": "HT ht"}, "twice"),
        ({"patterns": "HXT"}, "only H and T"),
        ({"patterns": "HT", "p": "1"}, "strictly between"),
    ],
)
def test_what_makes_no_race_is_refused(given, cause):
    with pytest.raises(ValidationError, match=cause):
        Race(**given)


@pytest.mark.parametrize(
    ("given", "limit"),
    [({"patterns": "H" * 301}, "pattern_length"), ({"patterns": "H" * 60, "simulate": 2}, "flips")],
)
def test_limits(given, limit):
    with pytest.raises(BadInput, match=limit):
        Limits().admit(Race(**given))


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ("HHH THH", "THH is the favourite"),
        ("HHH HHT", "are level."),
        ("HHH", "THH is best"),
        ("H", "T is best"),
    ],
)
def test_a_race_in_words(chosen, words):
    point = Race(patterns=chosen)
    assert words in RACE.describe(point, race(point))


def test_small_questions_load_no_numeric_library():
    program = """
import sys
from smallgames.games.penney.studies import MINIMAX
from smallgames.games.penney.studies import RACE
for study, given in (RACE, {"patterns": "HHH THH"}), (RACE, {"patterns": "HTH"}), (MINIMAX, {"length": 8}):
    point = study.point(**given)
    study.describe(point, study.solve(point))
print(sorted({"numpy", "numba", "flint"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
