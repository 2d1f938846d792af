"""A fault planted in either method makes the two disagree."""

import pytest

from smallgames.games.keepers import solve, verify
from smallgames.games.keepers.questions import Game, LongGame, Position, Strip
from smallgames.games.keepers.solve import search, sequences
from smallgames.games.keepers.studies import GAME, KEEPERS, LONG_GAME, STRIP
from smallgames.games.keepers.verify import ranges, trees, values
from smallgames.games.keepers.verify.values import single_piles
from smallgames.methods.budget import PlainBudget
from smallgames.study.cells import as_cells, spread
from smallgames.study.checking import faults

ONE_PILE = KEEPERS, Position(piles=10**18, take="2,5,7", list_to=9)
SEVERAL = KEEPERS, Position(piles=[100, 200, 301], take="1,3,4")
SEARCHED = KEEPERS, Position(piles=[10, 1], take="3,5", misere=True)
DEEP = KEEPERS, Position(piles=[10, *[1] * 17], take="3,5", misere=True)
WIDE = KEEPERS, Position(piles=[1000, 200], take="150-300")
SURVEYED = GAME, Game(take="3,5", remainder="take")
LONG = LONG_GAME, LongGame(take="6,10,16", remainder="take")
LETTERS = STRIP, Strip(least=2, most=4, misere=False, remainder="take", up_to=20)


def plus_one(right):
    return lambda *given: right(*given) + 1


def other_remainder(right):
    return lambda count, remainder, valuation: right(count, "stop", valuation)


def without_the_greatest_take(right):
    return lambda known, first, takes, *rest: right(known, first, takes[:-1], *rest)


def without_the_first(right):
    return lambda *given: list(right(*given))[1:]


def doubled_period(right):
    return lambda *given: right(*given)._replace(period=2 * right(*given).period)


def negated(right):
    return lambda *given: not right(*given)


def caught(study, point):
    sequences.sequence.cache_clear()
    single_piles.cache_clear()
    try:
        return bool(list(faults(study, [(point, as_cells(spread(study.solve(point))))], [0])))
    finally:
        sequences.sequence.cache_clear()
        single_piles.cache_clear()


@pytest.mark.parametrize(
    ("question", "module", "name", "spoil"),
    [
        *[
            (each, sequences, "_below_least_take", other_remainder)
            for each in (ONE_PILE, SURVEYED, LONG, LETTERS)
        ],
        *[(each, values, "work_out", without_the_greatest_take) for each in (ONE_PILE, SURVEYED, LONG)],
        (ONE_PILE, sequences, "_first_repeated", plus_one),
        (ONE_PILE, values, "least_preperiod", plus_one),
        (ONE_PILE, solve, "outcome_cycle", doubled_period),
        (SEVERAL, solve, "targets", lambda right: lambda *given: [each ^ 1 for each in right(*given)]),
        (SEVERAL, verify, "nim_rule_loses", negated),
        (SEARCHED, solve, "first_stuck", lambda right: lambda *given: None),
        (SEARCHED, search, "winning_moves", without_the_first),
        (SEARCHED, trees, "_options", without_the_first),
        (DEEP, trees, "_is_lost", negated),
        (WIDE, solve, "winning_moves_in_range", without_the_first),
        (WIDE, ranges, "winning_moves", without_the_first),
        (SURVEYED, solve, "first_stuck", plus_one),
        (SURVEYED, values, "first_misjudged", plus_one),
        (LETTERS, verify, "is_lost", negated),
    ],
)
def test_the_other_method_catches_it(monkeypatch, question, module, name, spoil):
    for side in (sequences, values):
        monkeypatch.setattr(side, "PLAIN", PlainBudget(60))
    assert not caught(*question)
    monkeypatch.setattr(module, name, spoil(getattr(module, name)))
    assert caught(*question)
