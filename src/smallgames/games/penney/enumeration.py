"""The Markov chain of a race between patterns, listed state by state from the rules alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import progress
from smallgames.study.enumeration import Enumeration, MixedRows, refuse_open_ends, require_same
from smallgames.study.fields import Exact
from smallgames.study.model import Answer, PerPlayer, Point
from smallgames.study.table import Row

#: The state in which the latest flips begin no pattern. Patterns are in capitals, so it is none of them.
START = "start"
#: A race's patterns, its die's symbols, and their chances.
_Game = tuple[tuple[str, ...], str, tuple[Fraction, ...]]


class ChainState(Point):
    """One state of the Markov chain of a race between patterns, with the state that each flip leads to."""

    patterns: Annotated[tuple[str, ...], PerPlayer()] = Field(
        description="the pattern that a player has named"
    )
    symbols: str = Field(description="the faces of the coin or die")
    chances: tuple[Exact, ...] = Field(description="the chance of each face, in their order")
    state: str = Field(
        description="the longest ending of the flips so far that begins a pattern, or `start` if none does"
    )


class Flips(Answer):
    winner: int | None = Field(description="if the state is a whole pattern, the player who named it, from 1")
    moves: dict[str, str] = Field(description="each face, with the state that it leads to")


def states(races: Iterable[Race]) -> list[ChainState]:
    """List the states that each race can reach from its start, nearest first."""
    listed = []
    for race in races:
        patterns, symbols, chances = _game(race)
        reached = [START]
        for state in reached:  # which grows as it is read
            reached += [
                after for after in _leads_to(patterns, symbols, state).values() if after not in reached
            ]
        listed += [
            ChainState(patterns=patterns, symbols=symbols, chances=chances, state=each) for each in reached
        ]
    return listed


def flips(listed: ChainState) -> Flips:
    winner = listed.patterns.index(listed.state) + 1 if listed.state in listed.patterns else None
    return Flips(winner=winner, moves=_leads_to(listed.patterns, listed.symbols, listed.state))


def _leads_to(patterns: tuple[str, ...], symbols: str, state: str) -> dict[str, str]:
    if state in patterns:
        return {}
    so_far = "" if state == START else state
    return {symbol: progress(patterns, so_far + symbol) or START for symbol in symbols}


def crosscheck(listed: Sequence[Row[ChainState, Flips]], solved: MixedRows) -> int:
    """Compare each player's chance in every listed race with the exact value behind its simulation."""
    chains: dict[_Game, dict[str, Flips]] = defaultdict(dict)
    for point, answer, _ in listed:
        chains[point.patterns, point.symbols, point.chances][point.state] = answer
    simulated = {_game(row.point.played()): row.answer for row in solved if row.tally}
    for game, chain in chains.items():
        patterns, symbols, chances = game
        from_moves = _chances_of_winning(chain, dict(zip(symbols, chances, strict=True)), len(patterns))
        require_same(" against ".join(patterns), _in_words(from_moves), _in_words(simulated[game].chances()))
    return len(chains)


def _chances_of_winning(chain: dict[str, Flips], die: dict[str, Fraction], players: int) -> list[Fraction]:
    from smallgames.methods.chains import absorb  # late, since it loads FLINT

    refuse_open_ends({state: row.moves.values() for state, row in chain.items()})
    ends = absorb(START, lambda state: [(after, die[face]) for face, after in chain[state].moves.items()])
    won = {chain[state].winner: chance for state, chance in ends.chances.items()}
    return [won.get(player, Fraction(0)) for player in range(1, players + 1)]


def _game(race: Race) -> _Game:
    die = race.chances_of_symbols()
    return race.patterns, "".join(die), tuple(die.values())


def _in_words(chances: list[Fraction]) -> str:
    return " to ".join(map(str, chances))


CHAINS = Enumeration(
    name="penney-chains",
    point=ChainState,
    answer=Flips,
    solve=flips,
    verify=lambda state, _: flips(state),
    crosscheck=crosscheck,
)
