"""Snakemake as its users drive it."""

import re
import sys

import pytest
from support import NO_QUARTO, ROOT, published, quick, report, rules

from smallgames.pipeline import preparation, publish, snakemake_flags
from smallgames.study.errors import BadInput, InputWarning
from smallgames.study.simulation import cores

HANDS = "sections: []\nseed: 5\nsweeps:\n  s: {study: fingers, position: 0111}\n"


def test_plain_snakemake_honours_its_flags_and_does_what_report_does(tmp_path):
    (tmp_path / "my.yaml").write_text(HANDS)
    flags = ["--configfile", "my.yaml", "--config", "seed=7", "--report", "run.html", "--report-after-run"]
    done = snakemake(tmp_path, "--snakefile", ROOT / "Snakefile", *flags)
    assert done.returncode == 0, done.stderr
    out = tmp_path / "results/latest"
    plain = published(out)
    assert b"seed: 7\n" in plain["config.yaml"]
    assert b"0111" in plain["config.yaml"]  # which plain YAML reads as 73
    assert "s.svg" in (tmp_path / "run.html").read_text("utf-8")

    done = report(tmp_path, HANDS, "--", "--config", "seed=7", out=out, env=NO_QUARTO)
    assert "set SMALLGAMES_QUARTO" in done.stderr
    assert (rules(out), published(out)) == (set(), plain)


def snakemake(folder, *arguments):
    return quick("--cores", "2", *arguments, cwd=folder, env=NO_QUARTO, program="snakemake")


def test_a_users_rule_takes_a_published_table_as_the_docs_show(tmp_path):
    page = (ROOT / "docs/regenerate.md").read_text("utf-8")
    [example] = re.findall(r"(?s)```snakemake\n(.*?)```", page)
    (tmp_path / "Snakefile").write_text(example.replace("PATH/TO/smallgames", str(ROOT)))
    coin = "sections: []\nsweeps:\n  coin: {study: penney, patterns: [HHH, THH], p: %s}"
    mine, out = tmp_path / "coin-rows.txt", tmp_path / "results/latest"

    (tmp_path / "my.yaml").write_text(coin % "1/2")
    done = snakemake(tmp_path)
    assert done.returncode == 0, done.stderr
    assert mine.read_text().split() == ["2"]

    made = mine.stat().st_mtime_ns
    assert "Nothing to be done" in snakemake(tmp_path).stderr
    assert mine.stat().st_mtime_ns == made

    (tmp_path / "my.yaml").write_text(coin % "[1/2, 2/3]")
    assert snakemake(tmp_path).returncode == 0
    assert mine.read_text().split() == ["3"]

    (out / "tables/coin.csv").write_text("spoilt")
    assert snakemake(tmp_path).returncode == 0
    assert mine.read_text().split() == ["3"]
    assert publish.is_intact(out)


def test_our_snakefile_as_a_module_is_refused_with_what_works(tmp_path):
    module = f"module study:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n\nuse rule * from study\n"
    (tmp_path / "Snakefile").write_text(module)
    done = snakemake(tmp_path)
    assert done.returncode != 0
    assert re.fullmatch(r"smallgames: our Snakefile cannot be a `module`.*`include: .*\n", done.stderr)
    assert not (tmp_path / "results").exists()


def test_every_rule_says_what_it_does():
    found = re.findall(r"(?ms)^rule (\w+):\n(.*?)(?=^rule |\Z)", (ROOT / "Snakefile").read_text("utf-8"))
    assert found[0][0] == "all"
    assert [name for name, text in found if not text.startswith('    """') or "message:" not in text] == []


def test_files_and_then_pairs_are_laid_over_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text(HANDS)
    (tmp_path / "b.yaml").write_text("seed: 6\nstatistics: {confidence: 0.9}")
    given = snakemake_flags.for_report(
        ["--config", "seed=1e3", "limits={points: 9}", "--configfile", "a.yaml", "b.yaml"]
    )
    config = preparation.read_config(given.config_files, given.config_pairs)
    assert (config.seed, config.limits.points, config.parts) == (1000, 9, ["s"])
    assert str(config.statistics.confidence) == "9/10"


@pytest.mark.parametrize(
    ("pair", "cause"),
    [("sed=7", "--config.*seed"), ("seed=[", "--config seed.*not YAML"), ("my.yaml", "--configfile my.yaml")],
)
def test_a_bad_pair_is_refused(pair, cause):
    with pytest.raises(BadInput, match=cause):
        preparation.read_config([], [pair])


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["results/latest/paper.pdf"], "report --only SWEEP"),
        (["--directory", "a b"], "report --out 'a b'"),
        (["--no-such-flag"], "--no-such-flag.*snakemake --help"),
        (["--executor", "slurm"], "ln -s"),
    ],
)
def test_what_cannot_work_is_refused_with_what_does(monkeypatch, arguments, fix):
    monkeypatch.setattr(sys, "executable", "/my env/bin/python")
    with pytest.raises(BadInput, match=fix):
        snakemake_flags.for_report(arguments)


def test_a_relative_path_starts_from_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/config.yaml").write_text("retries: 3")
    options = snakemake_flags.for_report(["--profile", "mine", "--archive", "a.tar", "--report"]).options
    assert (options.retries, options.archive, options.report) == (
        3,
        tmp_path / "a.tar",
        tmp_path / "report.html",
    )


@pytest.mark.parametrize("flag", ["--profile", "--workflow-profile"])
def test_a_profile_sets_the_cores_and_adds_to_our_settings(tmp_path, flag):
    (tmp_path / "config.yaml").write_text("cores: 7\nscheduler: ilp")
    options = snakemake_flags.for_report([flag, str(tmp_path)]).options
    assert (options.cores, options.scheduler) == (7, "ilp")
    assert (options.nolock, options.drop_metadata) == (True, True)
    assert snakemake_flags.for_report([flag, str(tmp_path)], cores=3).options.cores == 3


@pytest.mark.parametrize("arguments", [[], ["--profile", "none"], ["--workflow-profile", "none"]])
def test_with_no_profile_all_cores_are_used(arguments):
    options = snakemake_flags.for_report(arguments).options
    assert (options.cores, options.nolock) == (cores(), True)


def test_a_profile_in_the_environment_is_named_and_not_used(tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("executor: slurm")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(tmp_path))
    with pytest.warns(InputWarning, match="-- --profile"):
        assert snakemake_flags.for_report([]).options.executor in (None, "local")
