"""What the questions have in common: players choose among all patterns of one length."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from smallgames.games.penney.rules import FAIR
from smallgames.study.fields import Chance, Whole, within
from smallgames.study.model import Point, Positional


class Choosing(Point):
    length: Annotated[Whole, within(1), Positional("LENGTH")] = Field(
        title="length of the patterns", description="symbols in each pattern"
    )

    def sizes(self) -> Iterator[tuple[str, int]]:
        yield "pattern_length", self.length


class WithCoin(Choosing):
    p: Chance = Field(FAIR, title="chance of heads", description="the chance of heads, as 1/3 or 0.6")

    def words(self) -> float:
        """About how many machine words a pattern's chance takes. Exact arithmetic slows with it."""
        return 1 + self.length * self.p.denominator.bit_length() / 64
