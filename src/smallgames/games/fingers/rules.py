"""The fingers game: point at a hand to add your count to it. A full hand closes, and two fists lose."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from smallgames.study.errors import BadInput
from smallgames.study.fields import quoted, unbracketed

Hands = tuple[int, int]  # the high hand, then the low; 0 is a fist
Position = tuple[int, int, int, int]  # the mover's hands, then the opponent's
Overflow = Literal["cutoff", "rollover"]
Split = Literal["even", "none", "any", "suicide", "transfers", "divisions"]
Value = Literal["win", "loss", "draw"]
#: The value for the player to move, and the plies left under best play.
Outcome = tuple[Value, int | None]

START: Position = (1, 1, 1, 1)

#: The pairs of the two players: as `12-01`, or each in brackets of its own.
_DASHED = r"([0-9])([0-9])\s*[-–]\s*([0-9])([0-9])"
_BRACKETED_PAIR = r"[(\[{]\s*([0-9]+)[,\s]+([0-9]+)\s*[)\]}]"
_BRACKETED = rf"{_BRACKETED_PAIR}[-–,\s]*{_BRACKETED_PAIR}"


class Survey(NamedTuple):
    """The outcomes of some positions, and how many of all the game's positions are won, lost and drawn."""

    outcomes: Mapping[Position, Outcome]
    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, table: Mapping[Position, Outcome]) -> "Survey":
        values = [value for value, _ in table.values()]
        return cls(table, values.count("win"), values.count("loss"), values.count("draw"))


