"""Combinations of the rules, for the tests of the fingers game."""

from itertools import product
from typing import get_args

from smallgames.games.fingers.rules import Overflow, Rules, Split

FLAG = (False, True)


def variants(fingers, passing=FLAG, sudden_death=FLAG):
    options = product(get_args(Overflow), get_args(Split), FLAG, FLAG, passing, sudden_death)
    return [Rules(fingers, *each) for each in options]


def compiled_variants(fingers):
    return variants(fingers, sudden_death=[False])


def basic(rules):
    """The fields of a `Lesson`."""
    return {key: value for key, value in rules._asdict().items() if key not in ("passing", "sudden_death")}
