"""Solve a race by leading numbers: who wins, how soon, and how best to reply to one pattern."""

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import product
from math import gcd
from typing import NamedTuple

from smallgames.games.penney.questions.race import Race, Result
from smallgames.games.penney.rules import FAIR, Die, as_die
from smallgames.games.penney.solve.leading import (
    all_overlaps,
    scale,
    scaled_leading,
    scaled_term,
    second_wins,
)
from smallgames.methods.progress import track


def race(point: Race) -> Result:
    patterns, die = point.patterns, point.die()
    answer = _wait(patterns[0], die) if len(patterns) == 1 else _race(patterns, die)
    if point.within is None:
        return answer
    by_then, just_then = win_within(patterns, die, point.within)
    return answer.model_copy(update={"win_within": by_then, "win_at": just_then})


def _wait(pattern: str, die: Die) -> Result:
    [[own]], factor = _scaled_table([pattern], die)
    wait = Fraction(len(die.symbols) * own, factor)
    best, replies = best_replies(pattern, die)
    return Result(win=[Fraction(1)], mean_flips=wait, waits=[wait], best_replies=replies, reply_wins=best)


def _race(patterns: Sequence[str], die: Die) -> Result:
    """Solve a race.

    By the gamblers' argument its mean length is q · Σ win(A) · AB, for every B and q symbols.
    """
    table, factor = _scaled_table(patterns, die)
    leading = [[Fraction(number, factor) for number in row] for row in table]
    odds = _odds(table)
    total, faces = sum(odds), len(die.symbols)
    against_first = sum(share * row[0] for share, row in zip(odds, table, strict=True))
    return Result(
        win=[Fraction(share, total) for share in odds],
        mean_flips=Fraction(faces * against_first, total * factor),
        waits=[faces * row[player] for player, row in enumerate(leading)],
        leading_numbers=leading,
    )


def _scaled_table(patterns: Sequence[str], die: Die) -> tuple[list[list[int]], int]:
    """Return every AB as a whole number, with A the row and B the column, and the factor that did it."""
    longest = max(map(len, patterns))
    table = [[0] * len(patterns) for _ in patterns]
    for overlap, ending, starting in all_overlaps(patterns):
        term = scaled_term(overlap, die, longest)
        for a, b in product(ending, starting):
            table[a][b] += term
    return table, scale(die, longest)


