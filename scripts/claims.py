"""Judge the sources' claims by the tables."""

from dataclasses import replace
from pathlib import Path

from smallgames.methods.files import write
from smallgames.pipeline import jobs
from smallgames.pipeline.settings import config_in
from smallgames.results.run import Run


def main(settings: Path, tables: list[Path], out: Path) -> None:
    without_sweeps = replace(config_in(settings), sweeps={})
    write(out, Run.read(without_sweeps, tables).claims_text())


if __name__ == "__main__":
    jobs.run(main)
