"""The solver, the verifier and the theorems, each held against a bare search of the game tree."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.keepers import solve as solver
from smallgames.games.keepers import verify as verifier
from smallgames.games.keepers.questions import Game, Position, Strip
from smallgames.games.keepers.rules import REMAINDERS
from smallgames.games.keepers.verify import ranges, trees
from smallgames.games.keepers.verify.ranges import is_lost
from smallgames.study.errors import BadInput, Disagreement

SETS = st.sets(st.integers(1, 9), min_size=1, max_size=4).map(sorted)
RANGES = st.tuples(st.integers(1, 6), st.integers(0, 4)).map(lambda x: list(range(x[0], sum(x) + 1)))
RULES = st.sampled_from(REMAINDERS)


def legal(pile, takes, remainder):
    return [take for take in takes if take <= pile] or [pile] * (remainder == "take" and pile > 0)


def tree_search(piles, takes, misere, remainder):
    """The value and the winning moves, with none of the product's code."""

    @cache
    def judge(piles):
        moves = [(i, take) for i, pile in enumerate(piles) for take in legal(pile, takes, remainder)]
        good = [(i, t) for i, t in moves if not judge((*piles[:i], piles[i] - t, *piles[i + 1 :]))[0]]
        return (bool(good) if moves else misere), good

    return judge(tuple(piles))


def plain(answer):
    return answer.value == "win", [(move.pile, move.take) for move in answer.winning_moves]


def both(**given):
    point = Position(**given)
    answer = solver.outcome(point)
    again = verifier.outcome(point)
    assert again.model_dump(exclude_unset=True) == answer.model_dump(exclude_unset=True)
    return answer


@settings(max_examples=150, deadline=None)
@given(st.lists(st.integers(0, 17), min_size=1, max_size=3), SETS | RANGES, st.booleans(), RULES)
def test_small_positions_agree_with_the_game_tree(piles, takes, misere, remainder):
    answer = both(piles=piles, take=takes, misere=misere, remainder=remainder)
    assert plain(answer) == tree_search(piles, takes, misere, remainder)


@settings(max_examples=80, deadline=None)
@given(st.lists(st.integers(0, 10**18), min_size=1, max_size=4), SETS | RANGES, st.booleans(), RULES)
def test_huge_piles_agree_between_the_methods(piles, takes, misere, remainder):
    needs_search = misere and remainder == "take" and takes[-1] - takes[0] >= len(takes)
    answer = both(piles=piles[:1] if needs_search else piles, take=takes, misere=misere, remainder=remainder)
    assert all(move.take <= piles[move.pile] for move in answer.winning_moves)


@settings(max_examples=80, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=2), RANGES, st.booleans(), RULES)
def test_the_check_for_wide_ranges_agrees_with_the_game_tree(piles, takes, misere, remainder):
    point = Position(piles=piles, take=takes, misere=misere, remainder=remainder)
    assert sorted(ranges.winning_moves(point)) == tree_search(piles, takes, misere, remainder)[1]


def test_a_range_of_a_million_million_takes():
    answer = both(piles=10**18, take="1-1000000000000")
    assert plain(answer) == (True, [(0, 10**18 % (10**12 + 1))])
    assert (answer.preperiod, answer.period) == (0, 10**12 + 1)


@settings(max_examples=50, deadline=None)
@given(st.sets(st.integers(1, 12), min_size=1, max_size=4).map(sorted), RULES)
def test_periods_are_the_least(takes, remainder):
    game = Game(take=takes, remainder=remainder)
    answer = solver.periods(game)
    assert verifier.periods(game) == answer
    start, period, values = answer.preperiod, answer.period, []
    for pile in range(start + 4 * period + 50):
        options = {values[pile - take] for take in legal(pile, takes, remainder)}
        values.append(min(set(range(len(options) + 1)) - options))
    tail = values[start:]
    assert next(shift for shift in range(1, len(tail)) if tail[shift:] == tail[:-shift]) == period
    assert start == 0 or values[start - 1] != values[start - 1 + period]


