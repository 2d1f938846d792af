"""The steps of the proofs: they hold, they can fail, and each method catches a fault in the other."""

from fractions import Fraction

import pytest

from smallgames.games.penney.proofs import statements, steps, terms
from smallgames.games.penney.proofs.questions import Trial
from smallgames.games.penney.proofs.terms import Game, every_pattern, seeded_firsts
from smallgames.games.penney.rules import overlaps
from smallgames.games.penney.solve import exhibits as solve
from smallgames.games.penney.studies import PROOFS
from smallgames.games.penney.verify import exhibits as verify
from smallgames.sections.penney.values import recurrence
from smallgames.study.cells import as_cells, spread
from smallgames.study.checking import faults

TRIALS = [
    Trial(proof="lemma", chances=("1/2", "1/3", "1/6"), length=3),
    Trial(proof="csirik", chances=("1/2", "1/2"), length=6),
    Trial(proof="die", chances=("1/3", "1/3", "1/3"), length=3),
    Trial(proof="loaded", chances=("3/5", "2/5"), length=4),
    Trial(proof="loaded", chances=("9/10", "1/10"), length=4),
]


def caught(trial):
    return list(faults(PROOFS, [(trial, as_cells(spread(PROOFS.solve(trial))))], [0]))


def failed(answer):
    return {step for step, record in answer.steps.items() if record.fails_for}


@pytest.mark.parametrize("trial", [*TRIALS, TRIALS[1].model_copy(update={"length": 16, "drawn": 20})])
def test_both_methods_find_that_every_step_holds(trial):
    assert PROOFS.solve(trial).holds
    assert not caught(trial)


@pytest.mark.parametrize("proof", statements.STEPS)
def test_every_step_that_speaks_of_leading_numbers_can_fail(proof):
    """In a game where the overlaps count wrongly, one way or another."""
    wrong_counts = [
        lambda a, b: Fraction(len(overlaps(a, b)) + 9 * (a == b) * a.count(a[0])),
        lambda a, b: Fraction(1000 * (a == b) + (a > b)),
        lambda a, b: Fraction((a == b) * 5 ** (a.count("T") + a.count("2")), 1000),
        lambda a, b: Fraction((a == b) * 5 ** (a.count("H") + a.count("1")), 1000),
        lambda a, b: Fraction((a == b) * 3, 2),
        lambda a, b: Fraction(a == b),
    ]
    broken = set()
    for trial in (trial for trial in TRIALS if trial.proof == proof):
        for leading in wrong_counts:
            answer = statements.tried(trial, Game(statements.chances_of(trial), leading))
            assert not answer.holds
            broken |= failed(answer)
    assert broken == set(statements.STEPS[proof]) - {steps.Coin.COUNT}


def test_a_border_left_out_is_noticed(monkeypatch):
    monkeypatch.setattr(steps, "borders", lambda stem: terms.borders(stem)[1:])
    assert failed(PROOFS.solve(TRIALS[0])) == {steps.Lemma.AA, steps.Lemma.AB, steps.Lemma.BB}


def test_a_wrong_idea_of_a_tight_stem_is_noticed(monkeypatch):
    monkeypatch.setattr(steps, "is_tight", lambda stem: len(stem) > 3 and terms.is_tight(stem))
    assert failed(PROOFS.solve(TRIALS[1])) == {steps.Coin.COUNT}
    monkeypatch.setattr(steps, "is_tight", lambda stem: stem[0] == stem[-1])
    assert steps.Coin.CSIRIKS_ODDS in failed(PROOFS.solve(TRIALS[1]))


def test_a_theorem_fails_outside_its_hypotheses():
    assert not PROOFS.solve(Trial(proof="loaded", chances=("1/2", "1/2"), length=2)).holds
    assert not PROOFS.solve(Trial(proof="csirik", chances=("3/5", "2/5"), length=4)).holds
    assert not PROOFS.solve(Trial(proof="die", chances=("1/2", "1/4", "1/4"), length=2)).holds


@pytest.mark.parametrize("trial", TRIALS)
def test_each_method_catches_a_fault_in_the_other(trial, monkeypatch):
    def forgetting_single_symbols(chances, leading):
        return Game(chances, lambda a, b: leading(a, b) - leading(a[-1], b[0]))

    with monkeypatch.context() as patch:
        patch.setattr(solve, "Game", forgetting_single_symbols)
        assert caught(trial)
    monkeypatch.setattr(verify, "progress", lambda patterns, flips: flips if flips in patterns else "")
    assert caught(trial)


@pytest.mark.parametrize("length", range(4, 13))
def test_the_tight_stems_obey_the_recurrence(length):
    assert sum(map(terms.is_tight, every_pattern("HT", length - 1))) == recurrence(length)


def test_the_seeded_patterns_are_the_same_everywhere():
    """They are part of a published table, so they may not change with Python's version."""
    assert " ".join(seeded_firsts("HT", 9, 9)) == (
        "HHHHHHHHH HHHHTHHHT HHTHTTHHH HTHHHHHHH HTTTTTTHH HTTTTTTTT THHHHHHHH THHHTTTTH TTTTTTTTT"
    )
