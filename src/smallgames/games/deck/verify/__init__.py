"""Check the deck by the overlap equations of Guibas and Odlyzko, with no automaton.

Write a whole pattern P after cards that hold no trick. The first trick then falls inside P, at a place
where the end of its pattern overlaps the start of P, and what is left of P is the overlap's tail. So

    (open orders) · P  =  the sum over overlaps of (orders that end in that trick) · tail.

Each count is a polynomial in z, whose power marks the score. It is kept as its value at z = 2^bits.

A guaranteed edge rests on hundreds of duels. Those that `bounds.py` shows to be far from it are not counted.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from math import comb

from smallgames.games.deck.questions import Choice, Deal, EverySize, Guarantee, Minimax, Shares
from smallgames.games.deck.rules import COLOURS, first_choices, replies_to, shifted_replies
from smallgames.methods.budget import PlainBudget
from smallgames.methods.chains import absorb
from smallgames.methods.progress import track
from smallgames.study.errors import Disagreement

PLAIN = PlainBudget()
#: Counts of orders of one length, by their number of reds.
Row = list[int]
#: Orders come in three kinds: ending in the first player's trick, ending in the second's, and open.
FIRST, SECOND, OPEN = range(3)


def shares(deal: Deal) -> Shares:
    if len(deal.patterns) == 2:
        ahead, behind, equal = _chances(deal)
        return Shares(patterns=list(deal.patterns), win=[ahead, behind], draw=equal)
    replies = replies_to(deal.patterns[0])
    wins = [_chances(deal.against(reply))[SECOND] for reply in track(replies, "replies")]
    most = max(wins)
    best = [reply for reply, chance in zip(replies, wins, strict=True) if chance == most]
    return Shares(patterns=list(deal.patterns), best_replies=best, reply_wins=most)


class Stretch:
    """The cards since the last trick, each of which multiplies its order's count by 2^shift."""

    def __init__(self, patterns: Sequence[str], shift: int) -> None:
        self.patterns, self.shift = patterns, shift
        self.tails = [
            [
                (owner, pattern[overlap:])
                for owner, earlier in enumerate(patterns)
                for overlap in range(1, len(pattern))
                if earlier.endswith(pattern[:overlap])
            ]
            for pattern in patterns
        ]
        # The counts of the last few lengths, by kind and number of reds.
        longest = max(map(len, patterns))
        self.past: deque[list[dict[int, int]]] = deque([[{}, {}, {}]] * longest, maxlen=longest)

    def _followed_by(self, kind: int, cards: str, reds: range) -> Row:
        """Count the orders of this kind with these cards written after them."""
        earlier = self.past[-len(cards)][kind]
        more_reds, shift = cards.count("R"), self.shift * len(cards)
        counts = [earlier.get(red - more_reds, 0) for red in reds]
        return [count << shift for count in counts] if shift else counts

    def tricks(self, reds: range) -> list[Row]:
        """Count the orders, one card longer than the last, that end in each player's trick."""
        rows = []
        for pattern, tails in zip(self.patterns, self.tails, strict=True):
            row = self._followed_by(OPEN, pattern, reds)
            for owner, tail in tails:
                taken_sooner = self._followed_by(owner, tail, reds)
                row = [count - sooner for count, sooner in zip(row, taken_sooner, strict=True)]
            rows.append(row)
        return rows

    def advance(self, reds: range, tricks: list[Row], fresh: Row) -> Row:
        """Count the open orders: those that start afresh here, and those that a card left with no trick."""
        by_red, by_black = self._followed_by(OPEN, "R", reds), self._followed_by(OPEN, "B", reds)
        columns = zip(fresh, by_red, by_black, tricks[FIRST], tricks[SECOND], strict=True)
        row = [start + red + black - first - second for start, red, black, first, second in columns]
        self.past.append([dict(zip(reds, each, strict=True)) for each in (*tricks, row)])
        return row


