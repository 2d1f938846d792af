"""The studies of dice: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.dice.questions import Beats, Dice
from smallgames.study.model import AnyStudy, Late, Study

if TYPE_CHECKING:
    import smallgames.games.dice.describe
    import smallgames.games.dice.simulate
    import smallgames.games.dice.solve
    import smallgames.games.dice.verify

    game = smallgames.games.dice
else:
    game = Late(__package__)

DICE = Study(
    name="dice",
    title="dice against dice",
    player="the {} die",
    point=Dice,
    answer=Beats,
    method="by listing every pair of faces, and by following the highest roll from die to die",
    example="4,4,4,4,0,0 3,3,3,3,3,3 --simulate 1e6",
    plot="beats",
    solve=game.solve.beats,
    verify=lambda point, _: game.verify.beats(point),
    simulate=game.simulate.rolls,
    describe=game.describe.beats,
)

STUDIES: tuple[AnyStudy, ...] = (DICE,)