def test_the_cubic_periods_of_althoefer_and_bueltermann():
    """The formula is theirs (Theoretical Computer Science 148, 1995), as OEIS A389689 quotes it."""
    for s in range(1, 8):
        answer = both(piles=10**18, take=[s, 4 * s, 12 * s + 1, 16 * s + 1], remainder="stop")
        assert answer.period == 56 * s**3 + 52 * s**2 + 9 * s + 1


def test_the_longest_periods_of_oeis_a389690():
    def longest(most):
        sets = ([*rest, most] for size in range(most) for rest in combinations(range(1, most), size))
        return max(solver.periods(Game(take=takes, remainder="stop")).period for takes in sets)

    assert [longest(most) for most in range(1, 12)] == [2, 4, 6, 8, 10, 12, 22, 25, 28, 58, 54]


@pytest.mark.parametrize("remainder", REMAINDERS)
@pytest.mark.parametrize("misere", [False, True])
def test_closed_forms_agree_with_the_search(misere, remainder):
    for most in range(1, 10):
        for least in range(1, most + 1):
            strip = Strip(least=least, most=most, misere=misere, remainder=remainder, up_to=80)
            assert verifier.letters(strip) == solver.letters(strip)


def test_a_wrong_closed_form_is_caught(monkeypatch):
    monkeypatch.setattr(verifier, "is_lost", lambda pile, *game: is_lost(pile, *game) and pile != 8)
    with pytest.raises(Disagreement, match="a pile of 8"):
        verifier.letters(Strip(least=5, most=7, misere=False, remainder="take", up_to=20))


def test_the_nim_rule_fails_for_takes_of_three_and_five():
    assert solver.periods(Game(take="3,5", remainder="take")).nim_rule_fails == 10
    assert both(piles=10, take="3,5").value == "loss"  # Grundy value 0, so the rule promises a misère win
    assert both(piles=10, take="3,5", misere=True).value == "loss"


def test_huge_misere_piles_are_answered_where_the_nim_rule_holds():
    answer = both(piles=[10**18, 10**18], take="1,3,4", misere=True)
    assert answer.model_fields_set == {"value", "winning_moves", "outcome_preperiod", "outcome_period"}


def test_a_search_may_outlast_pythons_stack():
    assert both(piles=[9000, 2], take="3,5", misere=True).value in ("win", "loss")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (
            {"piles": 5000, "take": "7,28,85,113", "remainder": "stop", "search_limit": 10_000},
            "no period shows",
        ),
        ({"piles": [10**18, 10**18], "take": "3,5", "misere": True}, "Nim rule fails"),
        ({"piles": [200, 200], "take": "3,5", "misere": True, "search_limit": 2_000}, "Nim rule fails"),
    ],
)
def test_a_search_gives_up_at_its_limit(given, cause):
    with pytest.raises(BadInput, match=f"{cause}.*--search-limit N"):
        solver.outcome(Position(**given))


def by_definition(count, takes, remainder):
    """Grundy values, and misère wins."""
    grundy, misere = [], []
    for pile in range(count):
        left = [pile - take for take in legal(pile, takes, remainder)]
        grundy.append(min(set(range(len(left) + 1)) - {grundy[each] for each in left}))
        misere.append(not left or not all(misere[each] for each in left))
    return grundy, misere


@settings(max_examples=50, deadline=None)
@given(SETS | RANGES, st.booleans(), RULES)
def test_lists_and_outcome_periods_follow_the_definitions(takes, misere, remainder):
    answer = both(piles=[3, 4], take=takes, misere=misere, remainder=remainder, list_to=399)
    grundy, misere_wins = by_definition(400, takes, remainder)
    wins = misere_wins if misere else [value > 0 for value in grundy]
    assert answer.lost == [pile for pile, won in enumerate(wins) if not won]
    assert answer.grundy == (None if misere else grundy)
    start, period = answer.outcome_preperiod, answer.outcome_period
    tail = wins[start:]
    assert next(shift for shift in range(1, 200) if tail[shift:] == tail[:-shift]) == period
    assert start == 0 or wins[start - 1] != wins[start - 1 + period]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("remainder", REMAINDERS)
