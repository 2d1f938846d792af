"""The studies of Finders Keepers: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.keepers.questions import (
    Game,
    Letters,
    LongGame,
    Outcome,
    OutcomePeriod,
    Periods,
    Position,
    Strip,
)
from smallgames.study.model import AnyStudy, Late, Study

if TYPE_CHECKING:
    import smallgames.games.keepers.describe
    import smallgames.games.keepers.solve
    import smallgames.games.keepers.verify

    game = smallgames.games.keepers
else:
    game = Late(__package__)

KEEPERS = Study(
    name="keepers",
    title="Finders Keepers",
    point=Position,
    answer=Outcome,
    method="by a search from the rules, carried to large piles by a certified period or a proved rule",
    example="20 --take 2-5 --misere",
    plot="value",
    solve=game.solve.outcome,
    verify=lambda point, _: game.verify.outcome(point),
    describe=lambda point, answer: game.describe.outcome(point, answer, game.solve.under_other_rule(point)),
)

STRIP = Study(
    name="keepers-strip",
    point=Strip,
    answer=Letters,
    method="against the closed form, and each pile against its moves",
    solve=game.solve.letters,
    verify=lambda point, _: game.verify.letters(point),
)

GAME = Study(
    name="keepers-game",
    point=Game,
    answer=Periods,
    method="by certifying each period and preperiod, and that no smaller one would do",
    solve=game.solve.periods,
    verify=lambda point, _: game.verify.periods(point),
)

LONG_GAME = Study(
    name="keepers-long-game",
    point=LongGame,
    answer=OutcomePeriod,
    method="by certifying the period and preperiod, and that no smaller one would do",
    solve=game.solve.outcome_period,
    verify=lambda point, _: game.verify.outcome_period(point),
)

STUDIES: tuple[AnyStudy, ...] = (KEEPERS, STRIP, GAME, LONG_GAME)
