from fractions import Fraction
from itertools import count, permutations
from math import sqrt
from string import ascii_uppercase, digits

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from smallgames.games.penney import simulate, simulate_kernel
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import FAIR, Die, as_die
from smallgames.games.penney.simulate import SEATS, play_plainly, race
from smallgames.games.penney.simulate_kernel import play
from smallgames.games.penney.studies import RACE
from smallgames.methods.budget import PlainBudget
from smallgames.methods.streams import LANES, Stream
from smallgames.methods.streams_rows import empty_rows
from smallgames.study import simulation


def patterns_of(shortest, longest, most):
    lists = st.lists(st.text("HT", min_size=shortest, max_size=longest), min_size=1, max_size=most)
    return lists.filter(lambda patterns: not any(one in other for one, other in permutations(patterns, 2)))


def blocks(most):
    games = st.integers(1, most) | st.sampled_from([63, 64, 65, SEATS - 1, SEATS, SEATS + 1])
    return st.builds(Stream(1, "test").block, st.integers(0, 99), games)


deadlines = st.none() | st.integers(0, 12)
coins = st.just(FAIR) | st.fractions(Fraction(1, 4), Fraction(3, 4), max_denominator=10**30)


def played(patterns, p, games, threads=1):
    return race(Race(patterns=patterns, p=p), Stream(2026, "test", threads), games)


