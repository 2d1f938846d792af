"""An audit or a comparison, for a person."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from smallgames.study.fields import quoted
from smallgames.study.text import counted

if TYPE_CHECKING:
    from smallgames.audit.check import Verdict
    from smallgames.audit.compare import Differences

_LAYERS = {
    "Integrity": ("integrity", "manifest", "config", "rows", "datapackage", "coverage", "unlisted"),
    "Truth, from the rules alone": ("truth",),
    "Statistics": ("replay", "family", "chance"),
    "The paper": ("claims", "figure", "paper", "rendering", "walls"),
}
_MARKS = {"passed": "ok", "partial": "part", "failed": "FAIL"}
_MOST_LISTED = 20


def printable(line: str) -> str:
    """A folder's own text must not steer the terminal."""
    return "".join(each if each.isprintable() else "?" for each in line)


def of_verdict(verdict: "Verdict") -> Iterator[str]:
    for layer, names in _LAYERS.items():
        yield layer
        checks = [check for name in names for check in verdict.checks if check.name == name]
        for (status, reason), alike in groupby(checks, lambda check: (check.status, check.reason)):
            group = list(alike)
            is_routine = len(group) > 2 and status == "passed"
            files = counted(len(group), "file") if is_routine else ", ".join(check.file for check in group)
            checked, total = sum(check.checked for check in group), sum(check.total for check in group)
            share = f" ({checked:,} of {total:,})" if total > len(group) else ""
            yield f"  {_MARKS[status]:<4} {files}{share}: {reason}"
        if not checks:
            yield "  nothing was checked"
        yield ""
    if not verdict.ok:
        yield "Rows are counted from 1, below the header."
    yield verdict.line()


def of_differences(found: "Differences", here: Path, there: Path) -> Iterator[str]:
    yield from (f"Here is {here}; there is {there}.", "")
    for title, entries in (
        ("Settings and versions that differ", found.settings),
        ("Rows and claims that only one holds", found.unshared),
        ("Verdicts that changed", found.verdicts),
        (f"Exact values that changed, in {counted(found.shared_rows, 'shared row')}", found.exact),
        (f"Simulated values that differ beyond chance, of {found.comparisons:,}", found.simulated),
    ):
        yield f"{title}: {len(entries) or 'none'}"
        for entry in entries[:_MOST_LISTED]:
            yield f"  {entry['what']}: {quoted(entry['here'])} here, {quoted(entry['there'])} there"
        if len(entries) > _MOST_LISTED:
            yield "  and more; --json lists all"
    yield ""
    if not found.ok:
        yield "The runs DISAGREE."
    else:
        yield (
            "The runs agree on all that both hold."
            if found.shared_rows
            else "The runs have no row in common."
        )
