"""Play Finders Keepers against perfect play."""

import argparse

from smallgames.cli.options import add_options
from smallgames.cli.play.duel import duel
from smallgames.games.keepers.questions import Outcome, Position
from smallgames.games.keepers.rules import Takes, legal_takes
from smallgames.games.keepers.studies import KEEPERS
from smallgames.study.errors import BadInput
from smallgames.study.fields import read_whole
from smallgames.study.limits import Limits
from smallgames.study.reading import read_point
from smallgames.study.text import counted

EXAMPLES = ("", "30 --take 1,3,4 --misere --first computer")
MOST_DRAWN = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piles", metavar="PILE", nargs="?", default="20", help="the coins (default: 20)")
    parser.add_argument("--take", default="2-5", help="what a move may take: 5-7 or 1,3,4 (default: 2-5)")
    add_options(parser, KEEPERS, only=["misere", "remainder"])


def play(given: dict[str, object], you_first: bool) -> None:
    point = read_point(KEEPERS, given | {"piles": [given["piles"]]})
    Limits().admit(point)
    print(f"A move takes {point.take} from the pile. The last to move {'loses' if point.misere else 'wins'}.")
    if point.takes.least > 1:
        fate = "they must all be taken" if point.remainder == "take" else "the game stops"
        print(f"When fewer than {point.takes.least} are left, {fate}.")
    duel(Pile(point), point.piles[0], you_first)


class Pile:
    def __init__(self, point: Position) -> None:
        self.point = point

    def picture(self, state: int, your_turn: bool) -> str:
        fives = (("o" * state)[start : start + 5] for start in range(0, state, 5))
        return f"  {counted(state, 'coin')}  {' '.join(fives) if state <= MOST_DRAWN else ''}".rstrip()

    def ending(self, state: int) -> str | None:
        return None if self._least(state) else self._solved(state).value

    def prompt(self, state: int) -> str:
        return f"How many do you take ({self._legal(state)})?"

    def read(self, state: int, entry: str) -> int:
        take = read_whole(entry.lower().removeprefix("take"))
        legal = self._legal(state)
        if not any(low <= take <= high for low, high in legal.runs):
            raise BadInput(f"That is not allowed; take {legal}")
        return state - take

    def hint(self, state: int) -> str:
        winning = [(move.take, move.take) for move in self._solved(state).winning_moves]
        return f"Take {Takes.of(winning)} to win." if winning else "Every move loses against best play."

    def reply(self, state: int) -> tuple[str, int]:
        winning = self._solved(state).winning_moves
        take = winning[-1].take if winning else self._least(state)
        return f"takes {take:,}", state - take

    def _least(self, pile: int) -> int:
        return next(legal_takes(pile, self.point.takes, self.point.remainder), 0)

    def _legal(self, pile: int) -> Takes:
        """Return the legal takes as runs, since a range of takes may be too wide to list."""
        return self.point.takes.up_to(pile) or Takes.of([(pile, pile)])

    def _solved(self, pile: int) -> Outcome:
        outcome: Outcome = KEEPERS.solve(self.point.model_copy(update={"piles": (pile,)}))
        return outcome
