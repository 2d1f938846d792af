"""Work in progress is reused only if it is whole, wanted, and made by today's code."""

import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

from smallgames import games
from smallgames.methods import digests
from smallgames.pipeline import workfolder
from smallgames.pipeline.jobs import TemporaryFailure
from smallgames.results import versions
from smallgames.study.errors import BadInput, Disagreement

COIN = "sweeps:\n  s: {study: penney, patterns: [HHH, THH], simulate: 100, p: %s}\n"
HALF = COIN % "1/2"
ALL = ["solve", "check", "simulate", "tabulate"]


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def spoil_solver(monkeypatch, spoil):
    """From now on the answer at p = 1/3 is `spoil(answer)`. Returns the chances that get solved."""
    study, solved = games.study("penney"), []
    solve = study.solve

    def spoiled(point):
        solved.append(str(point.p))
        return spoil(solve(point)) if solved[-1] == "1/3" else solve(point)

    monkeypatch.setattr(study, "solve", spoiled)
    return solved


@pytest.mark.parametrize(
    "place",
    [
        *("workflow/scripts/solve.py", "workflow/scripts/check.py", "workflow/scripts/simulate.py"),
        *("workflow/Snakefile", "study/checking.py", "methods/streams.py", "games/penney/rules.py"),
        "pipeline/jobs.py",
    ],
)
def test_an_edit_to_code_that_computes_computes_again(bench, edited, place):
    bench.table(HALF)
    source = versions.versions()["source"]
    edited(place)
    bench.table(HALF)
    assert bench.ran == ALL
    assert versions.versions()["source"] != source


@pytest.mark.parametrize(
    "place",
    [
        *("sections/penney/section.py", "paper/quarto.py", "cli/report.py", "audit/rows.py"),
        *("games/dice/rules.py", "pipeline/planner.py", "workflow/scripts/figures.py"),
    ],
)
def test_any_other_edit_solves_nothing_again(bench, edited, place):
    bench.table(HALF)
    source = versions.versions()["source"]
    edited(place)
    bench.table(HALF)
    assert bench.ran == ["tabulate"]
    assert versions.versions()["source"] != source


