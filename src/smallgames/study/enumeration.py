"""Tables that list a small game's states and moves, and solving a game from such a table alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from smallgames.study.errors import Disagreement
from smallgames.study.model import A, Answer, P, Study
from smallgames.study.table import Row

#: The value for the player to move, and the plies left if the winner hurries and the loser delays.
Outcome = tuple[Literal["win", "loss", "draw"], int | None]
#: Rows of several studies together, which `isinstance` tells apart by their points.
MixedRows = Sequence[Row[Any, Any]]


@dataclass(eq=False, kw_only=True)
class Enumeration(Study[P, A]):
    """A study whose points are states, and whose answers are their moves as the rules give them."""

    #: Solves each game from the listed rows alone, and holds the other tables of the section against that.
    #: It returns the number of answers that it compared, and raises `Disagreement` at one that differs.
    crosscheck: Callable[[Sequence[Row[P, A]], MixedRows], int]
    method: str = "by listing each state's moves again from the rules"


class Moves(Answer):
    """The moves from one state of a game of two players."""

    ending: Literal["win", "loss"] | None = Field(
        description="if the game is over, how it ended for the player whose turn it would be"
    )
    moves: dict[str, str] = Field(description="each move, with the state that it leads to")


def solve_listed(listed: Mapping[str, Moves]) -> dict[str, Outcome]:
    """Solve a game from its listed moves, in rounds: round n finds the states that end in n plies."""
    decided: dict[str, Outcome] = {state: (row.ending, 0) for state, row in listed.items() if row.ending}
    refuse_open_ends({state: row.moves.values() for state, row in listed.items()})
    plies = 1
    while found := dict(_decided_next(listed, decided, plies)):
        decided |= found
        plies += 1
    return {state: decided.get(state, ("draw", None)) for state in listed}


def _decided_next(
    listed: Mapping[str, Moves], decided: Mapping[str, Outcome], plies: int
) -> Iterator[tuple[str, Outcome]]:
    for state, row in listed.items():
        if state not in decided:
            handed_over = {decided[after][0] if after in decided else None for after in row.moves.values()}
            if "loss" in handed_over:
                yield state, ("win", plies)
            elif handed_over == {"win"}:
                yield state, ("loss", plies)


def refuse_open_ends(leads_to: Mapping[str, Iterable[str]]) -> None:
    for state, successors in leads_to.items():
        for after in successors:
            if after not in leads_to:
                raise Disagreement(f"a move leads from {state} to {after}, which is not listed")


def require_same(subject: str, from_moves: object, from_solver: object) -> None:
    if from_moves != from_solver:
        raise Disagreement(f"for {subject} the listed moves give {from_moves}, and the solver {from_solver}")
