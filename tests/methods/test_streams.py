import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.methods.budget import PlainBudget
from smallgames.methods.jit import kernel
from smallgames.methods.streams import LANES, Generator, Stream
from smallgames.methods.streams_kernel import below, next_word, state_of
from smallgames.methods.streams_rows import empty_rows, load_generators, next_row, states_of, store

# xoshiro256++ from the state 1, 2, 3, 4: the test vector of the rand_xoshiro crate.
REFERENCE = [
    41943041,
    58720359,
    3588806011781223,
    3591011842654386,
    9228616714210784205,
    9973669472204895162,
    14011001112246962877,
    12406186145184390807,
    15849039046786891736,
    10450023813501588000,
]
TESTS = Path(__file__).parents[1]
BLOCK = Stream(2026, "test").block(0, 0)


@kernel
def draw_word(state):
    return next_word(state)


@kernel
def draw_below(state, bound):
    return below(state, bound)


@kernel
def draw_rows(states, rows):
    generators = load_generators(states)
    for index in range(len(rows)):
        row, generators = next_row(generators)
        store(rows, index, row)


def test_both_generators_give_the_reference_values():
    plain, state = Generator([1, 2, 3, 4]), np.array([1, 2, 3, 4], np.uint64)
    assert [plain.word() for _ in REFERENCE] == REFERENCE
    assert [draw_word(state) for _ in REFERENCE] == REFERENCE


def test_each_lane_of_a_row_is_its_own_generator():
    rows = empty_rows(50)
    draw_rows(states_of(BLOCK), rows)
    assert rows.T.tolist() == [[lane.word() for _ in rows] for lane in BLOCK.generators(LANES)]
    assert len(set(rows.ravel().tolist())) == rows.size


@settings(deadline=None)
@given(st.integers(1, 2**63 - 1) | st.integers(2**62, 2**63 - 1))
def test_bounded_integers_match_their_plain_version(bound):
    plain, state = BLOCK.generator(), state_of(BLOCK)
    assert [draw_below(state, bound) for _ in range(20)] == [plain.below(bound) for _ in range(20)]


@pytest.mark.parametrize("bound", [3 * 2**62, 3 * 2**126])
def test_bounded_integers_are_even_where_rounding_would_not_be(bound):
    # With no redrawing, half of these would be multiples of three.
    generator = BLOCK.generator()
    drawn = [generator.below(bound) for _ in range(3000)]
    for counts in Counter(value % 3 for value in drawn), Counter(3 * value // bound for value in drawn):
        assert sorted(counts) == [0, 1, 2]
        assert all(abs(count - 1000) < 130 for count in counts.values())


def test_a_block_is_seeded_as_documented():
    assert Stream(7, "dé").block(3, 10).states(2) == hashlib.shake_256("1\n7\n3\ndé".encode()).digest(64)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("games", [1, 10, 11, 1005])
def test_every_block_is_played_once_on_any_number_of_threads(threads, games):
    stream, blocks = Stream(1, "test", threads), -(-games // 10)
    words = sum(stream.block(number, 0).generator().word() for number in range(blocks))
    assert stream.play(games, 10, lambda block: (block.games, block.generator().word())) == (games, words)


def test_a_failure_releases_the_other_threads():
    stream, released = Stream(1, "test", threads=2), []

    def player(block):
        if block.key == stream.block(0, 0).key:
            raise KeyboardInterrupt
        released.append(block.abandoned.wait(60))
        return ()

    with pytest.raises(KeyboardInterrupt):
        stream.play(10**15, 1, player)
    assert all(released) and len(released) < 10


def test_an_budget_runs_out_over_many_small_questions():
    budget = PlainBudget(1)
    assert [budget.covers(0.4) for _ in range(4)] == [True, True, False, False]


def test_small_simulations_load_neither_numba_nor_numpy():
    code = """
import sys
from fractions import Fraction
from types import SimpleNamespace as Point
from smallgames.games.deck.simulate import deals
from smallgames.games.dice.simulate import rolls
from smallgames.methods.streams import Stream
from smallgames.games.penney.simulate import race
from smallgames.games.penney.questions.race import Race
race(Race(patterns=("HHH", "THH")), Stream(1, ""), 100_000)
deals(Point(patterns=("RRR", "BRR"), red=26, black=26, scoring="cards"), Stream(1, ""), 1000)
rolls(Point(faces=((1, 4), (2, 3))), Stream(1, ""), 10_000)
print([name for name in ("numba", "numpy") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_recorded_counts_hold_on_a_processor_without_wide_vectors():
    files = [TESTS / game / "test_simulate.py" for game in ("penney", "deck")]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "recorded", *files]
    done = subprocess.run(command, env={**os.environ, "NUMBA_CPU_NAME": "generic"}, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()
