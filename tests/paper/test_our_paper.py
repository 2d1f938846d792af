"""Our own paper follows the run that it is made from."""

import json
import re
import runpy

import pytest
from support import ROOT

from smallgames.paper import figures, manuscript
from smallgames.paper.figures import Drawing
from smallgames.results.folder import Folder
from smallgames.results.run import Run
from smallgames.sections.registry import SECTIONS

SUBJECTS = {"fingers": "Chopsticks|fingers game", "keepers": "Keepers", "deck": "deck", "dice": "Efron"}


def test_every_figure_is_shown_with_alt_text_and_its_data(small_run):
    text = (small_run / "paper.md").read_text(encoding="utf-8")
    shown = re.findall(r'(?m)^!\[(.*)\]\(figures/.*fig-alt="(.*)"', text)
    assert len(shown) == len(list((small_run / "figures").iterdir()))
    assert all(len(alt) > 30 for _, alt in shown)
    assert [caption[:14] for caption, _ in shown if "data-file" not in caption] == ["The stem HTHTH"]


@pytest.mark.parametrize("name", SECTIONS)
def test_any_one_section_makes_a_whole_paper_that_promises_no_other(small_run, name):
    config = Folder(small_run).config.only(name)
    drawings = dict.fromkeys(SECTIONS[name].figures(), Drawing("", {}))
    text = manuscript.write(Run.read(config, [small_run / "tables"]), drawings).published["paper.md"].decode()
    opening = text.partition("# How the results were checked")[0]
    opening = re.sub(r"(?m)^Press a symbol.*", "", opening)  # the game to play has its own deck
    assert [other for other, words in SUBJECTS.items() if other != name and re.search(words, opening)] == []


def test_a_figure_has_the_same_bytes_each_time(small_run):
    """This one's layout is solved with different last digits from one try to the next."""
    run = Run.read(Folder(small_run).config.only("die"), [small_run / "tables"])
    drawn = {figures.draw(run)["die"].svg for _ in range(6)}
    assert drawn == {(small_run / "figures/die.svg").read_text(encoding="utf-8")}


def test_every_finding_rests_on_a_table(small_run):
    findings = json.loads((small_run / "findings.json").read_bytes())
    assert len(findings) > 20
    assert [finding["id"] for finding in findings if not finding["tables"]] == []


def test_the_paper_names_just_the_theorems_that_lean_checks():
    text = (ROOT / "results/published/paper.md").read_text(encoding="utf-8")
    checked = runpy.run_path(str(ROOT / "proofs/check_proofs.py"))["THEOREMS"]
    assert sorted(re.findall(r"In Lean: `([^`]+)`", text)) == sorted(checked)
    source = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "proofs/Smallgames").rglob("*.lean")
    )
    for theorem, statement in checked.items():
        assert f"theorem {theorem.partition('.')[2]} : {statement.partition('.')[2]} :=" in source


def test_the_readmes_findings_are_those_of_the_published_run():
    """The README quotes each word for word, and names it in a comment."""
    published = json.loads((ROOT / "results/published/findings.json").read_bytes())
    statements = {finding["id"]: finding["statement"] for finding in published}
    section = (ROOT / "README.md").read_text(encoding="utf-8").split("## Findings")[1].split("\n## ")[0]
    bullets = [" ".join(bullet.split()) for bullet in re.findall(r"(?m)^- (.*(?:\n  .*)*)", section)]
    assert len(bullets) >= 5
    for bullet in bullets:
        words, name = re.fullmatch(r"(.*) <!-- (\S+) -->", bullet).groups()
        assert words == statements[name]