def _chances(deal: Deal) -> tuple[Fraction, Fraction, Fraction]:
    """Find the chances that the first player ends ahead, behind, and level."""
    orders = comb(deal.cards, deal.black)
    bits = orders.bit_length() + 1
    if deal.scoring == "cards":
        scores = _by_cards(deal, bits)
    else:
        (scores,) = deque(_by_tricks(deal, bits), maxlen=1).pop()
    ahead, behind, equal = _by_result(scores, bits, deal.largest_lead())
    return Fraction(ahead, orders), Fraction(behind, orders), Fraction(equal, orders)


def _by_result(scores: int, bits: int, level: int) -> tuple[int, int, int]:
    """Add up a polynomial's coefficients above, below and at the power `level`, which marks equal scores."""
    z = 1 << bits
    ahead_or_equal, behind = scores >> (bits * level), scores & (z**level - 1)
    ahead, equal = divmod(ahead_or_equal, z)
    # A polynomial's remainder by z − 1 is the sum of its coefficients.
    return ahead % (z - 1), behind % (z - 1), equal


def _by_tricks(deal: Deal, bits: int) -> Iterator[Row]:
    """Yield the counts before the first card, and after each card.

    The first player's trick multiplies a count by z, and the second's divides it by z.
    """
    stretch = Stretch(deal.patterns, shift=0)
    no_trick: list[Row] = [[0], [0]]
    yield stretch.advance(_reds(deal, 0), no_trick, fresh=[1 << (bits * deal.largest_lead())])
    for turned in track(range(1, deal.cards + 1), "cards"):
        reds = _reds(deal, turned)
        tricks = stretch.tricks(reds)
        fresh = [(first << bits) + (second >> bits) for first, second in zip(*tricks, strict=True)]
        yield stretch.advance(reds, tricks, fresh)


def _by_cards(deal: Deal, bits: int) -> int:
    """Count with a factor for each card: z² if the first player takes it, z if nobody does, and else 1."""
    stretches = [Stretch(deal.patterns, power * bits) for power in (2, 0, 1)]  # FIRST, SECOND, OPEN
    for turned in track(range(deal.cards + 1), "cards"):
        reds = _reds(deal, turned)
        tricks = [stretch.tricks(reds) for stretch in stretches]
        taken = zip(tricks[FIRST][FIRST], tricks[SECOND][SECOND], strict=True)
        fresh = [first + second for first, second in taken] if turned else [1]
        rows = [stretch.advance(reds, each, fresh) for stretch, each in zip(stretches, tricks, strict=True)]
    return rows[OPEN][0]


def _reds(deal: Deal, turned: int) -> range:
    return range(max(0, turned - deal.black), min(turned, deal.red) + 1)


def minimax(choice: Choice, claimed: Mapping[Choice, Minimax]) -> Minimax:
    best = claimed[choice].first
    likeliest = {first: _likeliest_replies(first) for first in first_choices(choice.length)}
    edge = _certified_edge(choice, best, likeliest, or_any_other=True)
    return Minimax(edge=edge, first=best, coin_edge=_coin_edge(choice.length))


def guarantee(choice: Choice, claimed: Mapping[Choice, Guarantee]) -> Guarantee:
    best, replies = claimed[choice].first, claimed[choice].replies
    if sorted(replies) != first_choices(choice.length):
        raise Disagreement("its first choices are not those of its length that start with black")
    for first, reply in replies.items():
        if reply == first or len(reply) != len(first) or not set(reply) <= set(COLOURS):
            raise Disagreement(f"{reply} is no reply to {first}")
    edge = _certified_edge(
        choice, best, {first: [reply] for first, reply in replies.items()}, or_any_other=False
    )
    return Guarantee(edge=edge, first=best, replies=replies)