def test_a_wide_range_is_listed(misere, remainder):
    answer = both(piles=1, take="150-201", misere=misere, remainder=remainder, list_to=800)
    grundy, misere_wins = by_definition(801, range(150, 202), remainder)
    assert answer.lost == [pile for pile, value in enumerate(misere_wins if misere else grundy) if not value]


def test_wins_and_losses_can_repeat_sooner_than_grundy_values():
    answer = both(piles=0, take="4,6,11,14", remainder="stop")
    assert (answer.outcome_period, answer.period) == (17, 34)


@settings(max_examples=80, deadline=None)
@given(st.lists(st.integers(0, 9), min_size=1, max_size=2), SETS, st.booleans(), RULES, st.integers(40, 200))
def test_both_methods_call_the_same_periods_not_found(piles, takes, misere, remainder, limit):
    given = {"take": takes, "misere": misere, "remainder": remainder}
    piles = piles[:1] if misere else piles
    short, long = both(piles=piles, search_limit=limit, **given), both(piles=piles, **given)
    assert plain(short) == plain(long)
    needed = (long.outcome_preperiod + long.outcome_period + takes[-1]) * len(takes)
    is_range = takes[-1] - takes[0] < len(takes)
    assert short.outcome_period == (long.outcome_period if is_range or needed <= limit else None)


def test_a_pile_that_can_be_searched_needs_no_period():
    answer = both(piles=961, take=[root**2 for root in range(1, 32)], search_limit=100_000, list_to=22)
    assert (answer.value, answer.period, answer.outcome_period) == ("win", None, None)
    assert answer.lost == [0, 2, 5, 7, 10, 12, 15, 17, 20, 22]  # OEIS A030193
    assert both(piles=100, take="3,1e12").value == both(piles=100, take="3").value
    assert plain(both(piles=[30, 7], take="2,4-1e12")) == tree_search(
        [30, 7], [2, *range(4, 31)], False, "take"
    )


def test_one_pile_needs_only_the_period_of_wins_and_losses():
    whole = both(piles=0, take="6,10,16")
    limit = 3 * (whole.outcome_preperiod + whole.outcome_period + 16)
    answer = both(piles=10**18, take="6,10,16", search_limit=limit)
    assert (answer.period, answer.outcome_period) == (None, whole.outcome_period)
    assert plain(answer) == plain(both(piles=10**18, take="6,10,16"))


def test_the_default_limit_reaches_periods_of_a_billion_only_where_they_are_needed():
    takes = "13,24,42,53,66"
    assert Position(piles=10**18, take=takes).period_limit // 5 > 10**9
    assert Position(piles=10**6, take=takes).period_limit == 50_000_000


def test_values_past_a_byte():
    assert max(both(piles=700, take="1-300,302", list_to=400, search_limit=250_000).grundy) > 255


@settings(max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 12), min_size=2, max_size=3), SETS, st.booleans(), RULES)
def test_the_check_of_a_large_game_agrees_with_the_game_tree(piles, takes, misere, remainder):
    point = Position(piles=piles, take=takes, misere=misere, remainder=remainder)
    is_won, _ = tree_search(piles, takes, misere, remainder)
    assert trees._is_lost(point, tuple(sorted(piles)), {}) != is_won


def test_many_equal_piles_are_searched_and_checked():
    piles = [10, 10, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2]
    assert not trees.has_at_most(Position(piles=piles, take="3,5"), trees.LARGEST_LISTED)
    # A pile of 1 or 2 is one move, and here an even number of spare moves changes nothing.
    answer = both(piles=piles, take="3,5", misere=True)
    assert (answer.value == "win") == tree_search([10, 10, 1], [3, 5], True, "take")[0]
