"""The compiled version of `simulate.play_plainly`."""

import numpy as np

from smallgames.games.dice.rules import Die, circle
from smallgames.methods.jit import kernel
from smallgames.methods.streams import Block
from smallgames.methods.streams_kernel import Integers, Words, below, state_of


def play(dice: tuple[Die, ...], block: Block) -> list[int]:
    # Only the order of the faces matters, and their ranks fit a machine word.
    faces = [face for die in dice for face in die]
    rank = {face: index for index, face in enumerate(sorted(faces))}
    ranks = np.array([rank[face] for face in faces], np.int64)
    starts = np.cumsum([0, *map(len, dice)], dtype=np.int64)
    shown, wins = np.zeros((2, len(dice)), np.int64)
    _roll(state_of(block), block.games, ranks, starts, np.array(circle(len(dice)), np.int64), shown, wins)
    return list(map(int, wins))


@kernel
def _roll(
    state: Words,
    games: int,
    ranks: Integers,
    starts: Integers,
    pairs: Integers,
    shown: Integers,
    wins: Integers,
) -> None:
    for _ in range(games):
        for die in range(len(shown)):
            shown[die] = ranks[starts[die] + below(state, starts[die + 1] - starts[die])]
        for pair in range(len(pairs)):
            wins[pair] += shown[pairs[pair, 0]] > shown[pairs[pair, 1]]
