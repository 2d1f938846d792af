"""`smallgames trace`: where a paper's number comes from, or what one of its findings rests on."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import fill
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from smallgames.audit.check import named
from smallgames.cli.options import Parser
from smallgames.home import DEFAULT_OUT
from smallgames.results import manifest
from smallgames.results.statements import FINDINGS, VALUES, Finding, Source, Value
from smallgames.study.errors import BadInput, warn
from smallgames.study.fields import quoted
from smallgames.study.text import printable

M = TypeVar("M", bound=BaseModel)

MOST_SHOWN = 10
LONGEST_SHOWN = 300  # characters of an exact value, or of a list of rows
_FIRST_FORMAT_WITH_TRUE_ROWS = 3


def main(arguments: list[str]) -> int:
    examples = ("7/8 results/published", '"real mistakes" results/published')
    parser = Parser(
        "trace", "Find where a number in a paper comes from, or what a finding rests on.", *examples
    )
    parser.add_argument(
        "text", metavar="TEXT", help="a number as the paper prints it, or a finding's id or some of its words"
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_OUT, metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)

    is_earlier = manifest.read(options.folder).format < _FIRST_FORMAT_WITH_TRUE_ROWS
    values = matching_values(options.text, _read(options.folder, VALUES, Value))
    findings = matching_findings(options.text, _read(options.folder, FINDINGS, Finding))
    if values and is_earlier:
        warn("this folder's release found rows by their text, so they may be wrong; make the run again")

    if options.json:
        of_findings = {"findings": [each.model_dump() for each in findings]} if findings else {}
        print(json.dumps({"matches": [each.model_dump() for each in values], **of_findings}))
    elif values or findings:
        entries = [*map(_of_value, values), *(_of_finding(each, is_earlier) for each in findings)]
        print("\n\n".join(entries[:MOST_SHOWN]))
        if len(entries) > MOST_SHOWN:
            print(f"\nThere are {len(entries) - MOST_SHOWN:,} more, which --json lists.")
    else:
        wanted = quoted(options.text)
        print(f"No computed value or finding reads as {wanted}; give it as it is printed.", file=sys.stderr)
    return 0 if values or findings else 1


def matching_values(text: str, values: list[Value]) -> list[Value]:
    """Find the values that read as this text, or failing those, the lists and counts that have it in them."""
    wanted = _as_typed(text)
    same = [value for value in values if wanted in (_as_typed(value.text), _as_typed(value.text).lstrip("≈"))]
    within = re.compile(rf"(?<![\w./-]){re.escape(wanted)}(?![\w/]|\.\d)")
    return same or [
        value
        for value in values
        if wanted == value.value or (wanted and within.search(_as_typed(value.text)))
    ]


def matching_findings(text: str, findings: list[Finding]) -> list[Finding]:
    """Find the finding with this id, or else those with these words: in a row, or failing that, anywhere."""
    by_id = [each for each in findings if each.id == text.strip()]
    if by_id or not any(map(str.isalpha, text)):
        return by_id
    wanted = _words(text)
    in_a_row = [each for each in findings if " ".join(wanted) in " ".join(_words(each.statement))]
    return in_a_row or [each for each in findings if set(wanted) <= set(_words(each.statement))]


def _as_typed(text: str) -> str:
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text.strip().replace("−", "-"))
    return re.sub(r"(?<=\d)[,_](?=\d{3}(?!\d))| (?=%)", "", text)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _read(folder: Path, name: str, model: type[M]) -> list[M]:
    made = manifest.read(folder)
    if name not in made.files:
        cause = "its run made no paper" if made.partial else f"it has format {made.format}"
        raise BadInput(f"{folder} has no traces, since {cause}; make the paper with `smallgames report`")
    try:
        return TypeAdapter(list[model]).validate_json(manifest.inside(folder, name).read_bytes())  # type: ignore[valid-type]
    except (BadInput, ValidationError):
        raise BadInput(f"{folder / name} is missing or damaged; get a whole copy of the folder") from None


def _of_value(value: Value) -> str:
    whole = value.value
    if len(whole) > LONGEST_SHOWN:
        whole = f"{whole[:60]}… ({len(whole):,} characters; --json has them all)"
    facts = {
        "sentence": value.sentence,
        "rounded" if value.rounded else "exactly": whole,
        "decimal": value.decimal,
        "meaning": value.meaning,
        "from": "; ".join(map(_rows_in_words, value.tables)) or "no table",
        "code": value.code,
    }
    return "\n".join(_lines(value.text, facts))


def _rows_in_words(source: Source) -> str:
    if not source.rows:
        return f"{source.file}, only to choose by" if source.among else source.file
    chosen = f", chosen from {len(source.among):,}" if len(source.among) > len(source.rows) else ""
    rows = named(row - 1 for row in source.rows)
    if len(rows) > LONGEST_SHOWN:
        rows = f"{len(source.rows):,} rows, which --json lists"
    return f"{source.file}, {rows}{chosen}"


def _of_finding(finding: Finding, is_earlier: bool) -> str:
    no_condition = "this folder's release kept no conditions" if is_earlier else "its values are computed"
    facts = {
        "finding": finding.statement,
        "condition": finding.condition or f"none; {no_condition}",
        "basis": finding.basis,
        "scope": finding.scope,
        "from": "; ".join(finding.tables) or "no table",
    }
    return "\n".join(_lines(finding.id, facts))


def _lines(heading: str, facts: Mapping[str, str | None]) -> Iterator[str]:
    yield printable(heading)
    for name, words in facts.items():
        if words is not None:
            yield fill(printable(words), 100, initial_indent=f"  {name:<10}", subsequent_indent=" " * 12)
