"""The planner and the scripts, run in this process, since a real job's start costs a second."""

import runpy
from contextlib import chdir
from pathlib import Path

import pytest
from support import ROOT

from smallgames.methods import digests
from smallgames.pipeline import jobs, preparation, requests
from smallgames.results import versions


class Bench:
    """A results folder, in which a config's tables are made as the Snakefile makes them."""

    def __init__(self, folder):
        self.folder, self.out, self.work = folder, folder / "out", folder / "out" / ".work"
        self.ran = []

    def config(self, text):
        (self.folder / "my.yaml").write_text("sections: []\n" + text, encoding="utf-8")
        return preparation.read_config([self.folder / "my.yaml"])

    def plan(self, text, only="s"):
        with preparation.prepared(self.config(text), self.out, only) as plan:
            return plan

    def job(self, script, **paths):
        with chdir(self.work):
            if "out" not in paths or not paths["out"].exists():
                self.ran.append(script)
                jobs.run_sealed(runpy.run_path(str(ROOT / "scripts" / f"{script}.py"))["main"], paths)

    def tabulate(self, plan):
        """The text of the plan's one table."""
        self.ran = []
        [(part, names)] = plan.parts.items()

        def each(folder, kind):
            return [Path(folder, f"{name}.json") for name in names[kind]]

        answers, checks = each("answers", "solve"), each("checks", "solve")
        tallies = each("tallies", "simulate")
        for request, answer, check in zip(each("requests", "solve"), answers, checks, strict=True):
            self.job("solve", request=request, out=answer)
            self.job("check", request=request, answers=answer, out=check)
        for request, tally in zip(each("requests", "simulate"), tallies, strict=True):
            self.job("simulate", request=request, out=tally)
        settings, out = Path("settings", f"{part}.json"), Path("tables", part)
        self.job("tabulate", settings=settings, answers=answers, checks=checks, tallies=tallies, out=out)
        [table] = (self.work / out).glob("*.csv")
        return table.read_text("utf-8")

    def table(self, text, only="s"):
        return self.tabulate(self.plan(text, only))


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def edited(monkeypatch):
    """Make the digests read a file of ours as if a line had been added to it."""
    changed, read = set(), Path.read_bytes

    def forget():
        versions.versions.cache_clear()
        requests.planned_code.cache_clear()

    def edit(place):
        [path] = digests.source_files(place).values()
        changed.add(path)
        forget()

    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path in changed))
    yield edit
    forget()
