"""Absorbing Markov chains, solved exactly."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from flint import fmpq, fmpq_mat

State = TypeVar("State", bound=Hashable)
Step = Callable[[State], Iterable[tuple[State, Fraction]] | Mapping[State, Fraction]]
#: For each state, the next states with their chances.
Moves = dict[State, list[tuple[State, fmpq]]]


@dataclass(frozen=True)
class Absorption(Generic[State]):
    chances: dict[State, Fraction]  # of ending in each absorbing state that can be reached
    endless: Fraction  # the chance of never ending
    mean: Fraction | None  # steps to the end; None unless the chain is sure to end


def absorb(start: State, step: Step[State]) -> Absorption[State]:
    """Find where a chain ends, and how soon.

    `step(state)` gives the next states with their chances, as pairs (a state may repeat) or as a mapping,
    and nothing for an absorbing state.
    """
    moves = _explore(start, step)
    if not moves[start]:
        return Absorption({start: Fraction(1)}, Fraction(0), Fraction(0))
    ends = {state: fmpq(0) for state in moves if not moves[state]}
    if not ends:
        return Absorption({}, Fraction(1), None)

    visits = _mean_visits(start, moves)
    for state, count in visits.items():
        for after, chance in moves[state]:
            if after in ends:
                ends[after] += count * chance
    endless = _fraction(1 - sum(ends.values(), fmpq(0)))
    mean = None if endless else _fraction(sum(visits.values(), fmpq(0)))
    return Absorption({state: _fraction(chance) for state, chance in ends.items()}, endless, mean)


def _mean_visits(start: State, moves: Moves[State]) -> dict[State, fmpq]:
    """Solve for the mean visits to each state: those that flow into it, and one more for the start.

    States from which no end can be reached are left out: they would make the system singular.
    """
    index = {state: row for row, state in enumerate(_transient(moves))}
    flow = fmpq_mat(len(index), len(index))
    for state, column in index.items():
        flow[column, column] += 1
        for after, chance in moves[state]:
            if after in index:
                flow[index[after], column] -= chance
    first_visit = fmpq_mat(len(index), 1)
    first_visit[index[start], 0] = 1
    return dict(zip(index, flow.solve(first_visit).entries(), strict=True))


def _explore(start: State, step: Step[State]) -> Moves[State]:
    moves: Moves[State] = {}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if state not in moves:
            given = step(state)
            pairs = list(given.items() if isinstance(given, Mapping) else given)
            moves[state] = [(after, fmpq(*chance.as_integer_ratio())) for after, chance in pairs if chance]
            if pairs and sum(chance for _, chance in moves[state]) != 1:
                raise ValueError(f"the chances of leaving {state!r} do not add up to 1")
            waiting.extend(after for after, _ in moves[state])
    return moves


def _transient(moves: Moves[State]) -> list[State]:
    """List the states that are not an end but can reach one."""
    sources: dict[State, list[State]] = {state: [] for state in moves}
    for state, pairs in moves.items():
        for after, _ in pairs:
            sources[after].append(state)
    reached: set[State] = set()
    waiting = [state for state in moves if not moves[state]]
    while waiting:
        fresh = set(sources[waiting.pop()]) - reached
        reached |= fresh
        waiting.extend(fresh)
    return [state for state in moves if state in reached]


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))
