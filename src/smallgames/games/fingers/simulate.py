"""Simulate players who slip, move by move. Their best moves come from the verifier.

A move draws a number below the slip's denominator, which slips if it is below the numerator, and then a
number below the count of the options. A game counts for nobody once no end can be reached.
"""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from smallgames.games.fingers.questions import Fingers
from smallgames.games.fingers.rules import Position
from smallgames.games.fingers.verify.stages import picks
from smallgames.methods.budget import PlainBudget
from smallgames.methods.streams import Block, Stream
from smallgames.study.model import Tally

BLOCK = 2**16
PLAIN = PlainBudget()
#: The numbers of the positions where play stops: the mover has won, has lost, or can never finish.
WON, LOST, ENDLESS = -1, -2, -3


class Board(NamedTuple):
    """The game with its positions numbered. Each has the options of a careful move, then those of a slip."""

    start: int
    options: list[tuple[list[int], list[int]]]
    slip: Fraction


def slipping_games(point: Fingers, stream: Stream, games: int) -> Tally:
    board = board_of(point)
    player = partial(play_plainly, board)
    if board.slip.denominator < 2**63 and not PLAIN.covers(3e-6 * games * point.game_flips()):
        from smallgames.games.fingers.simulate_kernel import packed, play

        player = partial(play, packed(board))
    return Tally(stream.play(games, BLOCK, player))


def board_of(point: Fingers) -> Board:
    slip = point.slip or Fraction(0)
    choices = picks(point.rules, point.start, point.random, always_slips=slip == 1)
    numbers = {position: number for number, position in enumerate(choices)}

    def number(position: Position) -> int:
        if position in numbers:
            return numbers[position]
        return {"win": WON, "loss": LOST, None: ENDLESS}[point.rules.ending(position)]

    options = [([*map(number, each.careful)], [*map(number, each.slipping)]) for each in choices.values()]
    return Board(number(point.start), options, slip)


def play_plainly(board: Board, block: Block) -> list[int]:
    generator, wins = block.generator(), [0, 0]
    for _ in range(block.games):
        position, mover = board.start, 0
        while position >= 0 and not block.abandoned.is_set():
            careful, slipping = board.options[position]
            slips = generator.below(board.slip.denominator) < board.slip.numerator
            options = slipping if slips else careful
            position, mover = options[generator.below(len(options))], 1 - mover
        if position != ENDLESS:
            wins[mover if position == WON else 1 - mover] += 1
    return wins
