"""Gather checked answers and tallies into one part's tables."""

from collections import defaultdict
from pathlib import Path

from smallgames import games
from smallgames.methods.files import read_json, write
from smallgames.pipeline import jobs
from smallgames.pipeline.settings import PartSettings
from smallgames.results.rows import row_cells
from smallgames.study.cells import Cells
from smallgames.study.errors import BadInput
from smallgames.study.estimates import Inference
from smallgames.study.model import TableSpec, Tally
from smallgames.study.table import to_csv


def main(settings: Path, answers: list[Path], checks: list[Path], tallies: list[Path], out: Path) -> None:
    """The checks need no reading: each is sealed only if its answers passed."""
    # Each of these is by the study's name, and then by question.
    solved: dict[str, dict[str, Cells]] = defaultdict(dict)
    refused: dict[str, dict[str, str]] = defaultdict(dict)
    counted: dict[str, dict[str, Tally]] = defaultdict(dict)
    for path in answers:
        answered: jobs.AnswersFile = read_json(path)
        solved[answered["study"]] |= answered["answers"]
        refused[answered["study"]] |= answered["refused"]
    for path in tallies:
        played: jobs.TalliesFile = read_json(path)
        counted[played["study"]] |= played["tallies"]

    part: PartSettings = read_json(settings)
    inference = Inference(part["confidence"])
    for listed in part["tables"]:
        study = games.study(listed["study"])
        points = jobs.points_of(study, [simulated or exact for exact, simulated in listed["rows"]])
        table = TableSpec(
            listed["name"],
            study,
            points,
            labels=listed["labels"],
            computed=listed["computed"],
            lacking=frozenset(listed["lacking"]),
        )
        rows = []
        for index, (exact, simulated) in enumerate(listed["rows"]):
            if exact not in solved[study.name]:
                raise BadInput(f"{study.name} {exact}: {refused[study.name][exact]}")
            tally = Tally(*counted[study.name][simulated]) if simulated else None
            rows.append(row_cells(table, index, solved[study.name][exact], tally, inference))
        write(out / f"{table.name}.csv", to_csv(rows))


if __name__ == "__main__":
    jobs.run(main)
