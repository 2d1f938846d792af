"""Check a race, and the best replies to one pattern, on Markov chains."""

from collections import deque
from collections.abc import Mapping
from fractions import Fraction

from smallgames.games.penney.questions.choices import CHAINS_UP_TO
from smallgames.games.penney.questions.costs import ONE_CHAIN_UP_TO, replies_on_chains
from smallgames.games.penney.questions.race import Race, Result
from smallgames.games.penney.rules import Die, as_die, chance_of
from smallgames.games.penney.verify.chain import (
    Waiting,
    confirm,
    play,
    second_wins,
    second_wins_by_waits,
    win_within,
)
from smallgames.methods.progress import track
from smallgames.study.patterns import all_patterns


def race(point: Race, table: Mapping[Race, Result]) -> Result:
    answer = _wait(point) if len(point.patterns) == 1 else _race(point, table)
    if point.within is None:
        return answer
    by_then, just_then = win_within(point.patterns, point.die(), point.within)
    return answer.model_copy(update={"win_within": by_then, "win_at": just_then})


def _wait(point: Race) -> Result:
    (pattern,), die = point.patterns, point.die()
    wait = Waiting(pattern, die).mean
    best, replies = best_replies(pattern, die)
    return Result(win=[Fraction(1)], mean_flips=wait, waits=[wait], best_replies=replies, reply_wins=best)


def _race(point: Race, table: Mapping[Race, Result]) -> Result:
    patterns, die = point.patterns, point.die()
    waits, saved = [], []
    for pattern in track(patterns, "patterns"):
        waiting = Waiting(pattern, die)
        waits.append(waiting.mean)
        saved.append([waiting.saved_by(winner) for winner in patterns])
    if sum(map(len, patterns)) <= ONE_CHAIN_UP_TO:
        game = play(patterns, die)
        win, mean = [game.chances[pattern] for pattern in patterns], game.mean
        assert mean is not None, "some pattern occurs in the end"
    else:
        win, mean = table[point].win, table[point].mean_flips
    # The solver and the chain both leave their equations to FLINT, so even the chain's answer is put back in.
    confirm(patterns, saved, win, mean)
    # AB is what having just seen A takes off the wait for B, over the number of symbols.
    leading = [[flips / len(die.symbols) for flips in by_winner] for by_winner in zip(*saved, strict=True)]
    return Result(win=win, mean_flips=mean, waits=waits, leading_numbers=leading)


def best_replies(first: str, die: Die | Fraction) -> tuple[Fraction, list[str]]:
    die = as_die(die)
    if len(die.symbols) ** len(first) <= 2**CHAINS_UP_TO:
        replies = all_patterns(len(first), die.symbols)
        chances = {reply: second_wins(first, reply, die) for reply in replies if reply != first}
    else:
        chances = _contenders(first, die)
    best = max(chances.values())
    return best, sorted(reply for reply, chance in chances.items() if chance == best)


def _contenders(first: str, die: Die) -> dict[str, Fraction]:
    """Play every reply whose ceiling reaches the best chance found before it.

    B's chance is at most wait A / (wait B + wait for A after B), and B waits at least 1 / P(B). The wait for
    A after B is fixed by how many symbols of A's start B keeps as its end. For each such number we begin with
    the likeliest symbol everywhere else, and change those one by one, which never raises the ceiling.
    """
    reply_wins = second_wins if replies_on_chains(first, die) else second_wins_by_waits
    waiting, likeliest = Waiting(first, die), die.likeliest_first()[0]

    def ceiling(start: str, kept: int) -> Fraction:
        least_wait = 1 / chance_of(start + first[:kept], die)
        return waiting.mean / (least_wait + waiting.mean - waiting.reach[kept])

    best, chances = Fraction(0), dict[str, Fraction]()
    likeliest_starts = [(likeliest * (len(first) - kept), kept) for kept in range(len(first))]
    for likeliest_start, kept in sorted(likeliest_starts, key=lambda each: ceiling(*each), reverse=True):
        starts = deque([(likeliest_start, 0)])  # each with the first symbol that may still change
        while starts:
            start, settled = starts.popleft()
            if ceiling(start, kept) < best:
                continue
            reply = start + first[:kept]
            if reply != first and reply not in chances:
                chances[reply] = reply_wins(first, reply, die)
                best = max(best, chances[reply])
            starts.extend(
                (start[:index] + symbol + start[index + 1 :], index + 1)
                for index in range(settled, len(start))
                for symbol in die.symbols
                if symbol != likeliest
            )
    return chances
