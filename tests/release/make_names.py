"""Have release 8096555 write `names-2.json`: every name that it lends a user's text, and what it prints.

The file also holds a digest of the rows that the default config calls for.

Run it as `make.py` is run, after that has written `shapes-2.tar.xz`.
"""

import dataclasses
import hashlib
import inspect
import json
import re
import tarfile
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from pydantic import BaseModel

from smallgames.config import files
from smallgames.home import REPORT
from smallgames.paper import figures, manuscript
from smallgames.results.folder import Folder
from smallgames.results.run import Run
from smallgames.sections.registry import SECTIONS
from smallgames.sections.simulation import values as simulation

HERE = Path(__file__).parent
#: What to try for each parameter of a value. A call that the release refuses is left out.
ARGUMENTS = {
    "worth": ["win", "loss", "draw"],
    "position": ["2111", "4011"],
    "among": ["moves", "positions"],
    "split": ["any", "none"],
    "self_tap": [True, False],
    "name": ["normal", "normal_stop", "misere", "huge", "long", "lemma", "csirik", "die", "loaded"],
    "play": ["normal", "misere"],
    "remainder": ["take", "stop"],
    "t": [1, 2],
    "winner": ["THH", "HTHH"],
    "loser": ["HHH", "HHTH"],
    "a": ["THH", "HTHH"],
    "b": ["HHH", "HHTH"],
    "pattern": ["HHH", "HTH"],
    "length": [2, 3, 4, 6],
    "faces": [3, 6],
    "ties": ["even", "alphabetical"],
    "game": ["coin", "tricks", "cards"],
    "scoring": ["tricks", "cards"],
    "cards": [8, 52],
    "letter": ["A", "D"],
    "bound": [0.5, 0.0001],
}
VOCABULARY = [
    *("seed", "confidence", "sections | listed", 'sections | listed("or")'),
    *("sweeps | length", "sweeps[0].name", "sweeps[0].label", "sweeps[3].label"),
    *(f"sweeps[0].{key} is string" for key in ("title", "caption", "alt", "rules", "coverage")),
    *(f'(tables | selectattr("name", "eq", "csirik") | first).{key}' for key in ("name", "rows", "data")),
    *("tables[0].method is string", 'data("hands")', 'data("family")', 'rows("hands") | length'),
    *('rows("family")[0].exact | decimal', 'rows("family")[0].outcome', 'rows("csirik")[1].computed'),
    *('rows("pairs") | columns("patterns_1", "win_1") | first | last', "claims()[0].id", "claims()[0].game"),
    *("(2/3) | decimal(3)", "(2/3) | percent(1)", "(2/3) | tex | length", '2 | counted("ply", "plies")'),
    *('1 | counted("game")', '"a*b" | escaped', "0.6", "2**10 * 3", "1 < 2", "range(3) | sum"),
    "namespace(a=1).a",
]


def leaves(expression: str, value: object) -> Iterator[str]:
    """List expressions that print every part of a value. Of a list they take the length and both ends."""
    kind = type(value)
    if dataclasses.is_dataclass(value) or isinstance(value, BaseModel) or hasattr(value, "_fields"):
        properties = [name for name, each in vars(kind).items() if isinstance(each, property)]
        for name in [*(getattr(kind, "_fields", None) or vars(value)), *properties]:
            yield from leaves(f"{expression}.{name}", getattr(value, name))
    elif isinstance(value, list | tuple):
        yield f"{expression} | length"
        for index in [0, -1][: len(value)]:
            yield from leaves(f"{expression}[{index}]", value[index])
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(f"{expression}[{json.dumps(key)}]", item)
    elif value is None:
        yield f"{expression} is none"
    else:
        yield f"{expression} | decimal(6)" if isinstance(value, float) else expression


def calls(prefix: str, functions: dict, tables: object) -> Iterator[str]:
    """List each value with each choice of arguments, and once with its arguments named."""
    for name, function in functions.items():
        parameters = list(inspect.signature(function).parameters.values())[1:]
        keys, found = [each.name for each in parameters], []
        for arguments in product(*(ARGUMENTS[key] for key in keys)):
            try:
                value = function(tables, *arguments)
            except (LookupError, StopIteration, ValueError):
                continue
            typed = [json.dumps(each) for each in arguments]
            if not found and keys and keys != ["name"]:  # the release cannot take `name=`
                named = ", ".join(f"{key}={each}" for key, each in zip(keys, typed, strict=True))
                found.append(next(leaves(f"{prefix}.{name}({named})", value)))
            found += leaves(f"{prefix}.{name}" + (f"({', '.join(typed)})" if keys else ""), value)
        if parameters and all(each.default is not each.empty for each in parameters):
            found += leaves(f"{prefix}.{name}()", function(tables))
        assert found, name
        yield from found


def printed(run: Run, drawings: dict, expressions: list[str], text: Path) -> dict[str, str]:
    text.write_text("".join(f"is << {each} >>\n\n" for each in expressions), encoding="utf-8")
    with_text = Run(dataclasses.replace(run.config, paper=text), run.tables)
    filled = manuscript.write(with_text, drawings).published["paper.md"].decode()
    return dict(zip(expressions, re.findall(r"^is (.*)", filled, re.MULTILINE), strict=True))


def digest(points: list[BaseModel]) -> str:
    keys = [sorted(vars(point).items()) for point in points]
    return hashlib.sha256(repr(keys).encode()).hexdigest()


def main(scratch: Path) -> None:
    with tarfile.open(HERE / "shapes-2.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    results, text = scratch / "format-2" / "results", scratch / "text.qmd"
    whole, note = (Run.read(Folder(results / n).config, [results / n / "tables"]) for n in ("whole", "note"))
    drawings = figures.draw(whole)

    lent = list(VOCABULARY)
    for name, section in SECTIONS.items():
        lent += calls(name, section.values.functions, whole.reader(name))
    for claim in whole.claims:
        verdict = f'verdicts["{claim.id}"]'
        lent += [
            f"{verdict}.verdict",
            f"{verdict}.basis",
            *leaves(f"{verdict}.counterexample", claim.counterexample),
        ]
    lent += [f'verdicts["penney.csirik"].{key} is string' for key in ("statement", "scope", "evidence")]
    lent += ['verdicts["penney.csirik"].correction is none']

    sources = "".join(path.read_text(encoding="utf-8") for path in sorted(REPORT.glob("sections/*.qmd")))
    stated = [each["id"] for each in json.loads((results / "whole" / "findings.json").read_bytes())]
    names = {
        "values": printed(whole, drawings, lent, text),
        # These sum up a whole run, so they are taken from one that no later table can join.
        "simulation": printed(
            note, {}, list(calls("simulation", simulation.value.functions, note.reader())), text
        ),
        "figures": [*(name for section in SECTIONS.values() for name in section.figures()), "family"],
        "listings": {
            name: list(dict.fromkeys(heading for line in listing(whole.reader(part)) for heading in line))
            for part, section in SECTIONS.items()
            for name, listing in section.listings.items()
        },
        "default rows": {spec.name: digest(spec.points) for spec in files.load(None).tables()},
        "findings": stated,
        "findings of other runs": sorted(set(re.findall(r'finding\(\s*"([^"]+)",', sources)) - set(stated)),
    }
    (HERE / "names-2.json").write_text(
        json.dumps(names, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
