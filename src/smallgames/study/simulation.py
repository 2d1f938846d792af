"""Playing a point's games on the random stream that its question names."""

import os

from smallgames.methods.streams import Stream
from smallgames.study.cells import compact, fields
from smallgames.study.model import AnyStudy, Playable, Tally


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def stream_name(study: AnyStudy, question: Playable) -> str:
    """Name a question's stream. Defaults are left out, so that a new option changes no old stream."""
    known = type(question).model_fields
    chosen = {key: value for key, value in sorted(fields(question).items()) if value != known[key].default}
    return f"{study.name} {compact(chosen)}"


def play(study: AnyStudy, point: Playable, threads: int = 1) -> Tally:
    """Simulate a point whose `simulate` and `seed` are both set."""
    assert point.simulate and point.seed is not None
    command = study.played_as or study
    stream = Stream(point.seed, stream_name(command, point.played()), threads)
    return command.simulate(point.played() if study.played_as else point, stream, point.simulate)
