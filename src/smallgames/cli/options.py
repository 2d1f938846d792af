"""A study's command-line arguments, made from its point's model."""

import argparse
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, Literal, NoReturn, get_args, get_origin

from smallgames.study.errors import BadInput, warn
from smallgames.study.limits import Limits
from smallgames.study.model import AnyStudy, Nested, Positional
from smallgames.study.reading import marker, validated
from smallgames.study.text import listed

_METAVARS = {"simulate": "GAMES", "seed": "S", "slip": "E"}


class _Store(argparse.Action):
    """Of an option that is given twice the last value counts, but not in silence."""

    earlier: object = None

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        value: object,
        option: str | None = None,
    ) -> None:
        if option and self.earlier not in (None, value):
            warn(f"{option} is given twice, so {value} counts and {self.earlier} does not; give it once")
        self.earlier = value
        setattr(namespace, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, *examples: str) -> None:
        prog = f"smallgames {command}".strip()
        epilog = "example:\n" + "\n".join(f"  {prog} {example}".rstrip() for example in examples)
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog, description=description, epilog=epilog, formatter_class=layout, allow_abbrev=False
        )
        self._negative_number_matcher = re.compile(r"-\d")  # so that the die -1,2 is not taken for an option
        self.register("action", None, _Store)

    def add_limits(self) -> None:
        """Add `--limit`, for a command that opens a folder. The folder's own limits count for nothing."""
        self.add_argument(
            "--limit",
            action="append",
            default=[],
            metavar="NAME=N",
            help="grant a limit that the folder needs",
        )

    def limits(self, options: argparse.Namespace) -> Limits:
        if not all("=" in limit for limit in options.limit):
            self.error("--limit takes a name and a number, like --limit points=2e6")
        return validated(Limits, dict(limit.split("=", 1) for limit in options.limit))

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}; see `{self.prog} --help`")


def warn_of_spaced_lists(study: AnyStudy, arguments: Sequence[str], given: dict[str, Any]) -> None:
    """Warn that an option takes one word, so that in `20 --take 1 3 4` the 3 and the 4 are piles."""
    fields = study.point.model_fields
    many = next((key for key in given if getattr(marker(fields[key], Positional), "many", False)), None)
    if many is None:
        return
    for key in (key for key in given if key != many and marker(fields[key], Nested) is not None):
        typed = [flag(key), f"{flag(key)}={given[key]}"]
        start = max(at for at, word in enumerate(arguments) if word in typed)
        after = arguments[start + 1 + (arguments[start] == flag(key)) :]
        numbers = list(takewhile(lambda word: word[:1].isdecimal(), after))
        if len(numbers) == len(given[many]):  # then the last is needed where it is
            numbers = numbers[:-1] if given[key].rstrip(",").isdecimal() else []
        if numbers:
            joined = ",".join(word.strip(",") for word in [given[key], *numbers])
            warn(
                f"{flag(key)} takes one word, so the {many} are {listed(given[many])}; "
                f"to join the words after it, write {flag(key)} {joined}"
            )


def flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def add_options(parser: argparse.ArgumentParser, study: AnyStudy, only: Iterable[str] | None = None) -> None:
    """Add a study's options. Values stay text for the model to read, and only given ones are passed on."""
    known = study.point.model_fields
    for key in only or sorted(known, key=lambda key: key in ("simulate", "seed")):
        field = known[key]
        text = (field.description or "").replace("%", "%%")
        options: dict[str, Any] = {"default": argparse.SUPPRESS, "help": text}
        if field.annotation in (bool, bool | None):
            action = "store_false" if field.default else "store_true"
            options["help"] = f"turn off: {text}" if field.default else text
            parser.add_argument(
                flag(f"no_{key}" if field.default else key), dest=key, action=action, **options
            )
            continue
        if not field.is_required() and field.default not in (None, ()):
            options["help"] += f" (default: {field.default})"
        if positional := marker(field, Positional):
            if positional.many:
                options["nargs"] = "+" if field.is_required() else "*"
            elif not field.is_required():
                options["nargs"] = "?"
            parser.add_argument(key, metavar=positional.metavar, **options)
        else:
            words = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            metavar = "|".join(words) or _METAVARS.get(key, key.upper())
            parser.add_argument(flag(key), dest=key, metavar=metavar, required=field.is_required(), **options)
