"""Simulating Penney's game."""

from collections.abc import Iterator, Sequence
from ctypes import c_int64, c_uint64
from fractions import Fraction
from functools import partial, reduce
from operator import and_, xor
from string import ascii_uppercase, digits

import numpy as np

from benchmarks.harness import Contest, Entry, c_library
from benchmarks.sampling import Sample, alike, on_two_threads, simulation, ten_times_the_games
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import FAIR, progress
from smallgames.games.penney.simulate import SEATS, race
from smallgames.methods.streams import LANES, Stream
from smallgames.methods.streams_kernel import Words, state_of
from smallgames.methods.streams_rows import states_of

PEERS = Stream(2026, "peers").block(0, 0)


def ours(point: Race, games: int, threads: int = 1) -> Sequence[int]:
    return race(point, Stream(2026, "benchmark", threads), games).wins


def in_c(point: Race, games: int) -> Sequence[int]:
    count, state = len(point.patterns), state_of(PEERS)
    patterns = (c_uint64 * count)(
        *(int(text.replace("H", "1").replace("T", "0"), 2) for text in point.patterns)
    )
    p = point.chances_of_symbols()["H"]
    heads, wins = c_uint64(0 if p == FAIR else int(p * 2**64)), (c_int64 * count)()
    length = c_int64(len(point.patterns[0]))
    c_library("races").flip_by_flip(
        state.ctypes, c_int64(games), patterns, c_int64(count), length, heads, wins
    )
    return list(wins)


def rolled_in_c(point: Race, games: int) -> Sequence[int]:
    """Play the race in C, from a table of states in which the patterns come last."""
    patterns, chances = point.patterns, point.chances_of_symbols()
    going = sorted({pattern[:size] for pattern in patterns for size in range(len(pattern))})
    states = [*going, *patterns]
    after = np.zeros((len(going), 64), np.uint8)
    for row, state in zip(after, going, strict=True):
        row[: len(chances)] = [states.index(progress(patterns, state + symbol)) for symbol in chances]
    # A loaded die's weights add up to little, so a table turns a uniform number into a symbol.
    faces = np.repeat(np.arange(len(chances), dtype=np.uint8), point.die().weights)
    wins, generator = (c_int64 * len(patterns))(), state_of(PEERS)
    c_library("races").roll_by_roll(
        generator.ctypes,
        c_int64(games),
        after.ctypes,
        c_int64(len(going)),
        faces.ctypes,
        c_uint64(len(faces)),
        wins,
    )
    return list(wins)


def in_numpy(point: Race, games: int, batch: int = 2**14) -> Sequence[int]:
    """Search one word for each game by shifts, which is several times as fast as an array for each flip."""
    generator, first_wins, overlap = np.random.SFC64(2026), 0, len(point.patterns[0]) - 1
    for done in range(0, games, batch):
        flips = generator.random_raw(min(batch, games - done))
        while len(flips):
            first, second = (_starts(flips, pattern) for pattern in point.patterns)
            either = first | second
            first_wins += int(np.count_nonzero(either & -either & first))
            unfinished = flips[either == 0]
            flips = unfinished >> 64 - overlap | generator.random_raw(len(unfinished)) << overlap
    return first_wins, games - first_wins


def _starts(flips: Words, pattern: str) -> Words:
    showing = {"H": flips, "T": ~flips}
    return reduce(and_, (showing[symbol] >> np.uint64(at) for at, symbol in enumerate(pattern)))


def only_words(rows: int) -> list[int]:
    states, folded = states_of(PEERS), (c_uint64 * LANES)()
    c_library("races").only_words(states.ctypes, c_int64(rows), folded)
    return list(folded)


def _same_words_and_odds(sample: Sample, _: object) -> bool:
    """The bare loop makes the streams' own words, and THH beats HHH seven times in eight."""
    folded = [reduce(xor, (generator.word() for _ in range(99))) for generator in PEERS.generators(LANES)]
    return only_words(99) == folded and alike(sample, Sample(8 * 10**18, (10**18, 7 * 10**18)))


def _against_c(name: str, point: Race, games: int, faster: float) -> Contest:
    kernel = simulation("smallgames", partial(ours, point), games)
    peer = simulation("C, a flip at a time", partial(in_c, point), games // 40)
    return Contest(f"Penney, {name}", "game", kernel, peer, faster=faster, agree=alike)


def _die_against_c(name: str, point: Race, games: int) -> Contest:
    kernel = simulation("smallgames", partial(ours, point), games)
    peer = simulation("C, a roll at a time", partial(rolled_in_c, point), games // 4)
    return Contest(f"Penney, {name}", "game", kernel, peer, faster=1, agree=alike)


def dice() -> Iterator[Contest]:
    yield _die_against_c("a fair die", Race(patterns=("123", "666"), symbols="123456"), 4 * 10**6)
    chances = tuple(Fraction(weight, 10) for weight in (3, 2, 2, 3))
    dna = Race(patterns=("GATT", "ACGT"), symbols="ACGT", chances=chances)
    yield _die_against_c("a loaded die", dna, 4 * 10**6)
    widest = Race(patterns=("AB", "ZZ"), symbols=digits + ascii_uppercase)
    yield _die_against_c("36 symbols", widest, 4 * 10**5)


def contests() -> Iterator[Contest]:
    classic, games = Race(patterns=("HHH", "THH")), 10**9
    kernel = simulation("smallgames", partial(ours, classic), games)
    yield _against_c("length 3", classic, games // 2, 20)
    numpy = simulation("NumPy, a word for each game", partial(in_numpy, classic), 10**7)
    yield Contest("Penney, length 3, against NumPy", "game", kernel, numpy, faster=30, agree=alike)
    # These games last seven flips on average. The kernel draws a few more, for seats that have closed.
    words = Entry("C, only the words", partial(only_words, 7 * games // SEATS), games)
    name = "Penney, length 3, against its words alone"
    yield Contest(name, "game", kernel, words, within=3, agree=_same_words_and_odds, repeats=15)
    yield _against_c("length 8", Race(patterns=("HTTTTTHH", "THTTTTTH")), 2 * 10**7, 8)
    yield _against_c("length 12", Race(patterns=("HTTTTTTTTTHH", "THTTTTTTTTTH")), 2 * 10**6, 8)
    yield _against_c("p = 3/5", Race(patterns=classic.patterns, p=Fraction(3, 5)), 2 * 10**8, 1)
    yield _against_c("three patterns", Race(patterns=("HHH", "THH", "HTT")), 4 * 10**8, 1)
    yield from dice()
    yield on_two_threads("Penney, length 3", partial(ours, classic), 4 * games)
    yield ten_times_the_games("Penney, length 3", partial(ours, classic), 10**8)