def _certified_edge(
    choice: Choice, best: str, replies: Mapping[str, list[str]], or_any_other: bool
) -> Fraction:
    """Find the most that a reply to `best` wins, and check that every first choice concedes at least that."""
    if best not in replies:
        raise Disagreement(f"{best} is not a first choice of its length that starts with black")
    exact, plain = partial(exact_edge, choice), PLAIN.covers(choice.seconds_without_bounds())

    def at_most(first: str, reply: str) -> Fraction | float:
        return exact(first, reply) if plain else upper_bound(choice, first, reply)

    def at_least(first: str, reply: str) -> Fraction | float:
        return exact(first, reply) if plain else -upper_bound(choice, reply, first)

    ceilings = {reply: at_most(best, reply) for reply in track(replies_to(best), "replies")}
    conceded = Fraction(-1)
    for reply in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
        if ceilings[reply] <= conceded:
            break
        conceded = max(conceded, exact(best, reply))

    def wins_as_much(first: str, among: list[str]) -> bool:
        return any(at_least(first, reply) >= conceded for reply in among) or any(
            at_most(first, reply) >= conceded and exact(first, reply) >= conceded for reply in among
        )

    for first in track(replies, "first choices"):
        if not (
            wins_as_much(first, replies[first]) or (or_any_other and wins_as_much(first, replies_to(first)))
        ):
            tried = "no reply wins" if or_any_other else f"{replies[first][0]} does not win"
            raise Disagreement(f"{tried} from {first} the edge that {best} concedes")
    return conceded


def _likeliest_replies(first: str) -> list[str]:
    """List the shifted replies, starting with the one whose first card differs from the second of `first`."""
    return sorted(shifted_replies(first), key=lambda reply: reply[0] == first[1])


@EverySize
def exact_edge(choice: Choice, first: str, reply: str) -> list[Fraction]:
    deal = choice.deal(first, reply)
    bits, edges = comb(deal.cards, deal.black).bit_length() + 1, []
    for size, row in enumerate(islice(_by_tricks(deal, bits), 0, None, 2)):
        scores = row[_reds(deal, 2 * size).index(size)]
        ahead, behind, _ = _by_result(scores, bits, deal.largest_lead())
        edges.append(Fraction(behind - ahead, comb(2 * size, size)))
    return edges


@EverySize
def upper_bound(choice: Choice, first: str, reply: str) -> list[float]:
    from smallgames.games.deck.verify.bounds import upper_bounds

    return upper_bounds(_moves(first, reply), choice.size, choice.window())


def _moves(first: str, reply: str) -> list[list[tuple[int, int]]]:
    """List, for each state and colour, the next state and the second player's gain.

    A state holds every number of cards of each pattern that the pile ends with. State 0 is the empty pile.
    """
    empty = frozenset({(first, 0), (reply, 0)})
    states, moves = [empty], []
    for state in states:
        by_colour = []
        for colour in COLOURS:
            grown = {(pattern, cards + 1) for pattern, cards in state if pattern[cards] == colour}
            gain = ((reply, len(reply)) in grown) - ((first, len(first)) in grown)
            after = empty if gain else empty | grown
            if after not in states:
                states.append(after)
            by_colour.append((states.index(after), gain))
        moves.append(by_colour)
    return moves


@cache
def _coin_edge(length: int) -> Fraction:
    """Find the guaranteed edge with a fair coin, from an absorbing chain for each duel that can matter."""

    @cache
    def edge(first: str, reply: str) -> Fraction:
        moves = _moves(first, reply)

        def flip(arrival: tuple[int, int]) -> list[tuple[tuple[int, int], Fraction]]:
            state, gain = arrival
            return [] if gain else [(move, Fraction(1, 2)) for move in moves[state]]

        ends = absorb((0, 0), flip).chances
        return sum((gain * chance for (_, gain), chance in ends.items()), Fraction(0))

    floors = {
        first: max(edge(first, reply) for reply in shifted_replies(first)) for first in first_choices(length)
    }
    least = Fraction(1)
    for first in sorted(floors, key=floors.__getitem__):
        if floors[first] < least:
            least = min(least, max(edge(first, reply) for reply in replies_to(first)))
    return least


def forget() -> None:
    """Drop all that is remembered from earlier questions, for tests and benchmarks."""
    for passes in exact_edge, upper_bound:
        passes.by_size.clear()
    _coin_edge.cache_clear()
