"""Fill the paper's text from the tables, and stage it with all that Quarto needs."""

from pathlib import Path

from smallgames.methods.files import read_json, write
from smallgames.paper import manuscript
from smallgames.paper.figures import Drawing
from smallgames.pipeline import jobs
from smallgames.pipeline.settings import config_in
from smallgames.results.run import Run


def main(settings: Path, tables: list[Path], figures: list[Path], out: Path) -> None:
    drawings = {
        name: Drawing((folder / f"{name}.svg").read_text("utf-8"), sources)
        for folder in figures
        for name, sources in read_json(folder / "sources.json").items()
    }
    written = manuscript.write(Run.read(config_in(settings), tables), drawings)
    for folder, files in ("published", written.published), ("staged", written.staged):
        for name, content in files.items():
            write(out / folder / name, content)


if __name__ == "__main__":
    jobs.run(main)
