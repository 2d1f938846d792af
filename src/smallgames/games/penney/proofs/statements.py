"""The statement under test: every step of a proof holds for every pattern of a trial.

The steps are the question, so both methods have them. Each method brings its own leading numbers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum

from smallgames.games.penney.proofs import steps
from smallgames.games.penney.proofs.questions import Proof, Record, Steps, Trial
from smallgames.games.penney.proofs.terms import (
    Chances,
    Check,
    Game,
    every_pattern,
    seeded_firsts,
    symbols_of,
)

CHECKS: Mapping[Proof, Callable[[Game, str], Iterator[Check]]] = {
    "lemma": steps.lemma,
    "csirik": steps.coin,
    "die": steps.die,
    "loaded": steps.loaded,
}
#: A proof has been checked only if its trials, between them, reached all of these.
STEPS: Mapping[Proof, tuple[StrEnum, ...]] = {
    "lemma": (*steps.Lemma,),
    "csirik": (*steps.Shortfall, *steps.Coin),
    "die": (*steps.Shortfall, *steps.Die),
    "loaded": (*steps.Loaded,),
}


def chances_of(trial: Trial) -> Chances:
    return dict(zip(symbols_of(len(trial.chances)), trial.chances, strict=True))


def tried(trial: Trial, game: Game) -> Steps:
    if trial.drawn:
        firsts = seeded_firsts(game.symbols, trial.length, trial.drawn)
    else:
        firsts = every_pattern(game.symbols, trial.length)
    by_step: dict[str, list[tuple[str, Check]]] = defaultdict(list)
    for first in firsts:
        for check in CHECKS[trial.proof](game, first):
            by_step[check.step.value].append((first, check))
    records = {
        step: Record(
            tried=len(checks),
            least=min(check.number for _, check in checks),
            greatest=max(check.number for _, check in checks),
            fails_for=next((first for first, check in checks if not check.holds), None),
        )
        for step, checks in by_step.items()
    }
    holds = all(record.fails_for is None for record in records.values())
    return Steps(patterns=len(firsts), steps=records, holds=holds)
