"""The studies of Penney's game with a deck: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.deck.questions import Choice, Deal, Guarantee, Shares
from smallgames.study.model import AnyStudy, Late, Study

if TYPE_CHECKING:
    import smallgames.games.deck.describe
    import smallgames.games.deck.simulate
    import smallgames.games.deck.solve
    import smallgames.games.deck.verify

    game = smallgames.games.deck
else:
    game = Late(__package__)

DECK = Study(
    name="deck",
    title="Penney's game with a deck",
    player="the {} pattern",
    point=Deal,
    answer=Shares,
    method="by a generating function built from the patterns' overlaps",
    example="BBB RBB --scoring cards",
    plot="win_2",
    solve=game.solve.shares,
    verify=lambda point, _: game.verify.shares(point),
    simulate=game.simulate.deals,
    describe=game.describe.shares,
)

GUARANTEE = Study(
    name="deck-guarantee",
    point=Choice,
    answer=Guarantee,
    method="by generating functions, for every reply to its first choice and one reply to each other",
    solve=game.solve.guarantee,
    verify=game.verify.guarantee,
)

STUDIES: tuple[AnyStudy, ...] = (DECK, GUARANTEE)
