"""How a question names its coin or die."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from smallgames.games.penney.rules import SYMBOLS, Die, as_die, chance_of
from smallgames.study.errors import BadInput, NoGame
from smallgames.study.fields import Chance, read_list
from smallgames.study.model import Nested, Point
from smallgames.study.patterns import read_symbols
from smallgames.study.text import counted

ABOUT_P = "the chance of heads, or of the first of two symbols, as 1/3 or 0.6"


def _fits_the_die(p: Fraction | None, earlier: ValidationInfo) -> Fraction | None:
    symbols = earlier.data.get("symbols") or SYMBOLS
    if p is not None and earlier.data.get("chances"):
        raise BadInput("`p` and `chances` both give the chances; keep one")
    if p is not None and len(symbols) > 2:
        raise NoGame(f"it is for two symbols, and {symbols} has {len(symbols)}; give `chances` for them all")
    return p


def _unless_unset(reader: Callable[[object], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: None if value is None else reader(value))


#: The type of a question's `p`. Each declares its own, which so keeps its place among the columns.
FirstChance = Annotated[Chance | None, AfterValidator(_fits_the_die)]


class OnADie(Point):
    """A question about the coin, unless it names other symbols."""

    symbols: Annotated[str | None, _unless_unset(read_symbols)] = Field(
        None, title="symbols", description="2 to 36 letters or digits in place of H and T, as 123456 or ACGT"
    )
    chances: Annotated[tuple[Chance, ...] | None, _unless_unset(read_list), Nested()] = Field(
        None,
        title="chances of the symbols",
        description="the symbols' chances in their order, as 3/10,1/5,1/5,3/10; equal unless given",
    )

    @model_validator(mode="before")
    @classmethod
    def _only_the_coin_has_a_default_p(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and any(given.get(key) is not None for key in ("symbols", "chances")):
            return {"p": None, **given}
        if isinstance(given, Mapping) and given.get("p", "") is None:
            return {key: value for key, value in given.items() if key != "p"}
        return given

    @field_validator("chances")
    @classmethod
    def _one_for_each_symbol(
        cls, chances: tuple[Fraction, ...] | None, earlier: ValidationInfo
    ) -> tuple[Fraction, ...] | None:
        symbols = earlier.data.get("symbols") or SYMBOLS
        if chances is not None and len(chances) != len(symbols):
            raise NoGame(
                f"the symbols are {symbols}, but this is {counted(len(chances), 'chance')}; "
                "give one for each, and name other symbols with `--symbols`"
            )
        if chances is not None and sum(chances) != 1:
            raise NoGame(f"they add up to {sum(chances)}; make that exactly 1, with fractions like 1/3")
        return chances

    def chances_of_symbols(self) -> dict[str, Fraction]:
        die = self.die()
        return {symbol: chance_of(symbol, die) for symbol in die.symbols}

    def die(self) -> Die:
        symbols, p = self.symbols or SYMBOLS, vars(self)["p"]
        if self.chances:
            return Die.of(dict(zip(symbols, self.chances, strict=True)))
        return Die(symbols, (1,) * len(symbols) if p is None else as_die(p).weights)

    def plainest_die(self) -> dict[str, object]:
        """The one way of writing this die that says least, as values of `symbols`, `chances` and `p`."""
        chances = tuple(self.chances_of_symbols().values())
        symbols = None if self.symbols == SYMBOLS else self.symbols
        if len(chances) == 2:
            return {"symbols": symbols, "chances": None, "p": chances[0]}
        return {"symbols": symbols, "chances": chances if len(set(chances)) > 1 else None, "p": None}
