"""The studies of Penney's game with a deck: each question with its solver, its verifier and the rest."""

from typing import TYPE_CHECKING

from smallgames.games.deck.questions import Choice, Deal, Guarantee, Minimax, Shares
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

BY_BOUNDS = (
    "for every reply to its first choice and one reply to each other, by bounds worked back from the last "
    "card, and by generating functions where those do not decide"
)

MINIMAX = Study(
    name="deck-minimax",
    title="Penney's game with a deck and best choices",
    point=Choice,
    answer=Minimax,
    method=BY_BOUNDS,
    example="4 --size 26",
    plot="edge",
    solve=game.solve.minimax,
    verify=game.verify.minimax,
    describe=game.describe.minimax,
)

GUARANTEE = Study(
    name="deck-guarantee",
    point=Choice,
    answer=Guarantee,
    method=BY_BOUNDS,
    solve=game.solve.guarantee,
    verify=game.verify.guarantee,
)

STUDIES: tuple[AnyStudy, ...] = (DECK, MINIMAX, GUARANTEE)
