"""The second method: list every roll of two dice, and follow the highest roll through them all."""

from collections import Counter
from fractions import Fraction
from itertools import product

from smallgames.games.dice.questions import Beats, Dice
from smallgames.games.dice.rules import Die


def beats(point: Dice) -> Beats:
    return Beats(
        beats=[[_share(die, rival) for rival in point.faces] for die in point.faces],
        highest=_highest(point.faces),
    )


def _share(die: Die, rival: Die) -> Fraction:
    return Fraction(sum(mine > theirs for mine, theirs in product(die, rival)), len(die) * len(rival))


def _highest(dice: tuple[Die, ...]) -> list[Fraction]:
    """Roll the dice in turn. Count the rolls by their highest face and by the die that alone shows it."""
    rolls = Counter[tuple[int, int | None]]((face, 0) for face in dice[0])
    for index, die in enumerate(dice[1:], 1):
        before, rolls = rolls, Counter()
        for ((top, leader), count), face in product(before.items(), die):
            if face > top:
                rolls[face, index] += count
            else:
                rolls[top, leader if face < top else None] += count
    led = Counter[int | None]()
    for (_, leader), count in rolls.items():
        led[leader] += count
    return [Fraction(led[index], rolls.total()) for index in range(len(dice))]
