"""List the states and moves of one section's small games, from their rules alone."""

from pathlib import Path

from smallgames.methods.files import write
from smallgames.pipeline import jobs
from smallgames.pipeline.settings import config_in
from smallgames.results.rows import row_cells
from smallgames.study.cells import as_cells, spread
from smallgames.study.enumeration import Enumeration
from smallgames.study.table import to_csv


def main(settings: Path, out: Path) -> None:
    config = config_in(settings)
    for table in config.tables():
        if isinstance(table.study, Enumeration):
            moves = [as_cells(spread(table.study.solve(state))) for state in table.points]
            rows = [
                row_cells(table, index, cells, None, config.inference) for index, cells in enumerate(moves)
            ]
            write(out / f"{table.name}.csv", to_csv(rows))


if __name__ == "__main__":
    jobs.run(main)
