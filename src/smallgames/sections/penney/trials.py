"""Choose the patterns on which a run tries the steps of the proofs, and sum up the trials."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from smallgames.games.penney.proofs.questions import Proof, Steps, Trial
from smallgames.games.penney.proofs.statements import STEPS
from smallgames.sections.common.traced import explained, worked_out
from smallgames.study.table import Row


def _fair(faces: int) -> tuple[Fraction, ...]:
    return (Fraction(1, faces),) * faces


def _coin(heads: Fraction) -> tuple[Fraction, ...]:
    return heads, 1 - heads


def _trials(
    proof: Proof, chances: tuple[Fraction, ...], short: range, long: Iterable[int], drawn: int
) -> Iterator[Trial]:
    yield from (Trial(proof=proof, chances=chances, length=length) for length in short)
    yield from (Trial(proof=proof, chances=chances, length=length, drawn=drawn) for length in long)


def with_fair_symbols() -> Iterator[Trial]:
    """The lemma holds for any chances, so it is tried with a loaded coin and a loaded die too."""
    loaded_die = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))
    yield from _trials("lemma", _fair(2), short=range(2, 8), long=[32], drawn=20)
    yield from _trials("lemma", _coin(Fraction(2, 3)), short=range(2, 8), long=[32], drawn=20)
    yield from _trials("lemma", loaded_die, short=range(2, 5), long=[32], drawn=20)
    yield from _trials("csirik", _fair(2), short=range(3, 11), long=[20, 40], drawn=60)
    yield from _trials("die", _fair(3), short=range(2, 6), long=[20], drawn=30)
    yield from _trials("die", _fair(4), short=range(2, 5), long=[20], drawn=15)
    yield from _trials("die", _fair(6), short=range(2, 4), long=[20], drawn=15)


def with_loaded_coins() -> Iterator[Trial]:
    """Two of the cases need p^(k−1) ≥ 1/2, which for long patterns takes a p very near 1."""
    for heads in Fraction(1, 2), Fraction(2, 3), Fraction(4, 5), Fraction(99, 100):
        yield from _trials("loaded", _coin(heads), short=range(3, 8), long=[32], drawn=20)


class Tried(NamedTuple):
    """All the trials of one proof."""

    holds: bool  # every step was reached, by short patterns and by long ones, and none failed
    steps: int
    short: int
    seeded: int
    longest: int


def tried(rows: Iterable[Row[Trial, Steps]], proof: Proof) -> Tried:
    mine = [row for row in rows if row.point.proof == proof]
    short = [row.answer for row in mine if not row.point.drawn]
    seeded = [row.answer for row in mine if row.point.drawn]

    def reach_every_step(answers: list[Steps]) -> bool:
        return all(any(step in answer.steps for answer in answers) for step in STEPS[proof])

    return Tried(
        holds=all(row.answer.holds for row in mine) and reach_every_step(short) and reach_every_step(seeded),
        steps=explained(
            worked_out(len(STEPS[proof]), *(row.answer.steps for row in mine)),
            "The number of steps of this proof that the run tries.",
        ),
        short=explained(
            sum(answer.patterns for answer in short),
            "The number of short first choices on which this proof was tried.",
        ),
        seeded=explained(
            sum(answer.patterns for answer in seeded),
            "The number of long, seeded first choices on which this proof was tried.",
        ),
        longest=explained(
            max(row.point.length for row in mine), "The greatest length at which this proof was tried."
        ),
    )