class Rules(NamedTuple):
    """One version of the game. The defaults are the source's rules."""

    fingers: int = 5
    overflow: Overflow = "cutoff"
    split: Split = "even"
    self_tap: bool = True
    misere: bool = False
    passing: bool = False
    sudden_death: bool = False

    @property
    def splits_freely(self) -> bool:
        """Whether a pair of hands can have many splits, and more of them with more fingers."""
        return self.split not in ("none", "even")

    def pairs(self) -> list[Hands]:
        """List the pairs of hands that one player can hold, in rising order, two fists first."""
        return [(high, low) for high in range(self.fingers) for low in range(high + 1)]

    def positions(self) -> Iterator[Position]:
        """Yield every position in which the opponent has a live hand."""
        pairs = self.pairs()
        return (mine + theirs for mine in pairs for theirs in pairs[1:])

    def position_count(self) -> int:
        pairs = self.fingers * (self.fingers + 1) // 2
        return pairs * (pairs - 1)

    def ending(self, position: Position) -> Literal["win", "loss"] | None:
        """Give the mover's result if the game is over. Misère play reverses it."""
        my_high, my_low, their_high, their_low = position
        if not my_high or (self.sudden_death and my_high + my_low == 1):
            return "win" if self.misere else "loss"
        if self.sudden_death and their_high + their_low == 1:  # they closed a hand of their own
            return "loss" if self.misere else "win"
        return None

    def tapped(self, hands: Hands, count: int) -> list[tuple[str, Hands]]:
        """Point with `count` fingers at the high hand of a pair and at the low, and give each result."""
        high, low = hands
        targets = (("h", high, low), ("l", low, high))
        return [(which, ordered(self.added(hand, count), other)) for which, hand, other in targets if hand]

    def own_moves(self, hands: Hands) -> list[tuple[str, Hands]]:
        """List the moves that leave the opponent alone, each with the mover's new hands."""
        high, low = hands
        moves = []
        if self.self_tap and low:
            moves.append(("h1l", ordered(high, self.added(low, high))))
            moves.append(("l1h", ordered(self.added(high, low), low)))
        if self.split == "even" and high and not low and high % 2 == 0:
            moves.append(("h1l", (high // 2, high // 2)))
        moves += [("split", shared) for shared in self._splits(hands)]
        if self.passing and high:
            moves.append(("pass", hands))
        return moves

    def _splits(self, hands: Hands) -> list[Hands]:
        """List the other ways to share these fingers. The source's even split is named as a tap instead."""
        high, low = hands
        match self.split:
            case "suicide":
                least = 0
            case "any":
                least = 1
            case "transfers" if low:
                least = 1
            case "divisions" if not low:
                least = 1
            case _:
                return []
        total = high + low
        least = max(least, total - self.fingers + 1)  # the high hand may not fill
        return [(total - new, new) for new in range(least, total // 2 + 1) if new != low]

    def most_own_moves(self) -> int:
        """Bound the length of `own_moves`: two taps, a pass, and a split for each count on the low hand."""
        splits = self.fingers // 2 + 1 if self.splits_freely else 0
        return 2 + self.passing + splits

    def moves(self, position: Position) -> list[tuple[str, Position]]:
        """List every named move, with the position as the opponent then sees it."""
        if self.ending(position):
            return []
        mine, theirs = position[:2], position[2:]
        moves = [(move, theirs + hands) for move, hands in self.own_moves(mine)]
        for hand, count in zip("hl", mine, strict=True):
            if count:
                moves += [(f"{hand}2{which}", hands + mine) for which, hands in self.tapped(theirs, count)]
        return moves

    def successors(self, position: Position) -> list[Position]:
        """List the distinct next positions."""
        return list(dict.fromkeys(after for _, after in self.moves(position)))

    def added(self, hand: int, count: int) -> int:
        """Add `count` fingers to a hand, which may close it or roll it over."""
        if self.overflow == "rollover":
            return (hand + count) % self.fingers
        return hand + count if hand + count < self.fingers else 0


#: Chopsticks as it is most often taught: attack only the opponent, and share your fingers as you like.
PLAYGROUND = Rules(split="any", self_tap=False)


def ordered(one: int, other: int) -> Hands:
    return (one, other) if one >= other else (other, one)


def merit(after: Outcome) -> tuple[int, int]:
    """Rank a move by the outcome that it hands over: the winner hurries, and the loser delays."""
    value, plies = after
    if plies is None:
        return 0, 0
    return (1, -plies) if value == "loss" else (-1, plies)


def name(position: Position) -> str:
    return ("" if max(position) < 10 else ",").join(map(str, position))


def read_position(value: object) -> Position:
    """Read `2111`, `12,3,4,1`, `21 11`, `[12-11]` or `(2,1),(1,1)`. Either hand of a pair may come first."""
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    text = unbracketed(text)
    in_pairs = re.fullmatch(_DASHED, text) or re.fullmatch(_BRACKETED, text)
    counts = list(in_pairs.groups()) if in_pairs else re.split(r"[,\s]+", text)
    if len(counts) == 1 or [len(count) for count in counts] == [2, 2]:
        counts = list("".join(counts))
    if len(counts) != 4 or not all(re.fullmatch(r"[0-9]{1,9}", count) for count in counts):
        raise BadInput(
            f"{quoted(value)} is not a position; give the mover's two hands and then the opponent's, "
            "like 2111 or 12,3,4,1"
        )
    a, b, c, d = map(int, counts)
    return ordered(a, b) + ordered(c, d)


#: Ranks a move by the position that it hands over. Ranks are compared from their first entry on.
Rank = Callable[[Position], tuple[int, ...]]


class Advice:
    """Two strategies that a person can learn, stated here and judged by the solver and the verifier.

    A pupil makes any move of the highest rank, so a strategy is sound only if every such move is.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.replies = {position: rules.successors(position) for position in rules.positions()}

    def tips(self, after: Position) -> tuple[int, ...]:
        """Win if you can, and then follow the paper's five tips."""
        if ending := self.rules.ending(after):
            return (1 if ending == "loss" else -1,)
        their_high, their_low, my_high, my_low = after
        hands_kept = min((high > 0) + (low > 0) for high, low, _, _ in self.replies[after])
        they_have_one_even_hand = their_low == 0 and their_high % 2 == 0
        their_total_is_odd = (their_high + their_low) % 2 == 1
        my_gap = my_high - my_low
        return 0, hands_kept, they_have_one_even_hand, their_total_is_odd, their_high, -my_gap

    def card(self, order: Mapping[Position, int], after: Position) -> tuple[int, ...]:
        """Win, or hand over the earliest position of the card; failing that, let the opponent do neither."""
        if ending := self.rules.ending(after):
            return (2 if ending == "loss" else -2,)
        if after in order:
            return 1, -order[after]
        risky = any(reply in order or self.rules.ending(reply) == "loss" for reply in self.replies[after])
        return (-1 if risky else 0,)
