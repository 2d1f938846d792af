"""The deck's settings, and the tables that the paper needs."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from smallgames.games.deck.questions import Choice, Deal
from smallgames.games.deck.rules import COLOURS, Scoring
from smallgames.games.deck.studies import DECK, GUARANTEE
from smallgames.games.deck.studies import MINIMAX as DECK_MINIMAX
from smallgames.games.penney.questions import choices
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.studies import MINIMAX, RACE
from smallgames.sections.common.reader import Handle
from smallgames.study.fields import RANGES, Whole, within
from smallgames.study.model import Games, Model, TableSpec
from smallgames.study.patterns import all_pairs

PAIRS = Handle("deck-pairs", DECK)
COIN_PAIRS = Handle("deck-coin", RACE)
GROWTH = Handle("deck-growth", DECK)
FOURS = Handle("deck-fours", DECK)
GUARANTEES = Handle("deck-guarantees", GUARANTEE)
COIN_GUARANTEES = Handle("deck-coin-guarantees", MINIMAX)
OVERTAKING = Handle("deck-overtaking", DECK_MINIMAX)

#: The source's length of pattern, and its cards of each colour. The tables always hold them.
SOURCE_LENGTH, SOURCE_SIZE = 3, 26
#: For each length, every deck is solved up to this many cards of each colour, to see which overtake the coin.
FOLLOWED_TO = {3: 60, 4: 60, 5: 60, 6: 60, 7: 100, 8: 200}
#: Written out, so that a new way of scoring adds no rows to a released table.
SCORINGS: tuple[Scoring, ...] = ("tricks", "cards")
#: The coin's replies at that length, up to a swap of colours, and the nearest rival to one of them.
GROWN = (("BBB", "RBB"), ("BBR", "RBB"), ("BRR", "BBR"), ("BRB", "BBR"), ("BRB", "RRB"))

Sizes = Annotated[tuple[Annotated[int, within(2, 520)], ...], RANGES]


class Settings(Model):
    lengths: Annotated[tuple[Annotated[int, within(2, 6)], ...], RANGES] = Field(
        description="every pair of patterns of these lengths is solved, and of length 3 in any case"
    )
    games: Games = Field(
        description="simulated deals for each pair of length 3 and each scoring; length 4 gets a tenth"
    )
    sizes: Sizes = Field(
        description="cards of each colour in the decks that show how the edge grows, and 26 in any case"
    )
    guarantee_up_to: Annotated[Whole, within(3, 10)] = Field(
        description="longest patterns for which the second player's guaranteed edge is found; "
        "up to length 8, so is the deck that overtakes the coin"
    )
    guarantee_sizes: Sizes = Field(
        description="cards of each colour in the decks for which it is found, and 26 in any case"
    )


def tables(settings: Settings) -> Iterator[TableSpec]:
    lengths = sorted({*settings.lengths, SOURCE_LENGTH})
    deals = [
        Deal(patterns=pair, scoring=scoring, simulate=settings.games if length == SOURCE_LENGTH else None)
        for length in lengths
        for scoring in SCORINGS
        for pair in all_pairs(length, COLOURS)
    ]
    yield PAIRS.of(deals, "deck.lengths", "deck.games")

    races = [Race(patterns=pair) for length in lengths for pair in all_pairs(length, "HT")]
    yield COIN_PAIRS.of(races, "deck.lengths")

    decks = [
        Deal(patterns=pair, red=size, black=size, scoring=scoring)
        for scoring in SCORINGS
        for pair in GROWN
        for size in sorted({*settings.sizes, SOURCE_SIZE})
    ]
    yield GROWTH.of(decks, "deck.sizes")

    if 4 in lengths:
        fours = [
            Deal(patterns=pair, scoring=scoring, simulate=max(2, settings.games // 10))
            for scoring in SCORINGS
            for pair in _distinct_pairs(4)
        ]
        yield FOURS.of(fours, "deck.lengths", "deck.games")

    mapped = range(SOURCE_LENGTH, settings.guarantee_up_to + 1)
    sizes = sorted({*settings.guarantee_sizes, SOURCE_SIZE})
    guarantees = [Choice(length=length, size=size) for length in mapped for size in sizes]
    yield GUARANTEES.of(guarantees, "deck.guarantee_up_to", "deck.guarantee_sizes")
    yield COIN_GUARANTEES.of([choices.Choice(length=length) for length in mapped], "deck.guarantee_up_to")

    every_deck = [
        Choice(length=length, size=size)
        for length, largest in FOLLOWED_TO.items()
        if length in mapped
        for size in range(1, largest + 1)
    ]
    yield OVERTAKING.of(every_deck, "deck.guarantee_up_to")


def _distinct_pairs(length: int) -> list[tuple[str, str]]:
    """One of each set of pairs that differ only by a swap of seats or of colours."""
    swap = str.maketrans("RB", "BR")
    found = set()
    for first, second in all_pairs(length, COLOURS):
        swapped = first.translate(swap), second.translate(swap)
        found.add(min((first, second), (second, first), swapped, (swapped[1], swapped[0])))
    return sorted(found)
