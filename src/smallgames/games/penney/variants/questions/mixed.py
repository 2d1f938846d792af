"""The question about players who choose at once, and its answer."""

from pydantic import Field

from smallgames.games.penney.variants.questions.choosing import WithCoin
from smallgames.study.fields import Exact
from smallgames.study.model import Answer, Cost

#: The chance of choosing each pattern that is used, in alphabetical order.
Mix = dict[str, Exact]


class Mixed(WithCoin):
    """Optimal play in Penney's game when both players choose at once. Equal choices are half a win."""

    def cost(self) -> Cost:
        size = self.words()
        return Cost(solve=3e-3 + 2e-6 * 10.0**self.length * size**1.5, verify=1.5e-4 * 4.0**self.length)


class Strategies(Answer):
    strategy: Mix = Field(
        title="patterns in the strategy", description="one optimal strategy: the mean of the corners"
    )
    usable: list[str] = Field(
        title="usable patterns", description="the patterns that some optimal strategy uses"
    )
    usable_count: int = Field(title="number of usable patterns", description="how many patterns are usable")
    corners: list[Mix] = Field(
        title="corner strategies", description="the optimal strategies are these and their mixtures"
    )


def in_order(corners: list[Mix]) -> list[Mix]:
    return sorted(corners, key=lambda corner: list(corner.items()))
