"""Draw one part's figures from its tables."""

import warnings
from pathlib import Path

from smallgames.methods.files import as_json, write
from smallgames.paper.figures import draw
from smallgames.pipeline import jobs
from smallgames.pipeline.settings import config_in
from smallgames.results.run import Run
from smallgames.study.errors import warn

NO_GLYPHS = (
    "the figures' font lacks some characters of a title or label, and shows boxes there; "
    "write it in another script, such as Latin, Greek or Cyrillic"
)


def main(settings: Path, tables: list[Path], out: Path) -> None:
    with warnings.catch_warnings(record=True) as said:
        drawings = draw(Run.read(config_in(settings), tables))
    for each in said:
        if "missing from font" in str(each.message):
            warn(NO_GLYPHS)
        else:
            warnings.warn(each.message, stacklevel=1)
    for name, drawing in drawings.items():
        write(out / f"{name}.svg", drawing.svg)
    write(out / "sources.json", as_json({name: drawing.tables for name, drawing in drawings.items()}))


if __name__ == "__main__":
    jobs.run(main)
