"""The best first choices, as in Csirik's theorem."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from numba import njit

from benchmarks.harness import Contest, Entry
from smallgames.games.penney.rules import csirik_chance
from smallgames.games.penney.solve.classes import least_concession
from smallgames.games.penney.verify.every_pattern import first_choices

LENGTH = 28


@njit
def _leading(a: int, b: int, length: int) -> int:
    total = 0
    for size in range(1, length + 1):
        overlaps = (a & ((1 << size) - 1)) == (b >> (length - size))
        total |= overlaps << (size - 1)
    return total


@njit
def _loop(length: int) -> tuple[int, int, int]:
    """Try each first choice but mirror images, and drop it at its first good reply. Exact to length 31."""
    least_wins, least_losses, count = 1, 0, 0
    for first in range(1 << (length - 1)):
        own, best_wins, best_losses = _leading(first, first, length), 0, 1
        for symbol in range(2):
            reply = (symbol << (length - 1)) | (first >> 1)
            wins = own - _leading(first, reply, length)
            losses = _leading(reply, reply, length) - _leading(reply, first, length)
            if wins * best_losses > best_wins * losses:
                best_wins, best_losses = wins, losses
            if best_wins * least_losses > least_wins * best_losses:
                break
        else:
            if best_wins * least_losses < least_wins * best_losses:
                least_wins, least_losses, count = best_wins, best_losses, 0
            count += 2
    return least_wins, least_losses, count


def plain(length: int) -> tuple[Fraction, int]:
    wins, losses, count = _loop(length)
    return Fraction(wins, wins + losses), count


def by_classes(length: int) -> tuple[Fraction, int]:
    return least_concession(length)[:2]


def by_visiting(length: int) -> tuple[Fraction | None, int]:
    below, count, _ = first_choices(length, csirik_chance(length))
    return None if below else csirik_chance(length), count


def contests() -> Iterator[Contest]:
    def entry(name: str, search: Callable[[int], object], length: int = LENGTH) -> Entry:
        return Entry(name, partial(search, length), warm_up=partial(search, 12))

    loop, solver = entry("a plain Numba loop", plain), entry("classes of first choices", by_classes)
    yield Contest(f"Csirik, k = {LENGTH}", "search", solver, loop, faster=10, repeats=1)
    verifier = entry("every first choice, vectorised", by_visiting)
    yield Contest(f"Csirik's verifier, k = {LENGTH}", "search", verifier, loop, repeats=1)
    yield Contest(
        "Csirik, k = 34, where products pass 64 bits",
        "search",
        entry(solver.name, by_classes, 34),
        entry(verifier.name, by_visiting, 34),
        repeats=1,
    )
