"""The answer about dice, for a person."""

from smallgames.games.dice.questions import Beats, Dice
from smallgames.games.dice.rules import name
from smallgames.study.text import aligned, with_decimal


def beats(point: Dice, answer: Beats) -> str:
    names = [name(die) for die in point.faces]
    rows = [[die, *map(with_decimal, row)] for die, row in zip(names, answer.beats, strict=True)]
    pairs = aligned([["", *names], *rows])
    text = f"The chance that the row's die rolls higher than the column's:\n{pairs}"
    if len(names) == 2:  # then the table has said it all
        return text
    highest = aligned(list(zip(names, map(with_decimal, answer.highest or []), strict=True)))
    return f"{text}\nThe chance that each die rolls higher than all the others:\n{highest}"
