"""What a section is made of: settings and tables, and the values, listings and claims that present them."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.traced import Trace, bare, retraced
from smallgames.study.model import Model, TableSpec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Settings = TypeVar("Settings", bound=Model)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Draw = Callable[[Reader], "Figure"]
#: One line of a printed table: its cells by their headings. Mathematics goes between dollar signs.
Line = dict[str, object]
Listing = Callable[[Reader], Sequence[Line]]


def chosen_from(value: Result, read: Trace, meaning: str | None = None, code: str | None = None) -> Result:
    """Complete the traces in a function's result with the rows that the function read.

    A part with no trace yet comes from all of those rows. A part that is not explained gets `meaning`.
    """

    def complete(trace: Trace | None) -> Trace:
        trace = trace or read
        own = trace.meaning if isinstance(trace.meaning, str) else None
        return replace(
            trace, chosen_by=(*trace.chosen_by, read), meaning=own or meaning or trace.meaning, code=code
        )

    return retraced(value, complete)


def separately(
    function: Callable[Concatenate[Reader, Arguments], Result],
) -> Callable[Concatenate[Reader, Arguments], Result]:
    """Give a function a reader of its own, so that a listing's line is not traced to other lines' rows."""

    @wraps(function)
    def with_own_reader(tables: Reader, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        own = replace(tables, read={})
        return chosen_from(function(own, *arguments, **options), own.trace())

    return with_own_reader


class Values:
    """A decorator that offers a function of tables to the text, under the function's own name.

    Its docstring tells a reader what the value is. `{length}` in it stands for the argument `length`.
    """

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., object]] = {}

    def __call__(
        self, function: Callable[Concatenate[Reader, Arguments], Result]
    ) -> Callable[Concatenate[Reader, Arguments], Result]:
        if not function.__doc__:
            raise TypeError(f"the value {function.__name__} needs a docstring that says what it is")
        self.functions[function.__name__] = function
        return function

    def compute(self, name: str, tables: Reader, /, *arguments: object, **options: object) -> object:
        """Work out a value with a new reader. An argument lends it neither rows nor meaning."""
        function = self.functions[name]
        call = inspect.signature(function).bind(tables, *arguments, **options)
        call.apply_defaults()
        given = {key: bare(argument) for key, argument in call.arguments.items()}
        value = function(**given)
        meaning = " ".join((function.__doc__ or "").split()).format(**given)
        return chosen_from(value, tables.trace(), meaning, f"{name} in {function.__module__}")


Basis = Literal["exhaustive", "proved", "bounded"]


class Claim(Model):
    """What a source says, with the verdict that the tables give."""

    id: str
    statement: str
    verdict: Literal["confirmed", "refuted"]
    basis: Basis
    scope: str
    evidence: str
    counterexample: dict[str, Any] | None
    correction: str | None

    @property
    def game(self) -> str:
        return self.id.partition(".")[0].capitalize()


def judged(
    id: str,
    statement: str,
    *,
    basis: Basis,
    scope: str,
    evidence: str,
    counterexamples: list[dict[str, Any]],
    correction: str = "The evidence gives the true value.",
) -> Claim:
    """Judge a claim by its `counterexamples` alone. List the smallest first.

    All text is plain, but for mathematics between dollar signs.
    `evidence` gives the figures and names their table.
    """
    return Claim(
        id=id,
        statement=statement,
        verdict="refuted" if counterexamples else "confirmed",
        basis=basis,
        scope=scope,
        evidence=evidence,
        counterexample=counterexamples[0] if counterexamples else None,
        correction=correction if counterexamples else None,
    )


@dataclass(frozen=True)
class Section(Generic[Settings]):
    name: str
    settings: type[Settings]  # its part of the config
    tables: Callable[[Settings], Iterable[TableSpec]]
    values: Values
    claims: Callable[[Reader], Iterable[Claim]] = lambda tables: ()
    listings: Mapping[str, Listing] = field(default_factory=dict)

    def figures(self) -> Mapping[str, Draw]:
        """Load the section's `figures.py`. That is left until now, since most steps need no Matplotlib."""
        figures: Mapping[str, Draw] = import_module(f"smallgames.sections.{self.name}.figures").FIGURES
        return figures
