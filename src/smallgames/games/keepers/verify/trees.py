"""Whole positions by the rules alone, with no theory of single piles. A position is its piles, sorted."""

from collections.abc import Callable, Iterator

from smallgames.games.keepers.questions import Position
from smallgames.games.keepers.rules import Piles, legal_takes

#: A game with more moves than this in all is not listed whole.
LARGEST_LISTED = 1_000_000


def has_at_most(point: Position, moves: int) -> bool:
    """Whether the whole game surely has no more moves than this."""
    bound = len(point.takes)
    for pile in point.piles:
        bound *= pile + 1
        if bound > moves:
            return False
    return True


def judge(point: Position) -> Callable[[Piles], bool]:
    """Make a test of whether a position that play can reach is lost."""
    if has_at_most(point, LARGEST_LISTED):
        lost = _all_lost(point)
        return lambda piles: tuple(sorted(piles)) in lost
    settled: dict[Piles, bool] = {}
    return lambda piles: _is_lost(point, tuple(sorted(piles)), settled)


def _options(point: Position, piles: Piles) -> Iterator[Piles]:
    """Yield the positions one move away, largest pile and largest take first."""
    for pile in sorted(set(piles), reverse=True):
        others = list(piles)
        others.remove(pile)
        for take in sorted(legal_takes(pile, point.takes, point.remainder), reverse=True):
            yield tuple(sorted([*others, pile - take]))


def _all_lost(point: Position) -> set[Piles]:
    """List all that play can reach, and then judge it from the fewest coins upwards."""
    reached = {tuple(sorted(point.piles))}
    newest = set(reached)
    while newest:
        newest = {option for piles in newest for option in _options(point, piles)} - reached
        reached |= newest

    lost: set[Piles] = set()
    for piles in sorted(reached, key=sum):
        options = set(_options(point, piles))
        mover_wins = not options.isdisjoint(lost) if options else point.misere
        if not mover_wins:
            lost.add(piles)
    return lost


def _is_lost(point: Position, start: Piles, lost: dict[Piles, bool]) -> bool:
    """Judge only what a proof needs: all options of a lost position, and one of a won position.

    Options are tried in the solver's order, so that a position which it could settle is within reach here.
    """
    line = [start]
    while line:
        piles = line[-1]
        not_won = (option for option in _options(point, piles) if option not in lost or lost[option])
        option = next(not_won, None)
        if option is None:
            has_move = any(True for _ in _options(point, piles))
            lost[line.pop()] = has_move or not point.misere
        elif option in lost:
            lost[line.pop()] = False
        else:
            line.append(option)
    return lost[start]
