from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames import api
from smallgames.config import files
from smallgames.games.penney.questions import costs
from smallgames.games.penney.questions.choices import Choice
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import Die, chance_of
from smallgames.games.penney.solve import race
from smallgames.games.penney.solve.leading import second_wins
from smallgames.games.penney.studies import MINIMAX, RACE
from smallgames.games.penney.verify import chain
from smallgames.games.penney.verify import race as checked_race
from smallgames.study.cells import as_cells, from_cells, spread
from smallgames.study.checking import faults
from smallgames.study.errors import BadInput, NoGame
from smallgames.study.limits import Limits
from smallgames.study.patterns import all_patterns
from smallgames.study.reading import validated

DNA = {"symbols": "ACGT", "chances": "3/10,1/5,1/5,3/10"}
quick = settings(max_examples=25, deadline=None)
dice = st.lists(st.integers(1, 3), min_size=3, max_size=4).map(lambda w: Die("CADB"[: len(w)], tuple(w)))


def options(die):
    return {"symbols": die.symbols, "chances": [chance_of(symbol, die) for symbol in die.symbols]}


@st.composite
def races(draw):
    die = draw(dice)
    lists = st.lists(st.text(die.symbols, min_size=1, max_size=4), min_size=1, max_size=4)
    patterns = draw(lists.filter(lambda chosen: all(a not in b for a, b in permutations(chosen, 2))))
    return Race(patterns=patterns, within=draw(st.integers(0, 5)), **options(die))


def test_questions_that_people_bring():
    assert [api.penney(pattern, symbols="123456")["mean_flips"] for pattern in ("65", "66")] == [36, 42]
    bits = api.penney("110", "101", symbols="01")
    assert (bits["win"][0], bits["mean_flips"]) == (Fraction(2, 3), 6)
    assert api.penney("AB", "BA", "AA", symbols="AB")["win"] == [Fraction(n, 4) for n in (1, 2, 1)]
    assert api.penney("Tails, Heads, Tails")["mean_flips"] == 10
    monkey = api.penney("abracadabra", symbols="abcdefghijklmnopqrstuvwxyz")
    assert monkey["mean_flips"] == 26**11 + 26**4 + 26
    assert api.penney("0", "1", symbols="10", p="0.7")["win"] == [Fraction(3, 10), Fraction(7, 10)]


@quick
@given(races())
def test_a_race_by_both_methods_and_by_every_sequence(point):
    answer, die = RACE.solve(point), point.die()
    assert answer == RACE.verify(point, {})
    won = dict.fromkeys(point.patterns, 0)
    for flips in all_patterns(point.within, die.symbols):
        if ends := [(flips.find(each) + len(each), each) for each in point.patterns if each in flips]:
            won[min(ends)[1]] += chance_of(flips, die)
    assert answer.win_within == list(won.values())
    for model in point, answer:
        assert from_cells(type(model), as_cells(spread(model))) == model


@quick
@given(dice.flatmap(lambda die: st.tuples(st.text(die.symbols, min_size=1, max_size=5), st.just(die))))
def test_neither_bound_passes_over_a_best_reply(game):
    first, die = game
    chances = {b: second_wins(first, b, die) for b in all_patterns(len(first), die.symbols) if b != first}
    best = max(chances.values())
    expected = best, sorted(reply for reply in chances if chances[reply] == best)
    assert race.best_replies(first, die) == expected == checked_race.best_replies(first, die)
    assert chain.second_wins_by_waits(first, expected[1][0], die) == best


@settings(max_examples=10, deadline=None)
@given(st.integers(1, 3), dice)
def test_first_choices_by_both_methods_and_by_all_pairs(length, die):
    firsts = sorted(all_patterns(length, die.symbols))
    conceded = {a: max(second_wins(a, b, die) for b in firsts if b != a) for a in firsts}
    value = min(conceded.values())
    optimal = [first for first in firsts if conceded[first] == value]
    point = Choice(length=length, **options(die))
    answer = MINIMAX.solve(point)
    assert (answer.second_player_wins, answer.optimal_count, answer.optimal_first) == (
        value,
        len(optimal),
        optimal,
    )
    assert MINIMAX.verify(point, {}) == answer


@pytest.mark.parametrize("length", [5, 13])
def test_two_symbols_are_the_coin_by_other_names(length):
    point, coin = Choice(length=length, symbols="10"), MINIMAX.solve(Choice(length=length))
    answer = MINIMAX.solve(point)
    assert answer.optimal_first == [first.replace("H", "0").replace("T", "1") for first in coin.optimal_first]
    assert answer == MINIMAX.verify(point, {point: answer})


def random_patterns(count, length, symbols="HT"):
    random = Random(1)
    return ["".join(random.choices(symbols, k=length)) for _ in range(count)]


@pytest.mark.parametrize("count", [1, 12])
def test_long_patterns_by_both_methods(count):
    point = Race(patterns=random_patterns(count, 300), within=310)
    answer = RACE.solve(point)
    assert answer == RACE.verify(point, {point: answer})
    assert ("too many to show" in RACE.describe(point, answer)) == (count > 1)


