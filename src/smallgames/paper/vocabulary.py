"""The names that a text can use. They are the same for our paper and for a user's."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from smallgames.paper.exhibits import Exhibits
from smallgames.paper.findings import Findings
from smallgames.paper.sandbox import Offer, TableRow
from smallgames.paper.traces import Origin, Tracer
from smallgames.results.rows import family_values, row_values
from smallgames.results.run import Run
from smallgames.sections.common.section import Claim, Values
from smallgames.sections.common.traced import rows_behind
from smallgames.sections.registry import SECTIONS
from smallgames.sections.simulation import values as simulation
from smallgames.study.reading import unknown
from smallgames.study.text import Worded, level


def vocabulary(run: Run, tracer: Tracer, exhibits: Exhibits, findings: Findings) -> dict[str, object]:
    config = run.config
    confidence = config.statistics.confidence
    return {
        **{name: _values(run, tracer, name, SECTIONS[name].values) for name in config.sections},
        "simulation": _values(run, tracer, "simulation", simulation.value),
        "sections": list(config.sections),
        "sweeps": [
            {"name": name, "label": exhibits.label(name), **exhibits.write_up(name)._asdict()}
            for name in config.sweeps
        ],
        "tables": [
            {
                "name": name,
                "data": exhibits.data(name),
                "rows": len(table.cells),
                "method": table.spec.study.method,
            }
            for name, table in run.tables.items()
        ],
        "seed": str(config.seed),
        "confidence": Worded(level(confidence), confidence),
        **_claims(run, tracer),
        "rows": _rows(run, tracer),
        "finding": findings.finding,
        "figure": exhibits.figure,
        "table": exhibits.table,
        "listing": exhibits.listing,
        "data": exhibits.data,
    }


def _values(run: Run, tracer: Tracer, section: str, values: Values) -> Offer:
    def compute(name: str, *arguments: object, **options: object) -> tuple[object, Origin]:
        function, reader = values.functions[name], run.reader(section if section in SECTIONS else None)
        value = function(reader, *arguments, **options)
        meaning = " ".join((function.__doc__ or "").split())
        code, given = f"{name} in smallgames.sections.{section}", tuple(map(str, arguments))
        return value, Origin(tuple(reader.read), code, meaning, given)

    def noted(value: object, origin: Origin) -> object:
        tracer.note(origin)
        return value

    compute_once = cache(compute)  # a text may name a costly condition many times

    def get(name: str) -> object:
        if len(inspect.signature(values.functions[name]).parameters) == 1:
            return noted(*compute_once(name))
        return lambda *arguments, **options: noted(*compute(name, *arguments, **options))

    return Offer(f"value of `{section}`", values.functions, get)


def _claims(run: Run, tracer: Tracer) -> dict[str, object]:
    """`verdicts` has each claim by its name, and `claims()` has them all."""
    judged = {claim.id: (claim, tuple(rows_behind(read))) for claim, read in run.judged}

    def verdict(name: str) -> Claim:
        claim, tables = judged[name]
        tracer.note(
            Origin(tables, f"the claim {name}", f"From the verdict on a source's claim: {claim.statement}")
        )
        return claim

    def claims() -> list[Claim]:
        tables = tuple(dict.fromkeys(name for _, names in judged.values() for name in names))
        tracer.note(
            Origin(tables, "claims()", "From the verdicts on all of the sources' claims, in claims.json.")
        )
        return run.claims

    return {"verdicts": Offer("claim", judged, verdict), "claims": claims}


def _rows(run: Run, tracer: Tracer) -> Callable[[str], list[TableRow]]:
    @cache
    def typed(name: str) -> list[TableRow]:
        values: list[dict[str, Any]]
        if name == "family":
            values = [family_values(cells) for cells in run.family.cells()]
        elif table := run.tables.get(name):
            values = [row_values(row, cells) for row, cells in zip(table.rows, table.cells, strict=True)]
        else:
            raise unknown("table", name, [*run.tables, "family"])
        return [TableRow(name, number, each) for number, each in enumerate(values, 1)]

    def rows(name: str) -> list[TableRow]:
        tracer.note(Origin((name,)))
        return typed(name)

    return rows
