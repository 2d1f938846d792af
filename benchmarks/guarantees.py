"""The deck's guaranteed edge."""

from collections.abc import Iterable, Iterator
from ctypes import c_double, c_int64
from fractions import Fraction
from functools import partial
from math import isclose

from benchmarks.harness import Contest, Entry, c_library
from smallgames.games.deck import solve, verify
from smallgames.games.deck.questions import Choice
from smallgames.games.deck.studies import MINIMAX
from smallgames.study.limits import Limits


def ours(length: int, sizes: Iterable[int], checked: bool = False) -> Fraction | None:
    """Solve the sizes from nothing, the largest first as a sweep does. Give its edge, or None at a fault."""
    for method in solve, verify:
        method.forget()
    points = [Choice(length=length, size=size) for size in sorted(sizes, reverse=True)]
    Limits().admit(points[0])
    answers = {point: MINIMAX.solve(point) for point in points}
    if checked and any(MINIMAX.verify(point, answers) != answers[point] for point in points):
        return None
    return answers[points[0]].edge


def in_c(length: int, size: int) -> float:
    search = c_library("guarantees").guaranteed_edge
    search.restype = c_double
    return float(search(c_int64(length), c_int64(size)))


def _against_c(length: int, size: int, within: float | None, repeats: int) -> Contest:
    return Contest(
        f"The deck's edge, length {length}, {2 * size} cards",
        "search",
        Entry("exact", partial(ours, length, [size]), warm_up=partial(ours, 7, [89])),
        Entry("C, in doubles", partial(in_c, length, size), warm_up=partial(in_c, 3, 6)),
        within=within,
        agree=partial(isclose, rel_tol=1e-9),
        repeats=repeats,
    )


def contests() -> Iterator[Contest]:
    yield _against_c(7, 89, within=3, repeats=3)
    yield _against_c(8, 172, within=None, repeats=1)
    largest = partial(ours, 7, [89], checked=True)
    yield Contest(
        "The deck's edge, length 7, with its check",
        "sweep",
        Entry("every deck up to 178 cards", partial(ours, 7, range(1, 90), checked=True), warm_up=largest),
        Entry("178 cards alone", largest),
        within=10,
        agree=lambda every, alone: every == alone is not None,
        repeats=2,
    )
