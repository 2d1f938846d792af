"""Several piles in misère play, by trying the moves."""

from functools import cache

from smallgames.games.keepers.questions import SEARCH_LIMIT, SEARCH_WEIGHT
from smallgames.games.keepers.rules import Piles, Remainder, Takes, legal_takes, moves
from smallgames.methods.progress import track
from smallgames.study.errors import BadInput


def gave_up(cause: str, limit: int) -> BadInput:
    return BadInput(
        f"{cause} within the search limit of {limit:,} moves; raise it with `--search-limit N` "
        "on the command or `search_limit: N` in the sweep"
    )


def winning_moves(piles: Piles, takes: Takes, remainder: Remainder, limit: int) -> list[tuple[int, int]]:
    refusal = gave_up("the Nim rule fails for these takes, and a search of these piles does not end", limit)
    weight = SEARCH_WEIGHT * len(piles)
    moves_left = limit // weight

    @cache
    def leaves(pile: int) -> list[int]:
        return [pile - take for take in legal_takes(pile, takes, remainder)]

    def options(position: Piles) -> list[Piles]:
        """List the positions one move away. Equal piles have the same moves, so one stands for all."""
        return [_changed(position, pile, left) for pile in sorted(set(position)) for left in leaves(pile)]

    # The first moves and the replies to them have an allowance of their own, which is charged here.
    first_moves = len(set(piles)) * len(takes.up_to(max(piles)))
    if first_moves**2 * weight > max(limit, SEARCH_LIMIT) or sum(piles) // takes.most > moves_left:
        raise refusal

    # A stack of our own, since a game can outlast Python's.
    stack = [(position, options(position)) for position in options(piles)]
    wins: dict[Piles, bool] = {}
    for _ in track(iter(stack.__len__, 0), "positions"):  # until the stack is empty
        position, untried = stack[-1]
        while untried and wins.get(untried[-1]):
            untried.pop()
        if untried and untried[-1] not in wins:
            option = untried[-1]
            moves_left -= sum(len(leaves(pile)) for pile in set(option))
            if moves_left < 0:
                raise refusal
            stack.append((option, options(option)))
        else:  # either the last untried option is lost, or none is
            wins[position] = bool(untried) or not any(map(leaves, position))
            stack.pop()
    return [
        (index, take)
        for index, take in moves(piles, takes, remainder)
        if not wins[_changed(piles, piles[index], piles[index] - take)]
    ]


def _changed(position: Piles, pile: int, left: int) -> Piles:
    """Cut one pile down to `left` coins, and sort the piles."""
    piles = list(position)
    piles[piles.index(pile)] = left
    piles.sort()
    return tuple(piles)
