"""Only new work runs, as told by the jobs that ran."""

import json

from support import edit, published, quick, report, rules

COIN = "sections: []\nsweeps:\n  coin: {study: penney, patterns: [HHH, THH], simulate: 100}\n"
NOTE = """---
title: A note
bibliography: my.bib
---
THH wins with chance << rows("coin")[0].win_2 >> [@someone].
"""
BIB = "@book{someone, title={%s}, year=1969}\n"
PAGES = {"manuscript", "paper", "publish"}


def test_a_false_table_in_the_work_folder_is_never_published(tmp_path):
    out = tmp_path / "out"
    assert report(tmp_path, COIN, "--only", "coin").returncode == 0
    assert json.loads((out / "manifest.json").read_bytes())["partial"]
    assert "Nothing to do" in report(tmp_path, COIN, "--only", "coin").stderr
    honest = published(out)

    edit(next(out.glob(".work/tables/*/coin.csv")), "7/8", "5/8")
    (out / "figures/coin.svg").unlink()
    assert report(tmp_path, COIN, "--only", "coin").returncode == 0
    assert "solve" not in rules(out)
    assert published(out) == honest


def test_an_edit_to_a_users_text_or_its_files_makes_the_pages_alone_again(tmp_path):
    out, config = tmp_path / "out", "paper: paper.qmd\n" + COIN
    missing = report(tmp_path, config, pages=False)
    assert (missing.returncode, "there is no file" in missing.stderr, out.exists()) == (2, True, False)

    (tmp_path / "paper.qmd").write_text(NOTE)
    (tmp_path / "my.bib").write_text(BIB % "Heads")
    assert report(tmp_path, config, pages=False).returncode == 0
    assert "Nothing to do" in report(tmp_path, config, pages=False).stderr

    (tmp_path / "my.bib").write_text(BIB % "Tailspin")
    assert report(tmp_path, config, pages=False).returncode == 0
    assert rules(out) == PAGES
    assert "Tailspin" in (out / "paper.html").read_text("utf-8")

    # From the saved config, the folder's own copy is the text.
    edit(out / "text/paper.qmd", "win_2", "no_such_column")
    mistaken = quick("report", "--config", out / "config.yaml", "--out", out)
    assert mistaken.returncode == 2
    assert rules(out) <= PAGES
    assert "line 5" in mistaken.stderr.splitlines()[-1]
