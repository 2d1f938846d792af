"""The studies of the steps of the proofs: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.penney.proofs.questions import Steps, Trial
from smallgames.study.model import AnyStudy, Late, Study

if TYPE_CHECKING:
    import smallgames.games.penney.proofs.solve
    import smallgames.games.penney.proofs.verify

    game = smallgames.games.penney.proofs
else:
    game = Late(__package__)

PROOFS = Study(
    name="penney-proofs",
    point=Trial,
    answer=Steps,
    method="by trying each step again, with the mean waits of Markov chains in place of overlaps",
    solve=game.solve.steps,
    verify=lambda point, _: game.verify.steps(point),
)

STUDIES: tuple[AnyStudy, ...] = (PROOFS,)
