"""Time our code beside a peer.

A module of this package with a function `contests()` is a benchmark, and its docstring heads its table.
Both entries of a contest run in turn, several times, and each keeps its best time. They run once
before that, unmeasured, so compiling does not count.
"""

import ctypes
import operator
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Entry:
    name: str
    run: Callable[[], Any]  # returns its answer
    work: float = 1  # the units that one run does; entries are compared by their time for a unit
    warm_up: Callable[[], Any] | None = None  # a smaller run that compiles the same code, where `run` is long


@dataclass(frozen=True)
class Contest:
    """Two ways to do the same work. If there is no target, their ratio is only reported."""

    name: str
    unit: str  # of work, such as "game"
    ours: Entry
    peer: Entry
    faster: float | None = None  # target: ours is at least this many times as fast
    within: float | None = None  # target: ours takes at most this many times as long
    bytes_each: float | None = None  # target: our peak memory for a unit of work
    agree: Callable[[Any, Any], bool] = operator.eq  # given our answer and the peer's
    repeats: int = 3
    clock: Callable[[], float] = time.process_time  # threads and subprocesses need `time.perf_counter`
    in_process: bool = True  # whether our entry's memory is this process's


class Measure(NamedTuple):
    answer: Any
    seconds: float  # for a unit of work
    peak: int  # bytes


def measure(contest: Contest) -> tuple[Measure, Measure]:
    entries = contest.ours, contest.peer
    for entry in entries:
        (entry.warm_up or entry.run)()
    rounds = [[_once(entry, contest.clock) for entry in entries] for _ in range(contest.repeats)]
    ours, peer = (
        Measure(runs[0].answer, min(run.seconds for run in runs), max(run.peak for run in runs))
        for runs in zip(*rounds, strict=True)
    )
    return ours, peer


def _once(entry: Entry, clock: Callable[[], float]) -> Measure:
    before = _reset_peak()
    start = clock()
    answer = entry.run()
    seconds = clock() - start
    return Measure(answer, seconds / entry.work, max(0, _peak() - before))


def _reset_peak() -> int:
    """Reset the peak of resident memory, which counts what C and Numba allocate too. Only Linux allows it."""
    try:
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")
    except (OSError, AttributeError):
        pass
    return _peak()


def _peak() -> int:
    """Read the process's peak resident bytes, or give 0 where the system does not tell."""
    try:
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    except (OSError, IndexError):
        return 0


@cache
def c_library(name: str) -> ctypes.CDLL:
    """Build and load the peers in `benchmarks/NAME.c`, optimised for this processor."""
    source = Path(__file__).with_name(f"{name}.c")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / f"{name}.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))
