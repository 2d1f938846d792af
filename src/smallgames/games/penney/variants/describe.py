"""Put the answers about the variants into words, with their polynomials and roots."""

from collections.abc import Iterator
from fractions import Fraction

from smallgames.games.penney.variants.questions import (
    Breakpoint,
    Interval,
    Loaded,
    Mixed,
    Outcome,
    Regimes,
    Strategies,
    Three,
)
from smallgames.games.penney.variants.rules import SEATS
from smallgames.study.text import aligned, counted, decimal, listed, with_decimal

LEADS = {"first": "the first player leads", "second": "the second player leads", "level": "the game is level"}
TIES = {"even": "picks evenly at random", "alphabetical": "takes the first in the alphabet"}
SHOWN = 12  # plays


def regimes(point: Loaded, answer: Regimes) -> str:
    lead = next(stop for stop in answer.breakpoints if stop.high == answer.first_leads_above)
    return "\n".join(
        [
            f"Penney's game at length {point.length}, where heads has chance p.",
            f"The first player leads for p above {_named(lead)}",
            "The value is the second player's chance. Below 1/2, swap H with T and p with 1 − p.",
            *_stretches(answer),
        ]
    )


def _stretches(answer: Regimes) -> Iterator[str]:
    ends = [*map(approximate, answer.breakpoints), "1"]
    for index, (stop, interval) in enumerate(zip(answer.breakpoints, answer.intervals, strict=True)):
        chance = interval.second_wins(stop.low)
        shown = with_decimal(chance) if stop.low == stop.high else decimal(chance)
        yield f"\nAt p = {_named(stop)}"
        yield f"  value {shown}: {LEADS[stop.leader]}"
        yield f"  best first: {', '.join(stop.best_first)}"
        duels = (
            f"{first} (reply {listed(replies, 'or')})" for first, replies in interval.best_replies.items()
        )
        yield f"For {ends[index]} < p < {ends[index + 1]}"
        yield f"  value {value(interval)}: {LEADS[interval.leader]}"
        yield f"  best first: {', '.join(duels)}"


def _named(stop: Breakpoint) -> str:
    digits, closed = approximate(stop), radical(stop)
    if closed is None:
        return f"{digits}, a root of {polynomial(stop.polynomial)}"
    return digits if closed == digits else f"{closed} = {digits}"


def strategies(point: Mixed, answer: Strategies) -> str:
    which = (
        "This is the only optimal strategy:"
        if len(answer.corners) == 1
        else f"The optimal strategies are the mixtures of {len(answer.corners)} corners. This is their mean:"
    )
    rows = [[pattern, with_decimal(share)] for pattern, share in answer.strategy.items()]
    return "\n".join(
        [
            f"Both choose a pattern of length {point.length} at once, and heads has chance {point.p}.",
            "An optimal strategy wins at least half the time against any other.",
            which,
            aligned([["pattern", "chance of choosing it"], *rows]),
            f"It uses {answer.usable_count:,} of the {2**point.length:,} patterns, "
            "and no optimal strategy uses any other.",
        ]
    )


def outcome(point: Three, answer: Outcome) -> str:
    shares = [
        [seat, with_decimal(win), with_decimal(low) + ("" if low == high else f" to {with_decimal(high)}")]
        for seat, win, low, high in zip(SEATS, answer.win, answer.lowest, answer.highest, strict=True)
    ]
    plays = [
        [
            play.chance,
            *(f"{mine} {with_decimal(win)}" for mine, win in zip(play.patterns, play.win, strict=True)),
        ]
        for play in answer.plays[:SHOWN]
    ]
    more = len(answer.plays) - SHOWN
    return "\n".join(
        [
            f"Three choose patterns of length {point.length} in turn, and heads has chance {point.p}.",
            f"Among equally good patterns a player {TIES[point.ties]}.",
            aligned([["player", "wins", "under any rule for ties that uses no chance"], *shares]),
            "Best play, with each pattern's chance of winning:",
            aligned([["how often", *SEATS], *plays]),
            *([f"  and {counted(more, 'more play')}, which --json lists"] if more > 0 else []),
        ]
    )


def polynomial(terms: list[int]) -> str:
    """Write a polynomial from its highest power, or from its lowest if that saves a minus: `1 − p^3`."""
    powers = [(power, term) for power, term in enumerate(reversed(terms)) if term]
    if terms[0] > 0:
        powers.reverse()
    parts = []
    for power, term in powers:
        variable = {0: "", 1: "p"}.get(power, f"p^{power}")
        size = "" if variable and abs(term) == 1 else str(abs(term))
        parts += ["−" if term < 0 else "+", size + variable]
    return " ".join(parts).removeprefix("+ ")


def value(interval: Interval) -> str:
    if interval.denominator == [1]:
        return polynomial(interval.numerator)
    parts = map(polynomial, (interval.numerator, interval.denominator))
    return " / ".join(f"({part})" if " " in part else part for part in parts)


def radical(root: Breakpoint) -> str | None:
    """Write the root in closed form, where that is short."""
    lead, *middle, constant = root.polynomial
    if not middle:
        return str(root.low)
    if not any(middle):
        return f"({Fraction(-constant, lead)})^(1/{len(middle) + 1})"
    if len(middle) > 1:
        return None
    (linear,) = middle
    side = "+" if 2 * lead * root.low > -linear else "−"
    return f"({-linear} {side} √{linear**2 - 4 * lead * constant})/{2 * lead}".replace("-", "−")


def approximate(root: Breakpoint) -> str:
    """Write the root as a fraction, or with as many digits as its isolating interval fixes."""
    if root.low == root.high:
        return str(root.low)
    width = root.high - root.low  # 1/10, 1/100, …
    places = len(str(width.denominator)) - 1
    return decimal(root.low, places) + "…"
