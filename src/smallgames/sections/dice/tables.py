"""The dice's settings, and the tables that the paper needs."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from smallgames.games.dice.questions import Dice
from smallgames.games.dice.rules import EFRON
from smallgames.games.dice.studies import DICE
from smallgames.sections.common.reader import Handle
from smallgames.study.model import Games, Model, TableSpec

ROLLS = Handle("dice", DICE)
#: What the paper calls the dice.
LETTERS = "ABCD"


class Settings(Model):
    games: Games = Field(description="simulated rolls of Efron's dice")


def tables(settings: Settings) -> Iterator[TableSpec]:
    rolls = ROLLS.of([Dice(faces=EFRON, simulate=settings.games)], "dice.games")
    yield replace(rolls, lacking=frozenset({"highest"}))  # a released table keeps its columns
