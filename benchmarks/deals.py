"""Simulating the deck."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.harness import Contest, Entry
from benchmarks.sampling import Sample, alike, on_two_threads, simulation, ten_times_the_games
from smallgames.games.deck.questions import Deal
from smallgames.games.deck.simulate import deals
from smallgames.methods.streams import Stream


def ours(point: Deal, games: int, threads: int = 1) -> Sequence[int]:
    return deals(point, Stream(2026, "benchmark", threads), games).wins


def in_numpy(point: Deal, games: int, batch: int = 2**13) -> Sequence[int]:
    """Shuffle a batch of decks, then count tricks a card at a time across the batch."""
    generator, wins = np.random.Generator(np.random.SFC64(2026)), [0, 0]
    first, second = (int(cards.replace("R", "1").replace("B", "0"), 2) for cards in point.patterns)
    length = len(point.patterns[0])
    # NumPy shuffles items of a pointer's size fastest.
    decks = np.tile(np.repeat(np.array([1, 0], np.intp), [point.red, point.black]), (batch, 1))
    for dealt in range(0, games, batch):
        shuffled = generator.permuted(decks, axis=1, out=decks)[: games - dealt]
        window, pile, lead = np.zeros((3, len(shuffled)), np.int16)
        for cards in shuffled.astype(np.int8).T.copy():
            window = (window + window + cards) & (2**length - 1)
            pile += 1
            enough = pile >= length
            first_takes, second_takes = enough & (window == first), enough & (window == second)
            lead += first_takes
            lead -= second_takes
            pile *= ~(first_takes | second_takes)
        wins[0] += int(np.count_nonzero(lead > 0))
        wins[1] += int(np.count_nonzero(lead < 0))
    return wins


def _by_the_card(point: Deal, games: int) -> Entry:
    return Entry(f"{point.cards} cards", lambda: Sample(games, ours(point, games)), games * point.cards)


def contests() -> Iterator[Contest]:
    point = Deal(patterns=("BRR", "BBR"))
    kernel = simulation("smallgames", partial(ours, point), 4 * 10**6)
    numpy = simulation("NumPy, shuffled in batches", partial(in_numpy, point), 4 * 10**5)
    yield Contest("Deck, 52 cards", "game", kernel, numpy, faster=10, agree=alike)
    yield on_two_threads("Deck", partial(ours, point), 10**7)
    yield ten_times_the_games("Deck", partial(ours, point), 10**6)

    # Mirror images are level with any number of cards, so both sizes can be checked.
    usual, large = (Deal(patterns=("RRB", "BBR"), red=half, black=half) for half in (26, 260))
    yield Contest(
        "Deck, ten times the cards",
        "card",
        _by_the_card(large, 4 * 10**5),
        _by_the_card(usual, 4 * 10**6),
        agree=lambda *samples: all(alike(one, Sample(one.games, one.wins[::-1])) for one in samples),
    )
