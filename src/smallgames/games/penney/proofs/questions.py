"""The question whether each step of a proof holds for the patterns of one length, and its answer."""

from typing import Literal

from pydantic import Field

from smallgames.study.fields import Exact, Whole
from smallgames.study.model import Answer, Cost, Model, Point

Proof = Literal["lemma", "csirik", "die", "loaded"]


class Trial(Point):
    """The steps of one proof, on all first choices of one length or on seeded ones."""

    proof: Proof = Field(description="the proof whose steps are tried")
    chances: tuple[Exact, ...] = Field(description="the chance of each symbol")
    length: Whole = Field(description="symbols in each pattern")
    drawn: Whole | None = Field(
        None, description="the number of seeded first choices to try, if not all are tried"
    )

    def cost(self) -> Cost:
        faces = len(self.chances)
        symbols = (self.drawn or faces**self.length) * faces * self.length
        return Cost(solve=1.5e-5 * symbols, verify=(1e-4 if self.drawn else 1.5e-5) * symbols)


class Record(Model):
    """How one step fared. The range shows that the two methods agree on its numbers too."""

    tried: int
    least: Exact
    greatest: Exact
    fails_for: str | None  # the earliest first choice for which it is false


class Steps(Answer):
    patterns: int = Field(description="how many first choices were tried")
    steps: dict[str, Record] = Field(
        description="for each step, how often it was tried, its least and greatest number, and any failure"
    )
    holds: bool = Field(description="whether every step of the proof held for every first choice tried")