def test_the_two_checks_of_a_race_agree(monkeypatch):
    point = Race(patterns="GATTACA TATA CAT", **DNA)
    on_one_chain = RACE.verify(point, {})
    monkeypatch.setattr(checked_race, "ONE_CHAIN_UP_TO", 0)
    assert RACE.verify(point, {point: on_one_chain}) == on_one_chain


def test_300_patterns_of_300_flips_are_admitted():
    point = Race(patterns=random_patterns(300, 300))
    Limits().admit(point)
    assert point.cost().verify < Limits().seconds


@pytest.mark.parametrize(
    ("model", "given", "limit"),
    [
        (Race, {"patterns": "C" * 40, **DNA}, "positions"),
        (Race, {"patterns": "HH TT", "within": "1e400"}, "positions"),
        (Race, {"patterns": "HH TT", "within": "1e8"}, "seconds"),
        (Race, {"patterns": "HT" * 150, "p": "1e-999"}, "seconds"),
        (Race, {"patterns": list(all_patterns(14, "HT"))}, "seconds|megabytes"),
        (Choice, {"length": 300, "symbols": "123456"}, "positions"),
    ],
)
def test_limits(model, given, limit):
    with pytest.raises(BadInput, match=limit):
        Limits().admit(model(**given))


@quick
@given(dice.flatmap(lambda die: st.tuples(st.text(die.symbols, min_size=1, max_size=9), st.just(die))))
def test_the_estimate_covers_the_replies_that_are_tried(game):
    tried = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(race, "second_wins", lambda *duel: tried.append(duel) or second_wins(*duel))
        race.best_replies(*game)
    assert len(tried) <= 4 * costs.contenders(*game)


@pytest.mark.parametrize(
    ("given", "kind", "words"),
    [
        ({"patterns": "110 101"}, BadInput, "add `--symbols 01`"),
        ({"patterns": "AB BA AA"}, BadInput, "add `--symbols AB`"),
        ({"patterns": "66"}, BadInput, "like `--symbols 123456`"),
        ({"patterns": "17", "symbols": "123456"}, NoGame, "use only 1, 2, 3, 4, 5 and 6"),
        ({"patterns": "AC", "symbols": "ACGT", "p": "1/2"}, NoGame, "give `chances`"),
        ({"patterns": "HT", "chances": "1/2,1/2", "p": "1/2"}, BadInput, "keep one"),
        ({"patterns": "HT", "chances": "1/3,1/3,1/3"}, NoGame, "one for each"),
        ({"patterns": "A", "symbols": "ABC", "chances": ".33,.33,.33"}, NoGame, "add up to 99/100"),
        ({"patterns": "A", "symbols": "ABC", "chances": "0,.5,.5"}, NoGame, "strictly between"),
        ({"patterns": "A", "symbols": "A!"}, BadInput, "not an alphabet"),
        ({"patterns": "HT", "within": -1}, NoGame, "0 or more"),
    ],
)
def test_what_makes_no_die_is_refused(given, kind, words):
    with pytest.raises(BadInput, match=words) as refusal:
        validated(Race, given)
    assert isinstance(refusal.value, NoGame) == (kind is NoGame)


def test_pairs_take_the_symbols():
    points = [Race(**given) for given in Race.expand({"pairs": "2", "symbols": "abc"})]
    assert len({point.patterns for point in points}) == 9 * 8
    with pytest.raises(BadInput, match="from 1 to 6"):
        list(Race.expand({"pairs": "7", "symbols": "123456"}))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"patterns": "H T"}, "lasts 1 flip on"),
        ({"patterns": "H T", "within": 1}, "within 1 flip  wins at flip 1\n"),
        ({"patterns": "65", "symbols": "123456", "within": 2}, "within 2 rolls with chance 1/36"),
        ({"patterns": "C" * 6, **DNA}, "more are best"),
    ],
)
def test_in_words(given, words):
    point = Race(**given)
    assert words in RACE.describe(point, RACE.solve(point))


def test_a_sweep_takes_every_new_key(tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("""
sections: []
sweeps:
  pairs: {study: penney, pairs: 1, symbols: [01, 012], within: 1..2, plot: win_within}
  loaded:
    study: penney
    patterns: [012, "2, 2"]
    symbols: 012
    chances: [[50%, 25%, 25%], [1/3, 1/3, 1/3]]
  first: {study: penney-minimax, length: 2, symbols: [HT, ACGT]}
""")
    tables = {table.name: table for table in files.load(config).tables()}
    assert {name: len(table.points) for name, table in tables.items()} == {
        "pairs": 2 * (2 + 6),
        "loaded": 2,
        "first": 2,
    }
    assert tables["loaded"].points[0].patterns == ("012", "22")
    for table in tables.values():
        rows = [(point, as_cells(spread(table.study.solve(point)))) for point in table.points]
        assert not list(faults(table.study, rows, range(len(rows))))