def _odds(table: list[list[int]]) -> list[int]:
    """Find whole numbers w for which Σ w(A) · AB is the same for every B."""
    if len(table) == 2:
        (aa, ab), (ba, bb) = table
        return [bb - ba, aa - ab]
    from flint import fmpq, fmpq_mat  # late, since a duel should not wait for FLINT

    # The work grows with the size of the numbers, so each equation sheds its common factor.
    columns = [(column, gcd(*column)) for column in zip(*table, strict=True)]
    left = fmpq_mat([[number // common for number in column] for column, common in columns])
    shared = gcd(*(common for _, common in columns))
    right = fmpq_mat([[fmpq(shared, common)] for _, common in columns])
    numerators, _ = left.solve(right).numer_denom()
    return [int(share) for share in numerators.entries()]


class Rest(NamedTuple):
    """What is left of a pattern B after an overlap."""

    b: int
    flips: int
    weight: int


def win_within(patterns: Sequence[str], die: Die, flips: int) -> tuple[list[Fraction], list[Fraction]]:
    """Find each pattern's chance of winning by a given flip, and at just that flip, from the overlaps.

    Suppose that a game is still going at some flip, and that B is flipped next. Then the game ends with B's
    last flip or sooner, when some A wins whose end overlaps B's start, and the rest of B follows. So

        going(n − |B|) · P(B) = Σ won by A at flip (n − |rest|) · P(rest),

    over all A and their overlaps with B. The term with no rest is B's own win at flip n, and the others are
    earlier. A chance at flip n is kept as a whole number: times the die's total to the power n.
    """
    overlaps = []  # for each, the patterns A that end with it, and the rests of those that start with it
    for overlap, ending, starting in all_overlaps(patterns):
        rests = {b: patterns[b][len(overlap) :] for b in starting}
        overlaps.append(
            (ending, [Rest(b, len(rest), die.weight_of(rest)) for b, rest in rests.items() if rest])
        )
    weights, longest = [die.weight_of(pattern) for pattern in patterns], max(map(len, patterns))

    going = deque([0] * longest + [1], maxlen=longest)  # entry −i is for i flips ago
    # Entry i is for i flips ahead: for each B, the terms that come from the wins so far.
    ended_sooner = deque([0] * len(patterns) for _ in range(longest))
    won_by = won_now = [0] * len(patterns)
    for _ in track(range(flips), "flips"):
        won_now = [
            going[-len(pattern)] * weight - sooner
            for pattern, weight, sooner in zip(patterns, weights, ended_sooner[0], strict=True)
        ]
        for ending, rests_after in overlaps:
            if won := sum(won_now[a] for a in ending):
                for rest in rests_after:
                    ended_sooner[rest.flips][rest.b] += won * rest.weight
        ended_sooner.popleft()
        ended_sooner.append([0] * len(patterns))
        going.append(going[-1] * die.total - sum(won_now))
        won_by = [before * die.total + now for before, now in zip(won_by, won_now, strict=True)]
    sequences = die.total**flips
    return [Fraction(won, sequences) for won in won_by], [Fraction(won, sequences) for won in won_now]


class Candidate(NamedTuple):
    least_losses: int  # the bound on BB − BA, scaled
    reply: str
    ba: int  # scaled
    settled: int  # the symbols from this index on are the likeliest, and may yet be changed,
    free: int  # up to here, where the start of A begins


def best_replies(first: str, die: Die | Fraction = FAIR) -> tuple[Fraction, list[str]]:
    """Find the best chance against `first`, and all replies that have it, by branch and bound.

    A reply B has odds (AA − AB) : (BB − BA). Here AB is at least 0, BB is at least the term of B's overlap
    with all of itself, and BA is fixed by the longest start of A with which B ends. So a reply is some free
    symbols and then a start of A, and the rarer the free symbols, the lower the bound on its odds. Replies
    are tried in the order of their bounds, until no bound reaches the best odds so far.
    """
    die, length = as_die(die), len(first)
    likeliest, *others = list(die.likeliest_first())
    most_wins = scaled_leading(first, first, die, length)

    def candidate(reply: str, ba: int, settled: int, free: int) -> Candidate:
        return Candidate(scaled_term(reply, die, length) - ba, reply, ba, settled, free)

    def variations(parent: Candidate) -> Iterator[Candidate]:
        """Change one free symbol. Those before it are then settled, so that no reply is met twice."""
        for index in range(parent.settled, parent.free):
            for symbol in others:
                reply = parent.reply[:index] + symbol + parent.reply[index + 1 :]
                varied = candidate(reply, parent.ba, index + 1, parent.free)
                if not promising(varied):
                    break  # the symbols that follow are no likelier
                yield varied

    def promising(each: Candidate) -> bool:
        wins, losses = best.numerator, best.denominator - best.numerator
        return most_wins * losses >= wins * each.least_losses

    waiting = []
    for free in range(1, length + 1):
        ending = first[:-free]
        ba = scaled_leading(ending, first, die, length)
        waiting.append(candidate(likeliest * free + ending, ba, 0, free))
    heapify(waiting)

    best, found = Fraction(0), set[str]()
    while waiting and promising(waiting[0]):
        tried = heappop(waiting)
        if tried.reply != first:
            chance = second_wins(first, tried.reply, die)
            if chance > best:
                best, found = chance, set()
            if chance == best:
                found.add(tried.reply)
        for varied in variations(tried):
            heappush(waiting, varied)
    return best, sorted(found)
