"""Every name that release 8096555 lends a user's text still works, whether or not our paper uses it.

That release wrote `names-2.json`, through `make_names.py`. Never make it again with later code.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import ROOT

from smallgames.config import files
from smallgames.paper import figures, manuscript
from smallgames.results.folder import Folder
from smallgames.results.run import Run

NAMES = json.loads((Path(__file__).parent / "names-2.json").read_bytes())


@pytest.fixture(scope="module")
def whole(releases, run_today):
    run = run_today(files.load(releases / "format-2/whole.yaml"))
    return run, figures.draw(run)


def published(run, drawings, text, folder):
    (folder / "text.qmd").write_text(text, encoding="utf-8")
    with_text = Run(replace(run.config, paper=folder / "text.qmd"), run.tables)
    return manuscript.write(with_text, drawings).published


def printed(run, drawings, expressions, folder):
    text = "".join(f"is << {each} >>\n\n" for each in expressions)
    filled = published(run, drawings, text, folder)["paper.md"].decode()
    return dict(zip(expressions, re.findall(r"^is (.*)", filled, re.MULTILINE), strict=True))


def test_each_value_and_word_prints_what_it_did(whole, releases, tmp_path):
    # One value depends on the size of the family, which a run of today's has enlarged. The release's has not.
    of_the_family = {name: each for name, each in NAMES["values"].items() if "penney.detectable" in name}
    others = {name: each for name, each in NAMES["values"].items() if name not in of_the_family}
    assert printed(*whole, others, tmp_path) == others
    as_released = Folder(releases / "format-2/results/whole").run()
    assert printed(as_released, {}, of_the_family, tmp_path) == of_the_family


def test_each_value_of_the_simulations_prints_what_it_did(releases, run_today, tmp_path):
    run = run_today(files.load(releases / "format-2/note.yaml"))
    assert printed(run, {}, NAMES["simulation"], tmp_path) == NAMES["simulation"]


def test_each_figure_and_each_column_of_a_table_can_be_shown(whole, tmp_path):
    calls = {f"fig-{name}": f'figure("{name}", alt="It.")' for name in NAMES["figures"]}
    for name, headings in NAMES["listings"].items():
        calls[f"tbl-{name}"] = f'table("{name}", columns={json.dumps(headings, ensure_ascii=False)})'
    calls["tbl-own"] = 'listing("own", ["k", "Chance"], rows("csirik") | columns("k", "computed"))'
    calls["fig-again"] = 'figure("hands", label="again")'
    text = "".join(
        f"@{label}\n\n<% call {call} %>A caption.<% endcall %>\n\n" for label, call in calls.items()
    )
    filled = published(*whole, text, tmp_path)["paper.md"].decode()
    assert re.findall(r"\{#((?:fig|tbl)-[\w-]+)", filled) == list(calls)


def test_each_finding_can_be_repeated(whole, tmp_path):
    text = "".join(f'<< our_finding("{name}") >>\n\n' for name in NAMES["findings"])
    stated = json.loads(published(*whole, text, tmp_path)["findings.json"])
    assert [finding["id"] for finding in stated] == NAMES["findings"]
    assert all(finding["statement"] for finding in stated)


def test_the_findings_that_only_a_larger_run_states_are_still_written():
    texts = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "report").rglob("*.qmd"))
    assert [name for name in NAMES["findings of other runs"] if f'"{name}"' not in texts] == []
