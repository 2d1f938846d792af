"""Let p rise from 1/2 to 1, stopping wherever the value of the game could change its formula."""

from collections.abc import Callable
from functools import cmp_to_key
from itertools import count
from typing import NamedTuple

from flint import fmpq, fmpz_poly

from smallgames.games.penney.variants.questions import PLACES, Breakpoint, Interval, Loaded, Regimes
from smallgames.games.penney.variants.rules import Leader, choices
from smallgames.games.penney.variants.solve.roots import Root, real_roots
from smallgames.methods.progress import track

HEADS, TAILS = fmpz_poly([0, 1]), fmpz_poly([1, -1])
FAIR, CERTAIN = Root((-1, 2)), Root((-1, 1))


class Odds(NamedTuple):
    """For the second player, in lowest terms. Both sides are positive for 0 < p < 1."""

    wins: fmpz_poly
    losses: fmpz_poly

    def over(self, other: "Odds") -> fmpz_poly:
        """Return a polynomial that is positive where these odds are the better."""
        return self.wins * other.losses - other.wins * self.losses


LEVEL = Odds(fmpz_poly(1), fmpz_poly(1))
Duels = dict[str, dict[str, Odds]]
Sign = Callable[[fmpz_poly], int]


class Standing(NamedTuple):
    value: Odds
    conceded: dict[str, Odds]  # by each first choice, to its best reply
    best_first: list[str]
    leader: Leader


def regimes(point: Loaded) -> Regimes:
    duels = _duels(point.length)
    breakpoints: list[Breakpoint] = []
    intervals: list[Interval] = []
    p = FAIR
    for _ in track(count(), "stops in p"):
        here, above = _standing(duels, p.sign), _standing(duels, p.sign_just_above)
        interval = _interval(duels, above)
        same_on_both_sides = bool(intervals) and intervals[-1] == interval
        same_at_the_point = (here.best_first, here.leader) == (above.best_first, above.leader)
        if not (same_on_both_sides and same_at_the_point):
            breakpoints.append(_breakpoint(p, here))
            intervals.append(interval)
        p = _next_stop(duels, above, p)
        if p == CERTAIN:
            break
    # A run of heads is nearly sure to win when p is near 1, so the first player leads at the end.
    lead = max(index for index, stop in enumerate(breakpoints) if stop.leader != "first")
    return Regimes(breakpoints=breakpoints, intervals=intervals, first_leads_above=breakpoints[lead].high)


def _duels(length: int) -> Duels:
    patterns = choices(length)
    # An overlap counts its inverse chance. Multiplying all of them by (pq)^length leaves polynomials.
    worth = {
        start: HEADS ** (length - start.count("H")) * TAILS ** (length - start.count("T"))
        for size in range(1, length + 1)
        for start in choices(size)
    }

    def leading(a: str, b: str) -> fmpz_poly:
        return sum(worth[b[:size]] for size in range(1, length + 1) if a.endswith(b[:size]))

    def odds(a: str, b: str) -> Odds:
        wins, losses = leading(a, a) - leading(a, b), leading(b, b) - leading(b, a)
        common = wins.gcd(losses)
        if common(fmpq(1, 2)) < 0:
            common = -common
        return Odds(wins // common, losses // common)

    return {a: {b: odds(a, b) for b in patterns if b != a} for a in track(patterns, "first choices")}


def _standing(duels: Duels, sign: Sign) -> Standing:
    """Find the minimax over every first choice and every reply, at the p where `sign` looks."""

    def compare(one: Odds, other: Odds) -> int:
        return sign(one.over(other))

    conceded = {first: max(replies.values(), key=cmp_to_key(compare)) for first, replies in duels.items()}
    value = min(conceded.values(), key=cmp_to_key(compare))
    best_first = [first for first, odds in conceded.items() if compare(odds, value) == 0]
    edge = compare(value, LEVEL)
    if edge == 0:
        return Standing(value, conceded, best_first, "level")
    return Standing(value, conceded, best_first, "second" if edge > 0 else "first")


def _next_stop(duels: Duels, standing: Standing, p: Root) -> Root:
    """Find the next p at which the value meets a half, a reply to a best choice, or what another concedes."""
    rivals = [LEVEL, *standing.conceded.values()]
    rivals += [odds for first in standing.best_first for odds in duels[first].values()]
    meetings = (root for odds in rivals for root in real_roots(odds.over(standing.value)))
    return min([CERTAIN, *(root for root in meetings if p < root)])


def _breakpoint(p: Root, standing: Standing) -> Breakpoint:
    low, high = p.bounds(PLACES)
    return Breakpoint(
        polynomial=list(reversed(p.minimal)),
        low=low,
        high=high,
        best_first=standing.best_first,
        leader=standing.leader,
    )


def _interval(duels: Duels, standing: Standing) -> Interval:
    value = standing.value
    return Interval(
        numerator=list(map(int, reversed(value.wins.coeffs()))),
        denominator=list(map(int, reversed((value.wins + value.losses).coeffs()))),
        best_replies={
            first: [reply for reply, odds in duels[first].items() if odds == value]
            for first in standing.best_first
        },
        leader=standing.leader,
    )
