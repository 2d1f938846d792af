"""Taking turns against perfect play, with hints and undo."""

from functools import partial
from typing import Protocol, TypeVar

from smallgames.cli.play.dialogue import ask
from smallgames.study.errors import BadInput

State = TypeVar("State")


class Board(Protocol[State]):
    def picture(self, state: State, your_turn: bool) -> str: ...

    def ending(self, state: State) -> str | None:
        """Return `win` or `loss` for the player to move, once the game is over."""

    def prompt(self, state: State) -> str: ...

    def read(self, state: State, entry: str) -> State:
        """Return the state to which the player's entry leads."""

    def hint(self, state: State) -> str: ...

    def reply(self, state: State) -> tuple[str, State]:
        """Return the computer's move in words, and the state to which it leads."""


def duel(board: Board[State], state: State, your_turn: bool) -> None:
    print("At any turn, type hint, undo or quit.")
    earlier: list[State] = []

    def move(state: State, entry: str) -> tuple[State, bool]:
        if entry.lower() != "undo":
            after = board.read(state, entry)
            earlier.append(state)
            return after, False
        if not earlier:
            raise BadInput("You have made no move to undo")
        return earlier.pop(), True

    while (ending := board.ending(state)) is None:
        print(f"\n{board.picture(state, your_turn)}")
        if your_turn:
            state, your_turn = ask(board.prompt(state), partial(move, state), partial(board.hint, state))
        else:
            words, state = board.reply(state)
            print(f"The computer {words}.")
            your_turn = True
    print(f"\n{board.picture(state, your_turn)}")
    print("You win." if (ending == "win") == your_turn else "The computer wins.")
