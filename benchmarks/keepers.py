"""The periods of Finders Keepers."""

from collections.abc import Iterator
from ctypes import c_int64
from functools import partial

from benchmarks.harness import Contest, Entry, c_library
from smallgames.games.keepers.questions import Position
from smallgames.games.keepers.solve import outcome
from smallgames.games.keepers.solve.sequences import sequence

#: After the first, each has a small least take, so that a value must wait for the ones just before it.
#: The last two suit the peer best, since their windows fit in one word.
LONG_PERIODS = (13, 24, 42, 53, 66), (1, 22, 75, 96, 97), (2, 27, 36, 61, 63), (1, 24, 39, 62, 63)
Periods = tuple[int | None, int | None]


def ours(takes: tuple[int, ...], pile: int) -> Periods:
    """Work out the whole answer, which also holds the winning moves and the period of wins and losses."""
    sequence.cache_clear()
    answer = outcome(Position(piles=pile, take=takes, remainder="stop"))
    sequence.cache_clear()
    return answer.preperiod, answer.period


def in_c(takes: tuple[int, ...]) -> Periods:
    found = (c_int64 * 2)()
    c_library("keepers").brent((c_int64 * len(takes))(*takes), c_int64(len(takes)), found)
    return found[0], found[1]


def _piles(periods: Periods) -> int:
    """Count the piles that any method must work out."""
    return sum(each or 0 for each in periods)


def _against_c(takes: tuple[int, ...]) -> Contest:
    piles = _piles(in_c(takes))
    return Contest(
        f"Keepers, the periods of {','.join(map(str, takes))}",
        "pile",
        Entry("smallgames", partial(ours, takes, 10**18), piles),
        Entry("C, bit windows and Brent", partial(in_c, takes), piles),
        faster=1,
        bytes_each=1,
        repeats=3,
    )


def _ten_times_the_take() -> Contest:
    """With the takes 3 and an even m the period is m + 3, and the piles searched grow in step."""
    wide, narrow = (
        Entry(f"takes 3 and {most:,}", partial(ours, (3, most), 100), most) for most in (10**6, 10**5)
    )
    return Contest(
        "Keepers, ten times the greatest take",
        "pile of the period",
        wide,
        narrow,
        within=2,
        agree=lambda first, second: (first[1], second[1]) == (10**6 + 3, 10**5 + 3),
    )


def contests() -> Iterator[Contest]:
    yield from map(_against_c, LONG_PERIODS)
    yield _ten_times_the_take()
