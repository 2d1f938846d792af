"""Each kernel against its plain version, and blocks against one long run of values."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.keepers import solve, verify
from smallgames.games.keepers.questions import Game, Position
from smallgames.games.keepers.rules import REMAINDERS
from smallgames.games.keepers.solve import sequences, values_kernel
from smallgames.games.keepers.studies import KEEPERS
from smallgames.games.keepers.verify import values
from smallgames.methods.budget import PlainBudget


@settings(max_examples=60, deadline=None)
@given(st.sets(st.integers(1, 30), min_size=1, max_size=20), st.integers(0, 40), st.booleans())
def test_the_kernels_agree_with_their_plain_version(takes, known, grundy):
    takes = tuple(sorted(takes))
    start = sequences.LOST + sequences.WON * (takes[0] - 1)
    start += sequences.following_plainly(start, known + 1, takes, grundy)
    for text in (sequences.LOST * takes[0], start[-takes[-1] :]):
        assert values_kernel.following(text, 99, takes, grundy) == sequences.following_plainly(
            text, 99, takes, grundy
        )


@pytest.mark.parametrize("count", [15, 16, 300])
def test_the_greatest_value_fits(count):
    takes = tuple(range(1, count + 1))
    assert values_kernel.following("\0", count + 1, takes, True) == "".join(
        map(chr, [*range(1, count + 1), 0])
    )


@settings(max_examples=30, deadline=None)
@given(st.sets(st.integers(2, 20), min_size=2, max_size=5), st.sampled_from(REMAINDERS))
def test_short_blocks_change_nothing(takes, remainder):
    game = Game(take=takes, remainder=remainder)
    point = Position(piles=[10**18, 777], take=takes, remainder=remainder, list_to=500)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sequences, "SHORTEST_BLOCK", 1)
        patch.setattr(sequences, "KEPT_BLOCKS", 1)
        sequences.sequence.cache_clear()
        assert solve.periods(game) == verify.periods(game)
        assert KEEPERS.solve(point) == KEEPERS.verify(point, {})


def test_a_period_of_millions_by_both_compiled_methods(monkeypatch):
    monkeypatch.setattr(values, "PLAIN", PlainBudget(0))
    monkeypatch.setattr(sequences, "PLAIN", PlainBudget(0))
    point = Position(piles=10**18, take="13,24,42,53,66", remainder="stop")
    answer = KEEPERS.solve(point)
    assert answer.period == 8_265_820
    assert answer == KEEPERS.verify(point, {})
