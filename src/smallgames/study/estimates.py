"""A tally beside the exact answer: estimates, and the columns that hold them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from smallgames.methods import statistics
from smallgames.methods.streams import VERSION
from smallgames.study.model import Answer, AnyStudy, Playable, Tally

MEAN_WAIT = "mean wait"


@dataclass(frozen=True)
class Inference:
    """Turns a simulation's counts into intervals and p-values."""

    confidence: float

    def recorded(self, tally: Tally) -> Tally:
        """Return those counts of a simulation that a table holds."""
        return tally

    def chance(self, wins: int, games: int, exact: Fraction) -> statistics.Estimate:
        return statistics.proportion(wins, games, exact, self.confidence)

    def mean_wait(self, point: Playable, tally: Tally, exact: Fraction) -> statistics.Estimate:
        from smallgames.methods import waits  # late, since SciPy's root finder is slow to load

        weights = point.played().overlap_weights()
        return waits.mean(tally.total or 0, point.simulate or 0, exact, weights, self.confidence)


class Comparison(NamedTuple):
    outcome: str
    exact: Fraction
    games: int
    estimate: float
    low: float
    high: float
    p_value: float
    error: float
    covered: bool

    @property
    def is_wait(self) -> bool:
        """Otherwise it is a chance."""
        return self.outcome == MEAN_WAIT


def estimates(point: Playable, answer: Answer, tally: Tally, inference: Inference) -> list[Comparison]:
    """One for each of a tally's wins, or one for its mean."""
    games = point.simulate or 0
    if tally.total is not None:
        exact = answer.mean()
        return [Comparison(MEAN_WAIT, exact, games, *inference.mean_wait(point, tally, exact))]
    counts = zip(point.played().outcomes(), answer.chances(), tally.wins, strict=True)
    return [
        Comparison(outcome, exact, games, *inference.chance(wins, games, exact))
        for outcome, exact, wins in counts
    ]


def comparisons(point: Playable, answer: Answer, tally: Tally, inference: Inference) -> list[Comparison]:
    """The estimates, less the first player's where it only mirrors the second's."""
    found = estimates(point, answer, tally, inference)
    mirrored = len(found) == 2 and found[0].exact + found[1].exact == 1 and sum(tally.wins) == point.simulate
    return found[1:] if mirrored else found


def simulated(
    study: AnyStudy, point: Playable, answer: Answer, tally: Tally, inference: Inference
) -> dict[str, Any]:
    """The columns of a simulation. A command's JSON has the same fields."""
    found = estimates(point, answer, tally, inference)
    last = found[-1]
    sums = (
        {} if tally.total is None else {"total": tally.total, "squares": tally.squares, "mean": last.estimate}
    )
    if study.played_as:
        verdict = {key: getattr(last, key) for key in ("low", "high", "p_value", "covered")}
        counts = sums or {"wins": tally.wins[-1]}
        return {"games": point.simulate, **counts, **verdict, "seed": point.seed, "stream": VERSION}
    nested = {
        "games": point.simulate,
        "wins": list(tally.wins),
        **sums,
        "intervals": [[each.low, each.high] for each in found],
        "p_values": [each.p_value for each in found],
        "stream": VERSION,
    }
    return {"simulate": point.simulate, "seed": point.seed, "simulated": nested}


def tally_in(cells: Mapping[str, str]) -> Tally:
    """The counts that `simulated` wrote into a row."""
    counts = json.loads(cells["simulated"]) if "simulated" in cells else cells
    if "total" in counts:
        return Tally((int(counts["games"]),), int(counts["total"]), int(counts["squares"]))
    if "simulated" in cells:
        return Tally(tuple(map(int, counts["wins"])))
    return Tally((int(counts["games"]) - int(counts["wins"]), int(counts["wins"])))