def by_the_specification(patterns, die, within, block):
    """docs/random-streams.md, one seat and one flip at a time."""
    generators, seats = block.generators(LANES), dict.fromkeys(range(min(block.games, SEATS)), "")
    started, finished = len(seats), []
    while seats:
        numbers = dict.fromkeys(seats, 0)
        for place in count(1):
            row = [generator.word() for generator in generators]
            due = [s for s, weight in zip(*die, strict=True) if (weight << place) // die.total % 2]
            for seat, number in list(numbers.items()):
                number = 2 * number + 1 - ((row[seat // 64] >> (seat % 64)) & 1)
                numbers[seat] = number - len(due)
                if number < len(due):
                    seats[seat] += due[number]
                    del numbers[seat]
            if not numbers:
                break
        for seat in sorted(seats):
            if seats[seat].endswith(tuple(patterns)):
                finished.append(seats.pop(seat))
                if started < block.games:
                    seats[seat], started = "", started + 1
    assert len(finished) == block.games
    wins = [sum(game.endswith(pattern) for game in finished) for pattern in patterns]
    early = [game for game in finished if within is not None and len(game) <= within]
    wins_within = [sum(game.endswith(pattern) for game in early) for pattern in patterns]
    sums = [sum(len(game) ** power for game in finished) for power in (1, 2)]
    return wins + wins_within + (sums if len(patterns) == 1 else [0, 0])


@settings(deadline=None, max_examples=25)
@given(patterns_of(1, 4, 3), coins, deadlines, blocks(2500))
def test_the_plain_version_follows_the_specification(patterns, p, within, block):
    assert play_plainly(patterns, as_die(p), within, block) == by_the_specification(
        patterns, as_die(p), within, block
    )


@settings(deadline=None, max_examples=60)
@given(patterns_of(1, 5, 4), coins, deadlines, blocks(10_000))
@example(["HTHHTTHH", "HHHHHHH"], FAIR, 300, Stream(1, "games of hundreds of flips").block(0, 3000))
@example(["H" * 70, "H" * 65 + "T"], Fraction(99, 100), None, Stream(1, "past a word").block(0, 1500))
@example(["T" * 130], Fraction(1, 128), 2**70, Stream(1, "past two words").block(0, 100))
def test_the_kernel_matches_its_plain_version(patterns, p, within, block):
    assert play(patterns, as_die(p), within, block) == play_plainly(patterns, as_die(p), within, block)


@settings(deadline=None, max_examples=40)
@given((patterns_of(3, 3, 2) | patterns_of(4, 4, 2)).filter(lambda pair: len(pair) == 2), blocks(50_000))
def test_short_pairs_match_the_plain_version_in_long_blocks(patterns, block):
    assert play(patterns, as_die(FAIR), None, block) == play_plainly(patterns, as_die(FAIR), None, block)


@pytest.mark.parametrize("p", [Fraction(1, 3), Fraction(2, 3), Fraction(5, 8), FAIR + Fraction(1, 2**200)])
def test_too_few_digits_of_p_change_nothing(p):
    block = Stream(1, "test").block(0, 2000)
    assert play(["HTH"], as_die(p), None, block, depth=1) == play_plainly(["HTH"], as_die(p), None, block)


@pytest.mark.parametrize("patterns", [["H" * 14], ["H" * 14, "TH" * 7], ["HHH", "THH"]])
def test_a_block_carries_on_across_calls_of_the_kernel(patterns, monkeypatch):
    block = Stream(1, "test").block(0, 2000)
    at_once = play(patterns, as_die(FAIR), None, block)
    monkeypatch.setattr(simulate_kernel, "WORK_A_CALL", 100 if len(patterns[0]) < 5 else 100_000)
    assert play(patterns, as_die(FAIR), None, block) == at_once


def test_an_abandoned_block_stops():
    block = Stream(1, "test").block(0, 5)
    block.abandoned.set()
    assert play(["H" * 99, "T" * 99], as_die(FAIR), None, block) == [0] * 6


def test_squares_of_very_long_games_do_not_overflow():
    seats, clock = empty_rows(4), np.zeros(simulate_kernel.BEGAN + SEATS, np.uint64)
    seats[simulate_kernel.ENDED], clock[simulate_kernel.NOW] = 2**64 - 1, 3**30
    simulate_kernel._time_games(seats, clock)
    _, total, low, high = clock[: simulate_kernel.BEGAN].tolist()
    assert (total, low + (high << 64)) == (SEATS * 3**30, SEATS * 3**60)


@pytest.mark.parametrize(
    ("patterns", "p", "chance"),
    [
        ("HHH THH", "1/2", 1 / 8),
        ("HHT TTT", "1/2", 7 / 10),
        ("HHH THH", "3/5", 0.6**3),
        ("H T", "1/3", 1 / 3),
    ],
)
def test_known_chances_are_met(patterns, p, chance):
    games = 10**8
    wins = played(patterns, p, games).wins
    assert sum(wins) == games
    assert abs(wins[0] / games - chance) < 5 * sqrt(chance * (1 - chance) / games)


def test_short_blocks_do_not_favour_short_games():
    # Nearly half of these games are still going when the last one starts. HHH has mean 14 and variance 142.
    games, _, total, squares = Stream(1, "test").play(
        10**6, 2500, lambda block: play(["HHH"], as_die(FAIR), None, block)
    )
    assert games == 10**6
    assert abs(total / games - 14) < 5 * sqrt(142 / games)
    assert squares / games - (total / games) ** 2 == pytest.approx(142, rel=0.015)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("patterns", "p", "games", "tally"),
    [
        ("HHH THH", "1/2", 100000000, ((12496442, 87503558), None, None)),
        ("HTTHH THTT HHHH", "3/5", 100000, ((16578, 32458, 50964), None, None)),
        ("HTHTHTHTHTHT HHHHHHHHHTTT", "1/2", 150000, ((64194, 85806), None, None)),
        ("HTH", "1/3", 100000, ((100000,), 1659050, 47808906)),
    ],
)
def test_recorded_counts_replay(patterns, p, games, tally, threads, monkeypatch):
    """If these change, so must `streams.VERSION`."""
    monkeypatch.setattr(simulate, "PLAIN", PlainBudget(0))
    assert played(patterns, p, games, threads) == (*tally, None)


@st.composite
def races_on_dice(draw):
    weights = draw(st.lists(st.integers(1, 4) | st.integers(10**20, 2 * 10**20), min_size=3, max_size=9))
    die = Die("ABCDEFGHI"[: len(weights)], tuple(weights))
    likely = [symbol for symbol, weight in zip(*die, strict=True) if 4 * weight >= max(weights)]
    patterns = st.lists(st.text(likely, min_size=2, max_size=2), min_size=1, max_size=3, unique=True)
    return draw(patterns), die


@settings(deadline=None, max_examples=20)
@given(races_on_dice(), blocks(3000), st.sampled_from([1, 128]))
@example((["0", "Z"], Die(digits + ascii_uppercase, (1,) * 36)), Stream(1, "widest").block(0, 1500), 128)
def test_a_dies_kernel_matches_its_plain_version(game, block, depth):
    assert play(*game, 9, block, depth) == play_plainly(*game, 9, block)


@pytest.mark.parametrize("weights", [(1, 1, 1), (1, 1, 2), (1, 1, 1, 1), (3, 2, 2, 3), (1, 2, 3, 4, 5, 6)])
def test_a_dies_plain_version_follows_the_specification(weights):
    game = ["AB", "CC"], Die("ABCDEF"[: len(weights)], weights), 5, Stream(1, "test").block(0, 1100)
    assert play_plainly(*game) == by_the_specification(*game)


@pytest.mark.parametrize("chances", [None, "1/21 2/21 3/21 4/21 5/21 6/21"])
def test_a_dies_exact_chances_are_met(chances):
    point, games = Race(patterns="1 22 34 53 66", symbols="123456", chances=chances), 10**7
    for wins, chance in zip(race(point, Stream(1, "test"), games).wins, RACE.solve(point).win, strict=True):
        assert abs(wins / games - chance) < 5 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ({"patterns": "HT", "symbols": "ht", "within": 5}, '{"patterns":["HT"]}'),
        ({"patterns": "HT", "chances": "60%, 40%"}, '{"p":"3/5","patterns":["HT"]}'),
        (
            {"patterns": "AB", "symbols": "ABC", "chances": "1/3,1/3,1/3"},
            '{"patterns":["AB"],"symbols":"ABC"}',
        ),
        (
            {"patterns": "AB", "symbols": "ABC", "chances": ".5,.25,.25"},
            '{"chances":["1/2","1/4","1/4"],"patterns":["AB"],"symbols":"ABC"}',
        ),
    ],
)
def test_the_same_games_have_one_stream(given, name):
    assert simulation.stream_name(RACE, Race(**given).played()) == f"penney {name}"


def test_a_dies_recorded_counts_replay():
    """If these change, so must `streams.VERSION`."""
    point = Race(patterns="65 66 123", symbols="123456", simulate=20_000, seed=2026)
    assert simulation.play(RACE, point).wins == (9149, 9085, 1766)
