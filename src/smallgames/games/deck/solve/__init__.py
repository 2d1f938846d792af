"""Count the deck's orders a card at a time, by reds turned, progress towards a pattern, and lead.

The counts for all leads are the digits of one large integer, so a change of lead is a shift. The search for
the best first choice compares most duels by the bounds of `bounds.py`, and counts only those that are close.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice
from math import comb
from typing import NamedTuple

from smallgames.games.deck.questions import Choice, Deal, EverySize, Guarantee, Minimax, Shares
from smallgames.games.deck.rules import COLOURS, first_choices, replies_to, shifted_replies
from smallgames.methods.budget import PlainBudget
from smallgames.methods.progress import track

PLAIN = PlainBudget()
SWAP_COLOURS = str.maketrans(COLOURS, COLOURS[::-1])
#: What a point for each player, or for nobody, does to the first player's lead.
GAIN = {0: 1, 1: -1, None: 0}


class State(NamedTuple):
    owner: int | None  # the player to whom the cards now being turned are credited
    progress: str  # the longest start of a pattern that they end in


class Step(NamedTuple):
    state: State
    colour: str
    target: State
    gain: int


class Chances(NamedTuple):
    first: Fraction
    second: Fraction
    draw: Fraction


#: For each state and each number of reds turned, the orders that get there, with one digit a lead.
Counts = dict[State, dict[int, int]]


def shares(deal: Deal) -> Shares:
    if len(deal.patterns) == 2:
        first, second, draw = _chances(deal)
        return Shares(patterns=list(deal.patterns), win=[first, second], draw=draw)
    replies = track(replies_to(deal.patterns[0]), "replies")
    wins = {reply: _chances(deal.against(reply)).second for reply in replies}
    most = max(wins.values())
    best = [reply for reply, chance in wins.items() if chance == most]
    return Shares(patterns=list(deal.patterns), best_replies=best, reply_wins=most)


def _chances(deal: Deal) -> Chances:
    """Solve a duel, or recall one that differs only by a swap of seats or of colours."""
    patterns, red, black = deal.patterns, deal.red, deal.black
    recoloured = tuple(pattern.translate(SWAP_COLOURS) for pattern in patterns)
    if sorted(recoloured) < sorted(patterns):
        patterns, red, black = recoloured, black, red
    found = _counted(Deal(patterns=tuple(sorted(patterns)), red=red, black=black, scoring=deal.scoring))
    return found if patterns[0] < patterns[1] else Chances(found.second, found.first, found.draw)


@lru_cache(maxsize=2**12)
def _counted(deal: Deal) -> Chances:
    last = deque(_count_orders(deal), maxlen=1).pop()
    return _shares_of(deal, last, deal.red, deal.black)


def _digit_bits(deal: Deal) -> int:
    """Size a digit so that no count can overflow it."""
    return comb(deal.cards, deal.red).bit_length()


def _count_orders(deal: Deal) -> Iterator[Counts]:
    """Yield the counts before the first card, and after each card."""
    bits, steps = _digit_bits(deal), list(_steps(deal))
    counts = {State(owner, ""): {0: 1 << (bits * deal.largest_lead())} for owner in _owners(deal)}
    yield counts
    for turned in track(range(1, deal.cards + 1), "cards"):
        fewest_reds, most_reds = turned - deal.black, deal.red
        after: Counts = defaultdict(dict)
        for state, colour, target, gain in steps:
            row, more_reds = after[target], int(colour == "R")
            for reds, count in counts.get(state, {}).items():
                reds += more_reds
                if fewest_reds <= reds <= most_reds:
                    if gain:
                        count = (count << bits) if gain > 0 else (count >> bits)
                    row[reds] = (row[reds] + count) if reds in row else count
        counts = after
        yield counts


def _shares_of(deal: Deal, counts: Counts, red: int, black: int) -> Chances:
    """Read off the chances with this many red and black cards, from the counts after that many cards."""
    bits, orders = _digit_bits(deal), comb(red + black, red)
    level = deal.largest_lead()  # the digit that counts the orders in which the scores are equal
    # Cards after the last trick are nobody's.
    total = sum(row.get(red, 0) for state, row in counts.items() if state.owner is None)
    one_digit = 2**bits - 1
    by_lead = [(total >> (bits * digit)) & one_digit for digit in range(2 * level + 1)]
    ahead, behind, equal = sum(by_lead[level + 1 :]), sum(by_lead[:level]), by_lead[level]
    return Chances(Fraction(ahead, orders), Fraction(behind, orders), Fraction(equal, orders))


def _owners(deal: Deal) -> list[int | None]:
    return [0, 1, None] if deal.scoring == "cards" else [None]


def _steps(deal: Deal) -> Iterator[Step]:
    """Yield what each colour does in each state.

    By cards, a trick's owner is guessed at its start, so that each card can be credited as it is turned. A
    wrong guess has no step onward. That leaves each order counted once, and no trick's length to remember.
    """
    starts = sorted({pattern[:length] for pattern in deal.patterns for length in range(len(pattern))})
    for start in starts:
        for colour in COLOURS:
            seen = start + colour
            winner = next((who for who, pattern in enumerate(deal.patterns) if seen.endswith(pattern)), None)
            if winner is None:
                progress = max(filter(seen.endswith, starts), key=len)
                for owner in _owners(deal):
                    yield Step(State(owner, start), colour, State(owner, progress), GAIN[owner])
            else:
                credited = winner if deal.scoring == "cards" else None
                for owner in _owners(deal):
                    yield Step(State(credited, start), colour, State(owner, ""), GAIN[winner])


@dataclass(eq=False)
class Edge:
    """The second player's edge in one duel. It is worked out exactly only where bounds overlap."""

    low: float | Fraction
    high: float | Fraction
    exact: Callable[[], Fraction]

    @staticmethod
    def known(edge: Fraction) -> "Edge":
        return Edge(edge, edge, lambda: edge)

    def __lt__(self, other: "Edge") -> bool:
        if self is other or self.low >= other.high:
            return False
        return self.high < other.low or self.exact() < other.exact()