def test_computing_jobs_load_no_code_outside_their_digest(bench):
    plan = bench.plan(HALF)
    [solve], [simulate] = plan.requests("solve"), plan.requests("simulate")
    program = f"""
import runpy, sys
for words in (
    "solve --request requests/{solve}.json --out a",
    "check --request requests/{solve}.json --answers a --out b",
    "simulate --request requests/{simulate}.json --out c",
):
    sys.argv = words.split()
    runpy.run_path({str(ROOT / "scripts")!r} + f"/{{sys.argv[0]}}.py", run_name="__main__")
print(*(each.__file__ for name, each in sys.modules.items() if name.startswith("smallgames")), sep="\\n")
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=bench.work, text=True).splitlines()
    digested = {
        path for place in versions.computing("penney") for path in digests.source_files(place).values()
    }
    assert len(loaded) > 10
    assert {Path(name).resolve() for name in loaded} <= digested


def test_code_that_is_edited_during_a_run_makes_no_result_in_the_old_codes_name(bench, edited):
    plan = bench.plan(HALF)
    edited("games/penney/rules.py")
    with pytest.raises(TemporaryFailure, match="edited during the run"):
        bench.tabulate(plan)
    assert not (bench.work / "answers").exists()


@pytest.mark.parametrize(
    ("pattern", "again"),
    [
        ("requests/*solve*.json", []),
        ("answers/*.json", ["solve", "check"]),
        ("answers/*.sha256", ["solve", "check"]),
        ("checks/*.json", ["check"]),
        ("tallies/*.json", ["simulate"]),
        ("tables/*/s.csv", ["tabulate"]),
        ("settings/s-*.json", []),
        ("history.json", []),
        ("plan.json", []),
    ],
)
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"1", b"2")])
def test_a_damaged_file_is_made_again(bench, pattern, again, damage):
    table = bench.table(HALF)
    [path] = bench.work.glob(pattern)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert path.read_bytes() != whole
    assert bench.table(HALF) == table
    assert (bench.ran, path.read_bytes()) == (again, whole)


def test_a_file_that_is_damaged_during_a_run_is_not_used(bench):
    plan = bench.plan(HALF)
    next(bench.work.glob("requests/*solve*.json")).write_text("{")
    with pytest.raises(TemporaryFailure, match="damaged"):
        bench.tabulate(plan)


@pytest.mark.parametrize("error", [BadInput("too far"), MemoryError()])
def test_a_refused_point_costs_the_others_nothing_and_is_tried_again(bench, monkeypatch, error):
    def refuse(answer):
        raise error

    solved = spoil_solver(monkeypatch, refuse)
    for _ in range(3):
        with pytest.raises(BadInput, match=r'"p":"1/3".*(too far|too little memory)'):
            bench.table(COIN % "[1/4, 1/3, 1/2]")
    assert len(bench.table(COIN % "[1/4, 1/2]").splitlines()) == 3
    assert solved == ["1/4", "1/3", "1/2", "1/3", "1/3"]
    monkeypatch.undo()
    assert len(bench.table(COIN % "[1/4, 1/3, 1/2]").splitlines()) == 4


def test_a_point_that_has_left_the_config_cannot_fail_the_run(bench, monkeypatch):
    spoil_solver(monkeypatch, lambda answer: answer.model_copy(update={"win": answer.win[::-1]}))
    with pytest.raises(Disagreement, match="Our two methods disagree"):
        bench.table(COIN % "[1/3, 1/2]")
    assert "7/8" in bench.table(HALF)


def test_a_job_left_from_a_killed_run_cannot_reach_a_run_with_another_config(bench):
    old = bench.plan(COIN % "1/3")
    stale = bench.tabulate(old)
    new = bench.plan(HALF)
    assert not {*old.parts, old.run, old.paper, old.publication} & {
        *new.parts,
        new.run,
        new.paper,
        new.publication,
    }
    assert bench.tabulate(new) != stale
    with pytest.raises(TemporaryFailure, match="removed"):
        bench.job("publish", settings=Path("settings", f"{old.publication}.json"))


def test_the_work_folder_stops_growing_but_keeps_each_part_of_the_config(bench, monkeypatch):
    monkeypatch.setattr(workfolder, "EARLIER_KEPT", 2)
    other = "  dear: {study: dice, faces: [[1, 4], [2, 3]]}\n"
    bench.table(HALF + other, only="dear")
    sizes = []
    for parts in range(2, 8):
        bench.table(COIN % f"1/{parts}" + other)
        sizes.append(len(listing(bench.work)))
    assert sizes[0] < sizes[2] == sizes[-1]
    bench.table(COIN % "1/5" + other)
    assert bench.ran == []
    bench.table(HALF + other, only="dear")
    assert bench.ran == []


def test_a_wider_range_solves_its_new_points_alone(bench, monkeypatch):
    bench.table(COIN % "3/10..5/10 by 1/10")
    solved = spoil_solver(monkeypatch, lambda answer: answer)
    bench.table(COIN % "2/10..6/10 by 1/10")
    assert solved == ["1/5", "3/5"]


@pytest.mark.parametrize("flag", [["--dry-run"], ["--", "--dry-run"]])
def test_a_dry_run_writes_nothing(bench, cli, capsys, flag):
    bench.table(HALF)
    capsys.readouterr()
    bench.config(COIN % "[1/3, 1/2]")
    before = listing(bench.folder)
    for out, new in (bench.out, "1"), (bench.folder / "absent", "2"):
        status, _, said = cli(
            "report", "--config", bench.folder / "my.yaml", "--out", out, "--only", "s", *flag
        )
        assert (status, said.splitlines()[1].split()[:4]) == (0, ["s", "2", new, new])
    assert listing(bench.folder) == before
