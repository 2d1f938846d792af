"""Answer a request's points exactly. A point that is refused on the way does not stop the others."""

from pathlib import Path

from smallgames.methods.files import write
from smallgames.pipeline import jobs
from smallgames.study.cells import as_cells, compact, spread
from smallgames.study.errors import BadInput


def main(request: Path, out: Path) -> None:
    study, points = jobs.read_request(request)
    answers, refused = {}, {}
    for question, point in points.items():
        try:
            answers[question] = as_cells(spread(study.solve(point)))
        except BadInput as error:
            refused[question] = error.line()
        except MemoryError:
            refused[question] = jobs.NO_MEMORY
    write(out, compact(jobs.AnswersFile(study=study.name, answers=answers, refused=refused)))


if __name__ == "__main__":
    jobs.run(main)
