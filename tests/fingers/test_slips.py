from fractions import Fraction

import pytest
from fingers.variants import variants
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from smallgames.games.fingers import simulate, simulate_kernel, solve, verify
from smallgames.games.fingers.questions import Fingers
from smallgames.games.fingers.rules import name
from smallgames.methods.streams import Stream

# With one hand each there is no choice, and 1020, 3010, 4030, 2040 go round for ever.
SOMETIMES_ENDLESS = Fingers(overflow="rollover", split="none", slip="1/2")


@st.composite
def points(draw):
    rules = draw(st.sampled_from([*variants(2), *variants(3), *variants(4)]))
    return Fingers(
        **rules._asdict(),
        position=name(draw(st.sampled_from(list(rules.positions())))),
        slip=Fraction(draw(st.integers(1, 7)), 7),
        random=draw(st.sampled_from(["moves", "positions", "mistakes"])),
    )


@settings(max_examples=60, deadline=None)
@given(points())
def test_the_two_derivations_agree(point):
    answer = solve.analysis(point)
    assert answer == verify.analysis(point)
    assert sum(answer.chance) + answer.endless == 1
    assert (answer.mean_plies is None) == (answer.endless > 0)


@pytest.mark.parametrize(("random", "blunders"), [("moves", Fraction(1, 3)), ("positions", Fraction(1, 2))])
def test_a_case_that_can_be_worked_out_on_paper(random, blunders):
    """With two fingers the first player loses only by closing their own hand, if the second does not too."""
    second = blunders / 10 * (1 - Fraction(1, 2) / 10)
    assert solve.analysis(Fingers(fingers=2, slip="1/10", random=random)).chance == [1 - second, second]


@pytest.mark.parametrize(("slip", "chance"), [("1/10", 0.497818), ("2/5", 0.500785), (1, 0.560584)])
def test_with_real_mistakes_the_first_player_leads_at_small_rates(slip, chance):
    assert round(float(solve.analysis(Fingers(slip=slip, random="mistakes")).chance[1]), 6) == chance


def test_players_who_always_err_may_circle_where_others_would_finish():
    """At 1010 with two fingers, each can win at once, and the only mistake is to pass."""
    always = Fingers(position="1010", fingers=2, passing=True, slip=1, random="mistakes")
    often = always.model_copy(update={"slip": Fraction(1, 2)})
    for method in solve, verify:
        assert method.analysis(always).endless == 1
        assert method.analysis(often).chance == [Fraction(2, 3), Fraction(1, 3)]
    assert simulate.slipping_games(always, Stream(2026, "test"), 10).wins == (0, 0)
    assert sum(simulate.slipping_games(often, Stream(2026, "test"), 10).wins) == 10


def test_a_game_that_may_never_end():
    answer = solve.analysis(SOMETIMES_ENDLESS)
    assert answer == verify.analysis(SOMETIMES_ENDLESS)
    assert 0 < answer.endless < 1
    assert answer.mean_plies is None


@settings(max_examples=40, deadline=None)
@given(points() | st.just(SOMETIMES_ENDLESS), st.integers(0, 2**64 - 1))
def test_the_kernel_plays_the_games_of_its_plain_version(point, seed):
    board, block = simulate.board_of(point), Stream(seed, "twins").block(0, 50)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(simulate_kernel, "STEPS", 7)  # so that games span its returns to Python
        assert simulate_kernel.play(simulate_kernel.packed(board), block) == simulate.play_plainly(
            board, block
        )


@pytest.mark.parametrize(
    "point",
    [
        Fingers(position="3121", slip="1/5", random="positions"),
        Fingers(fingers=4, slip=1, misere=True),
        Fingers(fingers=4, slip="1/3", random="mistakes", split="transfers", passing=True, sudden_death=True),
        SOMETIMES_ENDLESS,
    ],
)
def test_simulated_games_agree_with_the_exact_chances(point):
    tally = simulate.slipping_games(point, Stream(2026, "test"), 200_000)
    for wins, chance in zip(tally.wins, solve.analysis(point).chance, strict=True):
        assert binomtest(wins, 200_000, float(chance)).pvalue > 1e-4


def test_a_slip_too_fine_for_a_machine_word_is_still_played():
    point = Fingers(fingers=2, slip=Fraction(1, 10**30))
    assert simulate.slipping_games(point, Stream(2026, "test"), 100).wins == (100, 0)
