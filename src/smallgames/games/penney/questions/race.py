"""A race between patterns, and its answer."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from pydantic import Field, ValidationInfo, field_validator
from pydantic.fields import FieldInfo

from smallgames.games.penney.questions import costs
from smallgames.games.penney.questions.die import ABOUT_P, FirstChance, OnADie
from smallgames.games.penney.rules import FAIR, SYMBOLS, chance_of, overlaps
from smallgames.study.errors import BadInput, NoGame
from smallgames.study.fields import Exact, Whole, read_list, within
from smallgames.study.model import Answer, Cost, Indexed, Nested, PerPlayer, Playable, Positional, Shows
from smallgames.study.patterns import (
    PAIRS,
    OtherSymbols,
    expand_pairs,
    read_pattern,
    read_symbols,
    refuse_nested,
    symbols_in,
)
from smallgames.study.reading import at

Flips = Annotated[Whole, within(0)]


class Race(OnADie, Playable):
    """Which pattern of a coin or a die comes first, and how soon; for one pattern, how to beat it."""

    patterns: Annotated[tuple[str, ...], Positional("PATTERN", many=True), Nested(), PerPlayer()] = Field(
        title="{}",
        description="one or more patterns, in H and T unless `symbols` is given, none containing another",
    )
    p: FirstChance = Field(FAIR, title="chance of heads", description=ABOUT_P)
    within: Annotated[Flips | None, Shows("win_within")] = Field(
        None, title="flips allowed", description="also give each pattern's chance of having won by this flip"
    )

    shorthands: ClassVar[Mapping[str, FieldInfo]] = {"pairs": PAIRS}

    @field_validator("patterns", mode="before")
    @classmethod
    def _a_race(cls, value: object, earlier: ValidationInfo) -> list[str]:
        symbols = earlier.data.get("symbols")
        try:
            patterns = [read_pattern(item, symbols or SYMBOLS) for item in read_list(value)]
        except OtherSymbols as error:
            if symbols:
                raise NoGame(str(error)) from None
            raise BadInput(f"{error}. {_how_to_add(symbols_in(value))}") from None
        if not patterns:
            raise NoGame("give one or more patterns, like HHH THH")
        refuse_nested(patterns)
        return patterns

    @classmethod
    def expand(cls, given: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
        symbols = SYMBOLS
        if "pairs" in given and "symbols" in given:
            with at("symbols"):
                symbols = read_symbols(given["symbols"])
        return expand_pairs(given, symbols)

    def sizes(self) -> Iterator[tuple[str, int]]:
        yield "pattern_length", max(map(len, self.patterns))
        yield "positions", sum(map(len, self.patterns)) * (self.within or 1)
        if len(self.patterns) == 1:
            yield "positions", costs.contenders(self.patterns[0], self.die())

    def cost(self) -> Cost:
        return costs.race(self.patterns, self.die(), self.within or 0)

    def played(self) -> "Race":
        """The same games have the same stream, however the die is written and whatever else is asked."""
        return self.model_copy(update={**self.plainest_die(), "within": None})

    def outcomes(self) -> list[str]:
        if len(self.patterns) == 1:
            return [f"the wait for {self.patterns[0]}"]
        return [f"{pattern} wins" for pattern in self.patterns]

    def overlap_weights(self) -> dict[int, Fraction]:
        (pattern,), die = self.patterns, self.die()
        return {size: 1 / chance_of(pattern[:size], die) for size in overlaps(pattern, pattern)}

    def game_flips(self) -> float:
        """No race lasts longer, on average, than the shortest wait."""
        return float(min(self._wait(pattern) for pattern in self.patterns))

    def game_seconds(self) -> float:
        die = self.die()
        flip = 4e-12 + 2e-12 * sum(map(len, self.patterns))
        if not die.is_fair_coin:
            flip += 2.5e-11 * len(die.symbols)
        # Games run side by side, so a short run costs as much as several thousand games do.
        idle = 8000 / self.simulate if self.simulate else 0
        return self.game_flips() * flip * (1 + idle) + (3e-9 if len(self.patterns) == 1 else 0)

    def _wait(self, pattern: str) -> Fraction:
        die, starts = self.die(), (pattern[:size] for size in overlaps(pattern, pattern))
        return sum((1 / chance_of(start, die) for start in starts), Fraction(0))


def _how_to_add(used: str) -> str:
    """The patterns do not show the symbols that none of them uses, so the user must say."""
    if len(used) < 2:
        return "For another alphabet, write out all of it, like `--symbols 123456` or `--symbols ACGT`"
    return (
        f"If the symbols are just {used}, add `--symbols {used}`; "
        "if there are more, write out all of them, like `--symbols 123456`"
    )


class Result(Answer):
    win: Annotated[list[Exact], PerPlayer()] = Field(
        title="chance that {} wins", description="the chance that each pattern comes first"
    )
    mean_flips: Exact = Field(title="mean flips in a game", description="the mean length of a game")
    waits: Annotated[list[Exact], PerPlayer()] = Field(
        title="mean wait for {}", description="the mean wait for each pattern alone"
    )
    leading_numbers: Annotated[list[list[Exact]] | None, Indexed(("pattern A", "pattern B"))] = Field(
        None,
        title="leading number",
        description="for several patterns, Conway's AB, with A the row and B the column",
    )
    best_replies: list[str] | None = Field(
        None,
        title="best replies",
        description="for one pattern, the replies of its length that beat it most often",
    )
    reply_wins: Exact | None = Field(
        None, title="chance that a best reply wins", description="the chance that such a reply wins"
    )
    win_within: Annotated[list[Exact] | None, PerPlayer(total="chance that the game is over")] = Field(
        None,
        title="chance that {} has won",
        description="with `within`, each pattern's chance of having won by that flip",
    )

    def chances(self) -> list[Fraction]:
        return self.win

    def mean(self) -> Fraction:
        return self.mean_flips
