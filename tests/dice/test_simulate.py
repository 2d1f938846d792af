from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.dice.questions import Dice
from smallgames.games.dice.rules import EFRON
from smallgames.games.dice.simulate import play_plainly, rolls
from smallgames.games.dice.simulate_kernel import play
from smallgames.methods.streams import Stream

faces = st.integers(-3, 3) | st.integers(10**30, 10**30 + 3)
dice = st.lists(st.lists(faces, min_size=1, max_size=9).map(tuple), min_size=2, max_size=5).map(tuple)


@settings(deadline=None)
@given(dice, st.integers(1, 200))
def test_the_kernel_matches_its_plain_version(dice, games):
    block = Stream(1, "test").block(0, games)
    assert play(dice, block) == play_plainly(dice, block)


def test_equal_faces_win_for_neither():
    assert rolls(Dice(faces=((2,), (2, 2), (1,))), Stream(1, "test"), 50).wins == (0, 50, 0)


@pytest.mark.parametrize("threads", [1, 2])
def test_recorded_counts_replay_and_each_of_efrons_dice_wins_two_in_three(threads):
    """If these change, so must `streams.VERSION`."""
    games = 3 * 10**6
    wins = rolls(Dice(faces=EFRON), Stream(2026, "test", threads), games).wins
    assert wins == (1999494, 1999150, 2000620, 2001078)
    assert all(abs(count / games - 2 / 3) < 5 * sqrt(2 / 9 / games) for count in wins)
