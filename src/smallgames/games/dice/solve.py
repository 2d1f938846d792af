"""For each face, count each rival's lower faces in sorted order."""

from bisect import bisect_left
from fractions import Fraction
from math import prod

from smallgames.games.dice.questions import Beats, Dice


def beats(point: Dice) -> Beats:
    dice = [sorted(die) for die in point.faces]
    return Beats(
        beats=[[_chance(die, [rival]) for rival in dice] for die in dice],
        highest=[_chance(die, dice[:index] + dice[index + 1 :]) for index, die in enumerate(dice)],
    )


def _chance(die: list[int], rivals: list[list[int]]) -> Fraction:
    """Find the chance that the die rolls more than every one of these rivals."""
    winning_rolls = sum(prod(bisect_left(rival, face) for rival in rivals) for face in die)
    return Fraction(winning_rolls, len(die) * prod(map(len, rivals)))
