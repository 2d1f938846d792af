"""The studies of the variants of Penney's game: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.penney.variants.questions import Loaded, Mixed, Outcome, Regimes, Strategies, Three
from smallgames.study.model import AnyStudy, Late, Study

if TYPE_CHECKING:
    import smallgames.games.penney.variants.describe
    import smallgames.games.penney.variants.solve.loaded
    import smallgames.games.penney.variants.solve.mixed
    import smallgames.games.penney.variants.solve.three
    import smallgames.games.penney.variants.verify.loaded
    import smallgames.games.penney.variants.verify.mixed
    import smallgames.games.penney.variants.verify.three

    game = smallgames.games.penney.variants
else:
    game = Late(__package__)

LOADED = Study(
    name="penney-loaded",
    title="Penney's game for every loading of the coin",
    point=Loaded,
    answer=Regimes,
    method="on whole intervals, by Markov chains in p and Sturm's count of roots",
    example="3",
    plot="first_leads_above",
    solve=game.solve.loaded.regimes,
    verify=game.verify.loaded.regimes,
    describe=game.describe.regimes,
)

MIXED = Study(
    name="penney-mixed",
    title="Penney's game when both choose at once",
    point=Mixed,
    answer=Strategies,
    method="by Markov chains, strict complementarity and a search of every possible corner",
    example="4 --p 0.6",
    plot="usable_count",
    solve=game.solve.mixed.strategies,
    verify=game.verify.mixed.strategies,
    describe=game.describe.strategies,
)

THREE = Study(
    name="penney-three",
    title="Penney's game for three",
    point=Three,
    answer=Outcome,
    method="by a Markov chain for every three patterns, and by trying every change of choice",
    example="3 --ties alphabetical",
    plot="win_1",
    solve=game.solve.three.outcome,
    verify=game.verify.three.outcome,
    describe=game.describe.outcome,
)

STUDIES: tuple[AnyStudy, ...] = (LOADED, MIXED, THREE)
