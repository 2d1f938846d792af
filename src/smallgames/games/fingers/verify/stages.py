"""The second method in plain Python: decide a game in stages, as the source does, looking only forward."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from smallgames.games.fingers.questions import Among
from smallgames.games.fingers.rules import Outcome, Position, Rules

DRAW: Outcome = "draw", None


def outcome_from(options: Sequence[Outcome]) -> Outcome:
    """Work out a position's outcome from those of the positions that its moves hand over."""
    losses = [plies or 0 for value, plies in options if value == "loss"]
    if losses:
        return "win", 1 + min(losses)
    if any(value == "draw" for value, _ in options):
        return DRAW
    return "loss", 1 + max(plies or 0 for _, plies in options)


@lru_cache(maxsize=1)
def staged(rules: Rules) -> Mapping[Position, Outcome]:
    """Solve the game. Stage k decides what is won or lost in k plies, and until then that counts as drawn."""
    table: dict[Position, Outcome] = {}
    for position in rules.positions():
        ending = rules.ending(position)
        table[position] = (ending, 0) if ending else DRAW
    undecided = {position: rules.successors(position) for position in table if table[position] == DRAW}
    while True:
        stage = {p: outcome_from([table[after] for after in options]) for p, options in undecided.items()}
        table |= stage
        if all(outcome == DRAW for outcome in stage.values()):
            return table
        undecided = {position: undecided[position] for position in stage if stage[position] == DRAW}


def reached(rules: Rules, start: Position) -> list[Position]:
    """List the positions that play can reach, the start included."""
    seen, latest = {start}, {start}
    while latest:
        latest = {after for position in latest for _, after in rules.moves(position)} - seen
        seen |= latest
    return sorted(seen)


class Picks(NamedTuple):
    """The positions among which a player picks evenly. One may be listed twice."""

    slipping: list[Position]
    careful: list[Position]


def picks(rules: Rules, start: Position, among: Among, always_slips: bool = False) -> dict[Position, Picks]:
    """Give the picks in each position that play can reach, if the game goes on there and can still end."""
    table = staged(rules)
    going_on = {}
    can_end = set()
    for position in reached(rules, start):
        options = [after for _, after in rules.moves(position)]
        if among == "positions":
            options = list(dict.fromkeys(options))
        # A move is among the best if the position would be worth the same with that move alone.
        careful = [after for after in options if outcome_from([table[after]]) == table[position]]
        if among == "mistakes" and careful != options:
            options = [after for after in options if after not in careful]
        if options:
            going_on[position] = Picks(options, careful)
        else:
            can_end.add(position)

    possible = {p: each.slipping + ([] if always_slips else each.careful) for p, each in going_on.items()}
    while True:
        one_move_away = {p for p, options in possible.items() if can_end.intersection(options)}
        if one_move_away <= can_end:
            return {position: each for position, each in going_on.items() if position in can_end}
        can_end |= one_move_away
