"""`smallgames trace`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill

from pydantic import TypeAdapter, ValidationError

from smallgames.audit.check import named
from smallgames.cli.options import Parser
from smallgames.home import DEFAULT_OUT
from smallgames.results import manifest
from smallgames.results.statements import VALUES, Value
from smallgames.study.errors import BadInput
from smallgames.study.fields import quoted
from smallgames.study.text import printable

MOST_SHOWN = 10
LONGEST_SHOWN = 300  # characters of an exact value


def main(arguments: list[str]) -> int:
    parser = Parser("trace", "Find where a number in a paper comes from.", "7/8 results/published")
    parser.add_argument("text", metavar="TEXT", help="the number as the paper prints it")
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_OUT, metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    found = matches(options.text, _values(options.folder))
    if options.json:
        print(json.dumps({"matches": [value.model_dump() for value in found]}))
    elif found:
        print("\n\n".join("\n".join(_lines(value)) for value in found[:MOST_SHOWN]))
        if len(found) > MOST_SHOWN:
            print(f"\nThere are {len(found) - MOST_SHOWN:,} more, which --json lists.")
    else:
        print(
            f"No computed value reads as {quoted(options.text)}; give it as it is printed.", file=sys.stderr
        )
    return 0 if found else 1


def matches(text: str, values: list[Value]) -> list[Value]:
    """Those that read as this text; failing that, those that have it in them, as a list or a count does."""
    wanted = _as_typed(text)
    same = [value for value in values if wanted in (_as_typed(value.text), _as_typed(value.text).lstrip("≈"))]
    within = re.compile(rf"(?<![\w./-]){re.escape(wanted)}(?![\w/]|\.\d)")
    return same or [
        value
        for value in values
        if wanted == value.value or (wanted and within.search(_as_typed(value.text)))
    ]


def _as_typed(text: str) -> str:
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text.strip().replace("−", "-"))
    return re.sub(r"(?<=\d)[,_](?=\d{3}(?!\d))| (?=%)", "", text)


def _values(folder: Path) -> list[Value]:
    made = manifest.read(folder)
    if VALUES not in made.files:
        cause = "its run made no paper" if made.partial else f"it has format {made.format}"
        raise BadInput(f"{folder} has no traces, since {cause}; make the paper with `smallgames report`")
    try:
        return TypeAdapter(list[Value]).validate_json(manifest.inside(folder, VALUES).read_bytes())
    except (BadInput, ValidationError):
        raise BadInput(f"{folder / VALUES} is missing or damaged; get a whole copy of the folder") from None


def _lines(value: Value) -> Iterator[str]:
    exact = value.value
    if len(exact) > LONGEST_SHOWN:
        exact = f"{exact[:60]}… ({len(exact):,} characters; --json has them all)"
    files = [
        f"{each.file}, {named(row - 1 for row in each.rows)}" if each.rows else each.file
        for each in value.tables
    ]
    yield printable(value.text)
    for name, words in (
        ("sentence", value.sentence),
        ("exactly", exact),
        ("meaning", value.meaning),
        ("from", "; ".join(files) or "no table"),
        ("code", value.code),
    ):
        yield fill(printable(words), 100, initial_indent=f"  {name:<10}", subsequent_indent=" " * 12)
