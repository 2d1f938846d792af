"""The question about three players who choose in turn, and its answer."""

from typing import Annotated

from pydantic import Field

from smallgames.games.penney.variants.questions.choosing import WithCoin
from smallgames.games.penney.variants.rules import Ties
from smallgames.study.fields import ANY_CASE, Exact, Whole, within
from smallgames.study.model import Answer, Cost, Model, PerPlayer, Positional

Shares = Annotated[list[Exact], PerPlayer()]


class Three(WithCoin):
    """Best play in Penney's game for three who choose in turn, each for the greatest chance of winning."""

    length: Annotated[Whole, within(2), Positional("LENGTH")] = Field(
        title="length of the patterns", description="symbols in each pattern"
    )
    ties: Annotated[Ties, ANY_CASE] = Field(
        "even",
        title="rule for ties",
        description="among equally good patterns, pick evenly at random or the first in the alphabet",
    )

    def cost(self) -> Cost:
        orders = 8.0**self.length * self.words()
        return Cost(solve=1.5e-5 * orders, verify=7e-5 * orders, memory=400 * orders)


class Play(Model):
    patterns: list[str]  # in the order chosen
    win: list[Exact]


class LikelyPlay(Play):
    chance: Exact  # that these patterns are chosen


class Outcome(Answer):
    win: Shares = Field(
        title="chance that {} wins", description="each player's chance under the rule for ties"
    )
    plays: list[LikelyPlay] = Field(title="lines of play", description="the choices that this rule leads to")
    lowest: Shares = Field(
        title="least chance of {}",
        description="each player's least chance under any rule without chance in it",
    )
    highest: Shares = Field(
        title="greatest chance of {}", description="each player's greatest chance under any such rule"
    )
    possible: list[Play] = Field(
        title="possible lines of play", description="the choices that some such rule leads to"
    )
