"""Play the fingers game against perfect play."""

import argparse
import random
from collections.abc import Mapping
from functools import cache

from smallgames.cli.options import add_options
from smallgames.cli.play.duel import duel
from smallgames.games.fingers.questions import Fingers, Move
from smallgames.games.fingers.rules import Position, Rules, merit, name, read_position
from smallgames.games.fingers.studies import FINGERS
from smallgames.study.errors import BadInput
from smallgames.study.fields import quoted
from smallgames.study.limits import Limits
from smallgames.study.reading import read_point
from smallgames.study.text import aligned, counted

EXAMPLES = ("", "2111 --first computer --overflow rollover --split any")
LETTERS = "hl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, FINGERS, only=["position", *Rules._fields])


def play(given: Mapping[str, object], you_first: bool) -> None:
    point = read_point(FINGERS, given)
    Limits().admit(point)
    full = "closes" if point.overflow == "cutoff" else "starts again from 0"
    print(f"Point at a hand to add your count to it. At {point.fingers} it {full}.")
    out = "Two fists, or a single finger in all," if point.sudden_death else "Two fists"
    print(f"{out} {'win' if point.misere else 'lose'}.", end=" ")
    duel(Hands(point), point.start, you_first)


@cache
def _moves(point: Fingers, position: Position) -> list[Move]:
    """List the moves from a position, once only where two equal hands give the same move."""
    answer = FINGERS.solve(point.model_copy(update={"position": name(position)}))
    return list({_words(position, move, yours=True): move for move in answer.moves}.values())


def _words(position: Position, move: Move, yours: bool) -> str:
    after = read_position(move.to)
    s, own, other = ("", "your", "its") if yours else ("s", "its", "your")
    if move.move == "pass":
        return "pass" if yours else "passes"
    if move.move == "split" or (move.move == "h1l" and not position[1]):
        return f"share{s} {own} fingers as {after[2]} and {after[3]}"
    hand, player, target = list(move.move)
    whose, hands = (f"{own} own", position[:2]) if player == "1" else (other, position[2:])
    return f"point{s} {position[LETTERS.index(hand)]} at {whose} {hands[LETTERS.index(target)]}"


def _worth(move: Move) -> str:
    if move.plies is None:
        return "draws"
    verb = "wins" if move.value == "loss" else "loses"
    return f"{verb} in {counted(move.plies + 1, 'move')}" if move.plies else f"{verb} at once"


def _hand(count: int) -> str:
    return f"{count} {'|' * count if count < 10 else ''}" if count else "fist"


class Hands:
    def __init__(self, point: Fingers) -> None:
        self.point = point

    def picture(self, state: Position, your_turn: bool) -> str:
        yours, its = (state[:2], state[2:]) if your_turn else (state[2:], state[:2])
        picture = aligned([["Computer", *map(_hand, its)], ["You", *map(_hand, yours)]])
        return (
            f"{picture}\n\n{self._menu(state, hint=False)}"
            if your_turn and not self.ending(state)
            else picture
        )

    def ending(self, state: Position) -> str | None:
        return self.point.rules.ending(state)

    def prompt(self, state: Position) -> str:
        return "Your move (its number):"

    def read(self, state: Position, entry: str) -> Position:
        keyed = self._keyed(state)
        if (key := entry.lower().strip("()")) in keyed:
            return read_position(keyed[key].to)
        named = [after for move, after in self.point.rules.moves(state) if move == key]
        if len(named) == 1:
            return named[0]
        raise BadInput(f"{quoted(entry)} is not a move; type one of {', '.join(keyed)}")

    def hint(self, state: Position) -> str:
        return self._menu(state, hint=True)

    def reply(self, state: Position) -> tuple[str, Position]:
        moves = _moves(self.point, state)
        best = max(merit((move.value, move.plies)) for move in moves)
        move = random.choice([move for move in moves if merit((move.value, move.plies)) == best])
        return _words(state, move, yours=False), read_position(move.to)

    def _keyed(self, state: Position) -> dict[str, Move]:
        return {str(number): move for number, move in enumerate(_moves(self.point, state), 1)}

    def _menu(self, state: Position, hint: bool) -> str:
        return aligned(
            [
                [f"({key})", _words(state, move, yours=True), _worth(move) if hint else ""]
                for key, move in self._keyed(state).items()
            ]
        )
