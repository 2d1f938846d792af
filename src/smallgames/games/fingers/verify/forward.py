"""Check a large game by a compiled method that looks only forward, at 64 positions at a time.

Call one player the hero, and the other the rival. `wins` holds the positions that the hero, to move, is known
to win, and `losses` those that the rival, to move, is known to lose. For each pair of the hero's there is a
square of bits, whose row c and column d stand for the rival's hands, in either order. A move of hand c is a
move of whole rows, and the same move of hand d is its transpose.

A round goes through the hero's pairs, and adds what follows from what is known. What no round adds is drawn.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from smallgames.games.fingers.rules import Outcome, Position, Rules, Survey, Value
from smallgames.games.fingers.verify.squares import ALL_BITS, Array, Moves, moves_of, one_round
from smallgames.methods.progress import track

CELLS = 2**20  # positions that `count_reached` expands at once, which bounds its memory


def survey(rules: Rules, watched: Sequence[Position]) -> Survey:
    moves = moves_of(rules)
    values, wins, losses = _values(rules, moves, watched)
    plies = _plies(rules, moves, [position for position in watched if values[position] != "draw"])
    outcomes: dict[Position, Outcome] = {
        position: (values[position], plies.get(position)) for position in watched
    }
    return Survey(outcomes, wins, losses, rules.position_count() - wins - losses)


def _values(
    rules: Rules, moves: Moves, watched: Sequence[Position]
) -> tuple[dict[Position, Value], int, int]:
    """Find the watched values, and count all wins and losses. Both players move in each round."""
    known = Known(rules, moves)
    for _ in track(count(), "rounds"):
        if not known.grows(hero=True, rival=True):
            break
    return {position: known.value(position) for position in watched}, known.won(), known.lost()


def _plies(rules: Rules, moves: Moves, decided: Sequence[Position]) -> dict[Position, int]:
    """Find the distances, with one player a round, so that round k adds what is decided in k plies."""
    known = Known(rules, moves)
    plies: dict[Position, int] = {}
    heros_turn = not rules.misere  # in normal play the ends are losses, so wins come next
    for ply in track(count(), "plies"):
        plies |= {p: ply for p in decided if p not in plies and known.value(p) != "draw"}
        if plies.keys() >= set(decided) or not known.grows(hero=heros_turn, rival=not heros_turn):
            break
        heros_turn = not heros_turn
    return plies


class Known:
    """What is decided so far. At first that is only the positions in which the game is over."""

    def __init__(self, rules: Rules, moves: Moves) -> None:
        self.moves = moves
        pairs, words = len(moves.hands), (rules.fingers + 63) // 64
        # The two layouts differ so that each is read along its cache lines.
        self.wins = np.zeros((pairs, rules.fingers, words), np.uint64)
        self.losses = np.zeros((pairs, words, rules.fingers), np.uint64)
        if rules.misere:
            self.wins[0] = ALL_BITS  # the hero has two fists
        else:
            self.losses[1:, 0, 0] = 1  # the rival has

        # Each of the rival's live pairs once, with the high hand as the row.
        triangle = np.tri(rules.fingers, 64 * words, dtype=bool)
        triangle[0] = False
        self.triangle = np.packbits(triangle, axis=1, bitorder="little").view("<u8").astype(np.uint64)
        # Most moves add fingers or close a hand, so in this order most successors have just been visited.
        high, low = moves.hands[1:].T
        self.order = 1 + np.lexsort((-low, -high, low > 0))
        self.clocks = np.zeros((2, pairs), np.int64)

    def grows(self, hero: bool, rival: bool) -> bool:
        """Make one round for these movers. Is anything new?"""
        return one_round(
            self.wins, self.losses, self.order, self.clocks, hero, rival, self.moves, self.triangle
        )

    def value(self, position: Position) -> Value:
        a, b, c, d = position
        mover, opponent = self.moves.number[a, b], self.moves.number[c, d]
        if _has_bit(self.wins[mover, c, d // 64], d % 64):
            return "win"
        return "loss" if _has_bit(self.losses[opponent, b // 64, a], b % 64) else "draw"

    def won(self) -> int:
        return sum(int(np.bitwise_count(square & self.triangle).sum()) for square in self.wins)

    def lost(self) -> int:
        with_a_live_hand = sum(
            int(np.bitwise_count(square & self.triangle.T).sum()) for square in self.losses
        )
        with_two_fists = np.count_nonzero(self.losses[:, 0, 0] & np.uint64(1))
        return with_a_live_hand + int(with_two_fists)


def _has_bit(word: np.uint64, place: int) -> bool:
    return (int(word) >> place) & 1 == 1


def count_reached(rules: Rules, start: Position) -> int:
    """Count the positions that play can reach, a whole ply at a time.

    A position is a cell: its row is the mover's pair, and its column is the opponent's.
    """
    moves = moves_of(rules)
    pairs = len(moves.hands)
    seen, wave = np.zeros((2, pairs, pairs), bool)
    wave[moves.number[start[:2]], moves.number[start[2:]]] = True
    rows = CELLS // pairs + 1
    for _ in track(count(), "reaching"):
        seen |= wave
        before, wave = wave, np.zeros_like(wave)
        for first in range(1, pairs, rows):  # in row 0 the game is over
            mine, theirs = np.divmod(np.flatnonzero(before[first : first + rows]), pairs)
            for after in _successors(first + mine, theirs, moves):
                wave[after] = True
        np.greater(wave, seen, out=wave)  # in the wave, and not seen
        if not wave.any():
            break
    return int(np.count_nonzero(seen))


def _successors(mine: Array, theirs: Array, moves: Moves) -> Iterator[tuple[Array, Array]]:
    """Make one kind of move at a time in all these positions, and yield where it leads. The seats swap."""
    high, low = moves.hands[theirs].T
    for pointing in moves.hands[mine].T:
        for target, other in (high, low), (low, high):
            both_live = (pointing > 0) & (target > 0)
            attacked = moves.number[moves.added[pointing, target], other]
            yield attacked[both_live], mine[both_live]
    for k in range(moves.own_count.max()):
        has_another = moves.own_count[mine] > k
        mine, theirs = mine[has_another], theirs[has_another]
        yield theirs, moves.own[mine, k]
