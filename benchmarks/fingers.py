"""Solving the fingers game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from benchmarks.harness import Contest, Entry
from smallgames.games.fingers.questions import Start
from smallgames.games.fingers.rules import START, Position, Rules, Survey
from smallgames.games.fingers.solve import compiled
from smallgames.games.fingers.verify import forward
from smallgames.methods import retrograde

Method = Callable[[Rules, Sequence[Position]], Survey]


def dictionaries(rules: Rules, watched: Sequence[Position]) -> Survey:
    """Solve in plain Python, with lists of predecessors, counts of moves and a queue."""
    return Survey.of(retrograde.solve(rules))


def answer(method: Method, rules: Rules) -> Start:
    return Start.of(method(rules, [START]))


def entry(name: str, method: Method, rules: Rules) -> Entry:
    warm_up = partial(answer, method, rules._replace(fingers=5))
    return Entry(name, partial(answer, method, rules), rules.position_count(), warm_up)


def contests() -> Iterator[Contest]:
    ours = partial(entry, "retrograde kernel", compiled.survey)
    peer = partial(entry, "Python dictionaries", dictionaries)
    yield Contest("fingers, 30 a hand", "position", ours(Rules(30)), peer(Rules(30)), faster=100, repeats=2)
    loose = Rules(30, "rollover", "any")
    yield Contest(
        "fingers, 30 a hand, rollover and any split", "position", ours(loose), peer(loose), repeats=1
    )
    second = entry("forward rounds", forward.survey, Rules(100))
    yield Contest("fingers, 100 a hand, the two methods", "position", ours(Rules(100)), second, repeats=1)
    # Two sizes have no answer in common, so each is held against the second method, off the clock.
    yield Contest(
        "fingers, 200 a hand",
        "position",
        ours(Rules(200)),
        entry("the same at 60 a hand", compiled.survey, Rules(60)),
        within=3,
        bytes_each=8,
        agree=lambda *answers: answers == tuple(answer(forward.survey, Rules(n)) for n in (200, 60)),
        repeats=1,
    )
