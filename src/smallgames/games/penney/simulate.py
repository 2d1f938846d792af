"""Play Penney's game at many seats at once. A row of random words is one flip for every seat.

A seat whose game ends starts another while any is left to start, and every game that starts is played
to its end. Counting the first games to finish instead would favour short ones.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import Die, chance_of
from smallgames.methods.budget import PlainBudget
from smallgames.methods.streams import LANES, Block, Generator, Stream
from smallgames.study.model import Tally

PLAIN = PlainBudget()


def race(point: Race, stream: Stream, games: int) -> Tally:
    """Each pattern's wins; for a single pattern, the sums of its waits and of their squares."""
    patterns, die = point.patterns, point.die()
    likeliest = max(chance_of(pattern, die) for pattern in patterns)
    player = play_plainly
    if not PLAIN.covers(_plain_seconds(patterns, die, likeliest, games)):
        from smallgames.games.penney.simulate_kernel import play as player
    # Blocks hold about the same number of flips, but enough games to keep the seats busy.
    counts = stream.play(games, max(2**15, int(2**29 * likeliest)), partial(player, patterns, die))
    return Tally(counts) if len(patterns) > 1 else Tally(counts[:1], counts[1], counts[2])


def _plain_seconds(patterns: Sequence[str], die: Die, likeliest: Fraction, games: int) -> float:
    flips = min(map(len, patterns)) + float(min(1 / likeliest, Fraction(2**64)))
    flip_seconds = (2e-5 if die.is_fair_coin else 2e-4 + 5e-6 * len(die.symbols)) + 2e-7 * sum(
        map(len, patterns)
    )
    # The longest of the last games lasts some eight times the mean.
    return flips * (games / SEATS + 8) * flip_seconds + (5e-7 * games if len(patterns) == 1 else 0)


def play_plainly(patterns: Sequence[str], die: Die, block: Block) -> list[int]:
    """An integer stands for a set of seats, one bit each."""
    generators = block.generators(LANES)
    playing, waiting = (1 << min(block.games, SEATS)) - 1, max(0, block.games - SEATS)
    # `matched[owner][n]` holds the seats whose game so far ends with the pattern's first n + 1 symbols.
    matched = [[0] * len(pattern) for pattern in patterns]
    wins, began = [0] * len(patterns), [0] * SEATS
    ended = now = total = squares = 0
    while playing:
        now += 1
        showing = _flip(generators, die, playing)
        going, ended = ~ended, 0
        for owner, pattern in enumerate(patterns):
            before = [playing, *(seats & going for seats in matched[owner][:-1])]
            matched[owner] = [seats & showing[symbol] for seats, symbol in zip(before, pattern, strict=True)]
            wins[owner] += matched[owner][-1].bit_count()
            ended |= matched[owner][-1]
        if len(patterns) == 1:
            for seat in _each(ended):
                flips, began[seat] = now - began[seat], now
                total, squares = total + flips, squares + flips**2
        if ended.bit_count() > waiting:
            playing -= sum(1 << seat for seat in list(_each(ended))[waiting:])
        waiting = max(0, waiting - ended.bit_count())
    return wins if len(patterns) > 1 else [*wins, total, squares]


def _flip(generators: list[Generator], die: Die, playing: int) -> dict[str, int]:
    """The seats that see each symbol. Each seat walks down the die's tree, a level for each row."""
    showing, nodes = dict.fromkeys(die.symbols, 0), [playing]
    for symbols in leaves(die):
        row = sum(generator.word() << (64 * lane) for lane, generator in enumerate(generators))
        children = [child for seats in nodes for child in (seats & row, seats & ~row)]
        for symbol, seats in zip(symbols, children, strict=False):
            showing[symbol] |= seats
        nodes = children[len(symbols) :]
        if not any(nodes):
            break
    return showing


def _each(seats: int) -> Iterator[int]:
    while seats:
        yield (seats & -seats).bit_length() - 1
        seats &= seats - 1


SEATS = 64 * LANES


def leaves(die: Die) -> Iterator[str]:
    """The leaves at each level of Knuth and Yao's tree: the symbols whose chance has that binary digit 1.

    A walk on fair bits reaches each node of level i with chance 2**-i, so a symbol gets just its chance.
    """
    total, rests = die.total, die.weights
    while any(rests):
        yield "".join(symbol for symbol, rest in zip(die.symbols, rests, strict=True) if 2 * rest >= total)
        rests = tuple(2 * rest % total for rest in rests)
