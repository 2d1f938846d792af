from itertools import combinations
from math import sqrt

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from smallgames.games.deck.questions import Deal
from smallgames.games.deck.rules import SCORINGS, scores
from smallgames.games.deck.simulate import deals, play_plainly
from smallgames.games.deck.simulate_kernel import play
from smallgames.methods.streams import Block, Stream

patterns = st.text("RB", min_size=1, max_size=5)
points = st.builds(
    lambda pair, deck, scoring: Deal(patterns=pair, red=deck[0], black=deck[1], scoring=scoring),
    st.tuples(patterns, patterns).filter(lambda pair: pair[0] not in pair[1] and pair[1] not in pair[0]),
    st.tuples(st.integers(0, 50), st.integers(0, 50)).filter(any),
    st.sampled_from(SCORINGS),
)


@settings(deadline=None)
@given(points, st.integers(1, 70), st.integers(0, 99))
@example(Deal(patterns=("R" * 70, "B" + "R" * 66), red=300, black=3, scoring="cards"), 100, 0)
def test_the_kernel_matches_its_plain_version(point, games, number):
    block = Stream(1, "test").block(number, games)
    assert play(point, block) == play_plainly(point, block)


def test_a_word_that_no_card_owns_has_its_row_drawn_again():
    class Planted(Block):
        def states(self, lanes):
            """The first generator's first word is 2**64 - 1."""
            states = super().states(lanes)
            return bytes(8) + states[8:24] + b"\xff" * 8 + states[32:]

    block = Planted(**vars(Stream(1, "test").block(0, 200)))
    assert block.generator().word() == 2**64 - 1
    point = Deal(patterns=("RBR", "BRB"))
    assert play(point, block) == play_plainly(point, block)
    # With no black card to turn, such a word would have to count as one.
    assert play(Deal(patterns=("RR", "B"), red=2, black=0), block) == [200, 0]


@pytest.mark.parametrize("scoring", SCORINGS)
def test_every_order_of_a_small_deck_is_as_likely(scoring):
    point, games = Deal(patterns=("RRB", "BR"), red=7, black=4, scoring=scoring), 10**6
    decks = [["B" if at in black else "R" for at in range(11)] for black in combinations(range(11), 4)]
    results = [scores(deck, point.patterns, scoring) for deck in decks]
    for player, wins in enumerate(deals(point, Stream(1, "test"), games).wins):
        chance = sum(result[player] > result[1 - player] for result in results) / len(decks)
        assert abs(wins / games - chance) < 5 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("scoring", "wins"), [("tricks", (46350, 320823)), ("cards", (49460, 345234))])
def test_recorded_counts_replay(scoring, wins, threads):
    """If these change, so must `streams.VERSION`."""
    point = Deal(patterns=("BRB", "BBR"), scoring=scoring)
    assert deals(point, Stream(2026, "test", threads), 400_001).wins == wins
