"""Solve a position by the quickest method that is proved for it, and the paper's surveys by search alone."""

from typing import NamedTuple

from smallgames.games.keepers.questions import (
    SEARCH_LIMIT,
    Game,
    Letters,
    LongGame,
    Move,
    Outcome,
    OutcomePeriod,
    Periods,
    Position,
    Strip,
    long_limit,
)
from smallgames.games.keepers.rules import legal_takes, moves
from smallgames.games.keepers.solve import search
from smallgames.games.keepers.solve.nim import grundy_values_in_range, targets, winning_moves_in_range
from smallgames.games.keepers.solve.sequences import Cycle, Sequence, first_stuck, outcome_cycle, sequence
from smallgames.study.errors import BadInput

#: The search limit for the answer under the other remainder rule. Nobody asked for it, so it must be quick.
CHEAP = 200_000
Moves = list[tuple[int, int]]


class Solved(NamedTuple):
    winning: Moves
    grundy_cycle: Cycle | None
    outcome_cycle: Cycle | None
    listed: list[int]  # up to `list_to`: Grundy values, or in misère play 1 for won and 0 for lost


def outcome(point: Position) -> Outcome:
    solved = _by_formula(point) if point.takes.is_range else _by_sequences(point)
    found: dict[str, object] = {}
    if point.piles:
        game_over = not any(moves(point.piles, point.takes, point.remainder))
        found["value"] = "win" if solved.winning or (game_over and point.misere) else "loss"
        found["winning_moves"] = [Move(pile=pile, take=take) for pile, take in solved.winning]
    found["outcome_preperiod"], found["outcome_period"] = solved.outcome_cycle or (None, None)
    if not point.misere:
        found["preperiod"], found["period"] = solved.grundy_cycle or (None, None)
    elif point.lone:
        found["misere_preperiod"], found["misere_period"] = solved.outcome_cycle or (None, None)
    if point.list_to is not None:
        found["lost"] = [pile for pile, value in enumerate(solved.listed) if value == 0]
        if not point.misere:
            found["grundy"] = solved.listed
    return Outcome.model_validate(found)


def under_other_rule(point: Position) -> Outcome | None:
    """Solve the position under the other remainder rule, if it can differ and is cheap to find."""
    other = "stop" if point.remainder == "take" else "take"
    changed = point.model_copy(update={"remainder": other, "search_limit": CHEAP})
    if point.takes.least == 1 or max(amount for _, amount in changed.sizes()) > CHEAP:
        return None
    try:
        return outcome(changed)
    except BadInput:
        return None


def _by_formula(point: Position) -> Solved:
    cycle = Cycle(preperiod=0, period=point.takes.least + point.takes.most)
    listed = grundy_values_in_range(point, range(0 if point.list_to is None else point.list_to + 1))
    if point.misere:  # the misère Nim rule holds for a range, and calls a single pile lost at the value 1
        listed = [0 if value == 1 else 1 for value in listed]
    return Solved(list(winning_moves_in_range(point)), cycle, cycle, listed)


def _by_sequences(point: Position) -> Solved:
    limit = point.period_limit
    grundy = sequence(point.takes, point.remainder, "grundy")
    outcomes = sequence(point.takes, point.remainder, "misere" if point.misere else "normal")

    grundy_cycle = None if point.misere and point.lone else grundy.cycle(limit)
    if not point.lone:
        winning = _in_several_piles(point, grundy, grundy_cycle)
    elif grundy_cycle:
        winning = _leaving([0] * len(point.piles), _near_piles(point, grundy, grundy_cycle), point)
    else:
        winning = _leaving([0] * len(point.piles), _near_piles(point, outcomes, outcomes.cycle(limit)), point)

    if grundy_cycle and not point.misere:
        cycle: Cycle | None = outcome_cycle(grundy, grundy_cycle)
    else:
        cycle = outcomes.cycle(limit)
    listed = "" if point.list_to is None else (outcomes if point.misere else grundy).up_to(point.list_to)
    return Solved(winning, grundy_cycle, cycle, list(map(ord, listed)))


def _in_several_piles(point: Position, grundy: Sequence, cycle: Cycle | None) -> Moves:
    near = _near_piles(point, grundy, cycle)
    if point.misere:
        stop = point.largest + 1
        if cycle:  # a pile and its options repeat from there on
            stop = min(stop, cycle.preperiod + cycle.period + grundy.width)
        if first_stuck(grundy, stop) is not None:
            limit = point.search_limit or SEARCH_LIMIT
            return search.winning_moves(point.piles, point.takes, point.remainder, limit)
    values = [near[pile][0] for pile in point.piles]
    return _leaving(list(targets(values, point.misere)), near, point)


def _near_piles(point: Position, values: Sequence, cycle: Cycle | None) -> dict[int, dict[int, int]]:
    """For each pile, find the value that each legal take leaves. The take 0 gives the pile's own value."""
    if not cycle and not point.searchable:
        raise search.gave_up("these piles are too large to search, and no period shows", point.period_limit)
    near = {}
    for pile in set(point.piles):
        first = max(0, pile - values.width)
        count = pile - first + 1
        if cycle and first > cycle.preperiod:
            first = cycle.preperiod + (first - cycle.preperiod) % cycle.period
        stretch = values.values(first, count)
        takes = (0, *legal_takes(pile, point.takes, point.remainder))
        near[pile] = {take: ord(stretch[-1 - take]) for take in takes}
    return near


def _leaving(wanted: list[int], near: dict[int, dict[int, int]], point: Position) -> Moves:
    """List the moves that leave their pile with the value that `wanted` has for it."""
    return [
        (index, take)
        for index, take in moves(point.piles, point.takes, point.remainder)
        if near[point.piles[index]][take] == wanted[index]
    ]


def letters(strip: Strip) -> Letters:
    outcomes = Sequence(strip.takes, strip.remainder, "misere" if strip.misere else "normal")
    return Letters(outcomes=outcomes.up_to(strip.up_to).translate("LW"))


def periods(game: Game) -> Periods:
    grundy = Sequence(game.takes, game.remainder, "grundy")
    normal = _cycle(grundy)
    misere = _cycle(Sequence(game.takes, game.remainder, "misere"))
    return Periods(
        preperiod=normal.preperiod,
        period=normal.period,
        misere_preperiod=misere.preperiod,
        misere_period=misere.period,
        nim_rule_fails=first_stuck(grundy, normal.preperiod + normal.period + grundy.width),
    )


def outcome_period(game: LongGame) -> OutcomePeriod:
    preperiod, period = _cycle(Sequence(game.takes, game.remainder, "normal"))
    return OutcomePeriod(outcome_preperiod=preperiod, outcome_period=period)


def _cycle(values: Sequence) -> Cycle:
    limit = long_limit(values.takes)
    if cycle := values.cycle(limit):
        return cycle
    raise search.gave_up("no period shows", limit)
