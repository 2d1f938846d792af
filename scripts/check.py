"""Hold a request's answers against the second method, as the audit does. A disagreement stops the run."""

from pathlib import Path

from smallgames.methods.files import as_json, read_json, write
from smallgames.pipeline import jobs
from smallgames.study.checking import faults
from smallgames.study.errors import Disagreement


def main(request: Path, answers: Path, out: Path) -> None:
    study, points = jobs.read_request(request)
    solved: jobs.AnswersFile = read_json(answers)
    # Where one row's check reads another row, a refusal leaves them all unchecked.
    checked = [] if study.checked_together and solved["refused"] else list(solved["answers"])
    rows = [(points[question], solved["answers"][question]) for question in checked]
    for index, fault in faults(study, rows, range(len(rows))):
        raise Disagreement(f"Our two methods disagree on {study.name} {checked[index]}: {fault}.")
    write(out, as_json({"method": study.method, "checked": len(checked), "refused": list(solved["refused"])}))


if __name__ == "__main__":
    jobs.run(main)
