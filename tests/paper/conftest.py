from dataclasses import replace

import pytest

from smallgames.config import files
from smallgames.paper import manuscript
from smallgames.paper.figures import Drawing
from smallgames.results.rows import row_cells
from smallgames.results.run import Run
from smallgames.study.cells import as_cells, spread
from smallgames.study.simulation import play
from smallgames.study.table import Table

CONFIG = """
paper: paper.qmd
sections: [dice]
dice: {games: 100}
limits: {text_seconds: 2, text_megabytes: 300}
sweeps:
  coin: {study: penney, patterns: [HHH, THH], p: [1/2, 3/5, 17/20]}
  best: {study: penney-minimax, length: 3, p: [1/2, 11/20]}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><rect width="90" height="30"/></svg>'


@pytest.fixture(scope="module")
def note_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts") / "note"
    folder.mkdir()
    (folder / "config.yaml").write_text(CONFIG)
    (folder / "paper.qmd").touch()
    (folder / "my picture.svg").write_text(SVG)
    (folder / "refs.bib").write_text("@misc{known, title = {A known work}, author = {{The Makers}}}\n")
    (folder / "nosy.svg").write_text(SVG.replace("<rect", '<image href="../secret.svg"'))
    (folder / "broken.png").write_text("no picture")
    (folder.parent / "secret.svg").write_text(SVG)
    (folder / "link.svg").symlink_to(folder.parent / "secret.svg")
    return folder


@pytest.fixture(scope="module")
def note_run(note_folder):
    """The config's tables, with their points solved in this process."""
    config, tables = files.load(note_folder / "config.yaml"), {}
    for spec in config.tables():
        rows = []
        for index, point in enumerate(spec.points):
            tally = play(spec.study, point) if getattr(point, "simulate", None) else None
            rows.append(
                row_cells(spec, index, as_cells(spread(spec.study.solve(point))), tally, config.inference)
            )
        tables[spec.name] = Table(spec, rows, config.inference)
    return Run(config, tables)


@pytest.fixture(scope="module")
def write(note_folder, note_run):
    """From a text to its manuscript."""
    config, tables = note_run.config, note_run.tables
    drawings = {name: Drawing(SVG, {name: [1, 2]}) for name in config.sweeps}
    drawings["dice-cycle"] = Drawing(SVG, {"dice": [1]})

    def write(text, **limits):
        (note_folder / "paper.qmd").write_bytes(text if isinstance(text, bytes) else text.encode())
        limited = replace(config, limits=config.limits.model_copy(update=limits))
        return manuscript.write(Run(limited, tables), drawings)

    return write
