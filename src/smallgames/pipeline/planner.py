"""Turn a config into requests and settings, before Snakemake sees a job. Planning writes nothing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from smallgames.config import files as config_files
from smallgames.config.model import Config
from smallgames.methods.digests import digest
from smallgames.pipeline.jobs import KINDS, Kind, question
from smallgames.pipeline.plan import Plan
from smallgames.pipeline.requests import Estimate, Packer, Request, estimate, planned_code, seconds_for
from smallgames.pipeline.settings import ListedTable, PartSettings, PublicationSettings, RowQuestions
from smallgames.results import manifest, versions
from smallgames.study.cells import compact
from smallgames.study.enumeration import Enumeration
from smallgames.study.model import TableSpec


@dataclass
class Todo:
    """What one table still needs."""

    table: str
    points: int
    to_solve: int
    to_simulate: int
    seconds: float


@dataclass
class Draft:
    """A plan, with the files that must be written before it can run."""

    plan: Plan
    todo: list[Todo] = field(default_factory=list)
    requests: dict[str, Request] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)  # each file's text, by its name
    folders: dict[str, str] = field(default_factory=dict)  # each part's name in the plan, by the config's

    def add_settings(self, label: str, *places: str, **settings: object) -> str:
        """Register a settings file. Return its name, which hashes it, our source and the libraries."""
        text = compact({"code": planned_code(*versions.SOURCE, *places), **settings})
        name = f"{re.sub(r'[^A-Za-z0-9_-]', '_', label)}-{digest(text, versions.presenting_libraries())}"
        self.settings[name] = text
        return name


def make_draft(config: Config, work: Path, only: str | None, quarto: str | None) -> Draft:
    """Plan a run in the folder `work`. `quarto` is the version that renders the paper, if one is made."""
    draft, made = Draft(Plan(work, ["pdf", "html"] if quarto else [])), config.only(only)
    solved = [table for table in made.tables() if not isinstance(table.study, Enumeration)]
    rows = {table.name: _questions(table) for table in solved}
    packers = _packers(work, solved, rows)
    for part in made.parts:
        tables = [table for table in made.tables_of(part) if table.name in rows]
        listed = [
            ListedTable(
                name=table.name,
                study=table.study.name,
                labels=table.labels,
                computed=dict(table.computed),
                lacking=sorted(table.lacking),
                rows=rows[table.name],
            )
            for table in tables
        ]
        name = draft.folders[part] = draft.add_settings(
            part,
            config=replace(made.only(part), paper=None).plain(),
            **PartSettings(confidence=made.inference.confidence, tables=listed),
        )
        if len(tables) < len(made.tables_of(part)):
            draft.plan.enumerated.append(name)
        names: dict[str, set[str]] = {kind: set() for kind in KINDS}
        for table in tables:
            for kind, placed in _place(draft, table, rows[table.name], packers).items():
                names[kind] |= placed
        draft.plan.parts[name] = {kind: sorted(names[kind]) for kind in KINDS}
    for name, request in sorted(draft.requests.items()):
        draft.plan.costs[name] = {"seconds": request.content["seconds"], "bytes": request.content["bytes"]}
    _add_run_settings(draft, config, only, quarto)
    return draft


def _questions(table: TableSpec) -> list[RowQuestions]:
    return [
        RowQuestions(
            solve=question("solve", point),
            simulate=question("simulate", point) if getattr(point, "simulate", None) else None,
        )
        for point in table.points
    ]


#: By kind and by the study's name.
Packers = dict[tuple[Kind, str], Packer]


def _packers(work: Path, tables: list[TableSpec], rows: dict[str, list[RowQuestions]]) -> Packers:
    """Pack all the tables of a study together, so that small tables need no jobs of their own."""
    estimates: dict[tuple[Kind, str], dict[str, Estimate]] = defaultdict(dict)
    for table in tables:
        for row, point in zip(rows[table.name], table.points, strict=True):
            for kind, text in zip(KINDS, row, strict=True):
                if text:
                    estimates[kind, table.study.name][text] = estimate(kind, point)
    studies = {table.study.name: table.study for table in tables}
    return {
        (kind, name): Packer(work, kind, study, estimates[kind, name])
        for name, study in studies.items()
        for kind in KINDS
    }


def _place(
    draft: Draft, table: TableSpec, rows: list[RowQuestions], packers: Packers
) -> dict[Kind, set[str]]:
    """Add a table's requests to the draft, note what is left to do, and return their names by kind."""
    names: dict[Kind, set[str]] = {}
    waiting: dict[Kind, list[Estimate]] = {}
    for kind in KINDS:
        packer = packers[kind, table.study.name]
        placed = packer.place([text for row in rows if (text := getattr(row, kind))])
        draft.requests |= {request.name: request for request in placed.values()}
        names[kind] = {request.name for request in placed.values()}
        waiting[kind] = [packer.estimates[text] for text, request in placed.items() if not request.done]
    seconds = sum(map(seconds_for, waiting.values()))
    draft.todo.append(Todo(table.name, len(rows), len(waiting["solve"]), len(waiting["simulate"]), seconds))
    return names


def _add_run_settings(draft: Draft, config: Config, only: str | None, quarto: str | None) -> None:
    plan, made = draft.plan, config.only(only)
    tools = versions.versions() | ({"quarto": quarto} if quarto else {})
    text = manifest.sha256(config.paper.read_bytes()) if config.paper and quarto else None
    plan.run = draft.add_settings("run", config=replace(made, paper=None).plain())
    plan.paper = draft.add_settings("paper", versions.PROSE, config=made.plain(), versions=tools, text=text)
    publication = PublicationSettings(
        saved_config=config_files.dump(config),
        versions=tools,
        only=only,
        text_folder=str(config.paper.parent) if config.paper else None,
    )
    plan.publication = draft.add_settings("publication", versions.PROSE, paper=plan.paper, **publication)
