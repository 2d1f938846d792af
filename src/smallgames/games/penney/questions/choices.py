"""Questions about choosing well: the best first choices, Csirik's theorem, and every reply to one choice."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from smallgames.games.penney.questions import costs
from smallgames.games.penney.questions.race import ABOUT_P, FirstChance, OnADie
from smallgames.games.penney.rules import FAIR
from smallgames.study.fields import Exact, Whole, within
from smallgames.study.model import Answer, Cost, Point, Positional

LISTED = 100  # best first choices that an answer names
#: The fair game is searched reply by reply up to this length. Longer ones go to a kernel.
SEARCHED_UP_TO = 12
#: The verifier plays the fair game on chains up to this length, and loads no kernel.
CHAINS_UP_TO = 6
THEOREM = "Guibas and Odlyzko"


def _fair_cost(length: int) -> Cost:
    solve = 1e-4 * 2.0**length if length <= SEARCHED_UP_TO else 7e-8 * length * 2 ** (length / 2)
    verify = 5e-4 * 2.0**length if length <= CHAINS_UP_TO else 2e-3 + 1e-9 * 2.0**length
    return Cost(solve, verify)


class Choice(OnADie):
    """The first player's best patterns of one length, and what the best reply wins against them."""

    length: Annotated[Whole, within(1), Positional("LENGTH")] = Field(
        title="length of the patterns", description="symbols in each pattern"
    )
    p: FirstChance = Field(FAIR, title="chance of heads", description=ABOUT_P)

    def assumes(self) -> str | None:
        return THEOREM if self.die().is_fair_coin and self.length > SEARCHED_UP_TO else None

    def sizes(self) -> Iterator[tuple[str, int]]:
        yield "pattern_length", self.length
        if self.assumes():
            yield "positions", self.length * 2 ** (self.length // 2)
        else:
            yield "positions", len(self.die().symbols) ** self.length

    def cost(self) -> Cost:
        die = self.die()
        return _fair_cost(self.length) if die.is_fair_coin else costs.first_choices(self.length, die)


class Optimum(Answer):
    second_player_wins: Exact = Field(
        title="chance that the second player wins",
        description="the second player's chance when both choose best",
    )
    optimal_count: int = Field(
        title="number of best first choices", description="how many first choices are best"
    )
    optimal_first: list[str] = Field(
        title="best first choices listed",
        description=f"the first {LISTED} best first choices, in alphabetical order",
    )
    assumes: str | None = Field(
        title="theorem assumed",
        description="the authors of the theorem that two replies to each choice are enough, if it is used",
    )


class Length(Point):
    """Whether Csirik's pattern is a best first choice and concedes his odds."""

    k: Annotated[Whole, within(3)] = Field(description="symbols in each pattern")

    def sizes(self) -> Iterator[tuple[str, int]]:
        return Choice(length=self.k).sizes()

    def cost(self) -> Cost:
        solve, verify, _ = _fair_cost(self.k)
        return Cost(solve, 2 * verify)


class Theorem(Answer):
    pattern: str = Field(description="Csirik's first choice")
    formula: Exact = Field(description="the second player's chance, by Csirik's formula")
    computed: Exact = Field(description="the second player's chance when both choose best")
    holds: bool = Field(
        description="whether Csirik's formula is right and his pattern is a best first choice"
    )


class FirstChoice(Point):
    """Every reply to one first choice, with the fair coin."""

    length: Annotated[Whole, within(2)] = Field(description="symbols in each pattern")
    first: str = Field(description="the first player's pattern")

    def cost(self) -> Cost:
        return Cost(solve=1e-4 + 1e-8 * 2**self.length, verify=2e-4 + 2e-8 * 2**self.length)


class Replies(Answer):
    best_replies: list[str] = Field(description="the replies that beat the first pattern most often")
    best: Exact = Field(description="the chance that a best reply wins")
    simple: Exact = Field(
        description="the chance of the simple reply: the opposite of the second symbol, then all but the last"
    )
