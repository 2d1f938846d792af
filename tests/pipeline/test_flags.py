"""Snakemake as its users drive it."""

import os
import subprocess
import sys

import pytest
from support import NO_QUARTO, ROOT, published, report, rules

from smallgames.pipeline import preparation, snakemake_flags
from smallgames.study.errors import BadInput, InputWarning

HANDS = "sections: []\nseed: 5\nsweeps:\n  s: {study: fingers, position: 0111}\n"


def test_plain_snakemake_honours_its_flags_and_does_what_report_does(tmp_path):
    (tmp_path / "my.yaml").write_text(HANDS)
    flags = ["--configfile", "my.yaml", "--config", "seed=7", "--report", "run.html", "--report-after-run"]
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "2", *flags]
    done = subprocess.run(snakemake, cwd=tmp_path, env=os.environ | NO_QUARTO, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    out = tmp_path / "results/latest"
    plain = published(out)
    assert b"seed: 7\n" in plain["config.yaml"]
    assert b"0111" in plain["config.yaml"]  # which plain YAML reads as 73
    assert "s.svg" in (tmp_path / "run.html").read_text("utf-8")

    done = report(tmp_path, HANDS, "--", "--config", "seed=7", out=out, env=NO_QUARTO)
    assert "set SMALLGAMES_QUARTO" in done.stderr
    assert (rules(out), published(out)) == ({"publish"}, plain)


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


def test_a_profile_in_the_environment_is_named_and_not_used(tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("executor: slurm")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(tmp_path))
    with pytest.warns(InputWarning, match="-- --profile"):
        assert snakemake_flags.for_report([]).options.executor in (None, "local")