def minimax(choice: Choice) -> Minimax:
    found = guarantee(choice)
    return Minimax(edge=found.edge, first=found.first, coin_edge=_coin_edge(choice.length))


def guarantee(choice: Choice) -> Guarantee:
    def exactly(first: str, reply: str) -> Edge:
        return Edge.known(exact_edge(choice, first, reply))

    def bounded(first: str, reply: str) -> Edge:
        low, high = edge_bounds(choice, first, reply)
        return Edge(low, high, partial(exact_edge, choice, first, reply))

    return _search(choice.length, exactly if PLAIN.covers(choice.seconds_without_bounds()) else bounded)


def _search(length: int, duel: Callable[[str, str], Edge]) -> Guarantee:
    """Find the first choice whose strongest reply is weakest.

    Each starts with its better shifted reply. The most promising then meets every reply in turn, and is
    dropped as soon as one shows it to be no better than the best so far.
    """
    edge = cache(duel)
    untried = first_choices(length)
    strongest = {
        first: max(shifted_replies(first), key=partial(edge, first))
        for first in track(untried, "first choices")
    }

    def conceded(first: str) -> Edge:
        return edge(first, strongest[first])

    def beats(first: str, rival: str) -> bool:
        return not rival or conceded(first) < conceded(rival)

    best = ""
    while untried:
        # Leave out those that cannot be least, lest ties among them are worked out exactly.
        ceiling = min(conceded(first).high for first in untried)
        first = min((first for first in untried if conceded(first).low <= ceiling), key=conceded)
        if not beats(first, best):
            break
        untried.remove(first)
        for reply in track(replies_to(first), "replies"):
            if conceded(first) < edge(first, reply):
                strongest[first] = reply
                if not beats(first, best):
                    break
        else:
            best = first
    return Guarantee(edge=conceded(best).exact(), first=best, replies=strongest)


@EverySize
def exact_edge(choice: Choice, first: str, reply: str) -> list[Fraction]:
    deal = choice.deal(first, reply)
    even_decks = islice(_count_orders(deal), 0, None, 2)
    by_size = (_shares_of(deal, counts, size, size) for size, counts in enumerate(even_decks))
    return [chances.second - chances.first for chances in by_size]


@EverySize
def edge_bounds(choice: Choice, first: str, reply: str) -> list[tuple[float, float]]:
    from smallgames.games.deck.solve import bounds

    steps = list(_steps(choice.deal(first, reply)))
    number = {state: index for index, state in enumerate(dict.fromkeys(step.state for step in steps))}
    numbered = [(number[state], int(colour == "R"), number[to], gain) for state, colour, to, gain in steps]
    return bounds.edge_bounds(numbered, choice.size, choice.window())


@cache
def _coin_edge(length: int) -> Fraction:
    """Find the guaranteed edge with a fair coin, by the same search and Conway's formula."""

    def leading_number(a: str, b: str) -> int:
        return sum(1 << overlap for overlap in range(length) if a.endswith(b[: overlap + 1]))

    def duel(a: str, b: str) -> Edge:
        for_b = leading_number(a, a) - leading_number(a, b)
        for_a = leading_number(b, b) - leading_number(b, a)
        return Edge.known(Fraction(for_b - for_a, for_b + for_a))

    return _search(length, duel).edge


def forget() -> None:
    """Drop all that is remembered from earlier questions, for tests and benchmarks."""
    for passes in exact_edge, edge_bounds:
        passes.by_size.clear()
    _counted.cache_clear()
    _coin_edge.cache_clear()
