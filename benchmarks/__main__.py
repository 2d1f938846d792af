"""Run the benchmarks, and print the tables of docs/performance.md. Exit 1 if two answers disagree."""

import argparse
import os
import platform
import re
import sys
import time
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Contest, Entry, Measure, measure

HEADER = "| work | ours | peer | ratio | target | our memory |\n|---|---|---|---|---|---|"


def names() -> list[str]:
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [path.stem for path in modules if "\ndef contests(" in path.read_text(encoding="utf-8")]


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def machine() -> str:
    """Name the processor, by Linux's word for it where there is one."""
    info = Path("/proc/cpuinfo")
    text = info.read_text(encoding="utf-8") if info.exists() else ""
    model = re.search(r"model name\s*: (.+)", text)
    processor = (model[1] if model else platform.machine()) + (" with AVX-512" if "avx512f" in text else "")
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def ratio_and_targets(contest: Contest, ours: Measure, peer: Measure) -> tuple[str, str]:
    speed, targets = peer.seconds / ours.seconds, {}
    if contest.faster is not None:
        targets[f"at least {contest.faster:g}x"] = speed >= contest.faster
    if contest.within is not None:
        targets[f"at most {contest.within:g}x"] = 1 / speed <= contest.within
    if contest.bytes_each is not None:
        most = f"at most {contest.bytes_each:g} B a {contest.unit}"
        targets[most] = 0 < ours.peak <= contest.bytes_each * contest.ours.work
    as_speed = contest.faster is not None or (contest.within is None and speed >= 1)
    ratio = f"{float(f'{speed:.3g}'):g}x as fast" if as_speed else f"{1 / speed:.3g}x the time"
    return ratio, "; ".join(target if met else f"{target}: **missed**" for target, met in targets.items())


def memory(contest: Contest, ours: Measure) -> str:
    """Word how far our peak memory rose. A subprocess's is not seen."""
    if not contest.in_process:
        return ""
    total = f"{ours.peak / 1e6:,.0f} MB" if ours.peak >= 1e6 else "under 1 MB"
    each = f", {ours.peak / contest.ours.work:.2g} B a {contest.unit}" if contest.bytes_each else ""
    return total + each


def row(contest: Contest, ours: Measure, peer: Measure) -> str:
    def timed(entry: Entry, result: Measure) -> str:
        label = "" if entry.name == "smallgames" else f"{entry.name}: "
        return label + duration(result.seconds)

    cells = [contest.name, f"{timed(contest.ours, ours)} a {contest.unit}", timed(contest.peer, peer)]
    return f"| {' | '.join([*cells, *ratio_and_targets(contest, ours, peer), memory(contest, ours)])} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names())} (default all)")
    parser.add_argument("--only", default="", metavar="TEXT", help="only contests with this in their name")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in names()]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(names())}")
    all_agree, start = True, time.perf_counter()
    print(f"Measured on: {machine()}.")
    for name in asked.names or names():
        module = import_module(f"benchmarks.{name}")
        print(f"\n### {str(module.__doc__).removesuffix('.')}\n\n{HEADER}", flush=True)
        for contest in module.contests():
            if asked.only not in contest.name:
                continue
            ours, peer = measure(contest)
            if contest.agree(ours.answer, peer.answer):
                print(row(contest, ours, peer), flush=True)
            else:
                print(
                    f"{contest.name}: THE ANSWERS DISAGREE: {ours.answer!r:.200} against {peer.answer!r:.200}"
                )
                all_agree = False
    print(f"\nThe whole run took {(time.perf_counter() - start) / 60:.1f} minutes.")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
