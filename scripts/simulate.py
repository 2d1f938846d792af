"""Play a request's games at random, and count."""

from pathlib import Path

from smallgames.methods.files import write
from smallgames.pipeline import jobs
from smallgames.study.cells import compact
from smallgames.study.model import Playable
from smallgames.study.simulation import play


def main(request: Path, out: Path) -> None:
    study, points = jobs.read_request(request)
    tallies = {
        question: play(study, point) for question, point in points.items() if isinstance(point, Playable)
    }
    write(out, compact(jobs.TalliesFile(study=study.name, tallies=tallies)))


if __name__ == "__main__":
    jobs.run(main)
