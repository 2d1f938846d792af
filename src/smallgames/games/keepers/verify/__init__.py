"""The second methods, which share only the rules with the solver.

A position is checked by searching its whole game where that is small, and otherwise by single piles.
"""

from collections.abc import Callable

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
from smallgames.games.keepers.rules import Piles, Valuation, after, legal_takes, moves
from smallgames.games.keepers.verify import ranges, trees
from smallgames.games.keepers.verify.ranges import is_lost
from smallgames.games.keepers.verify.values import SinglePiles, nim_rule_fails, nim_rule_loses, single_piles
from smallgames.study.errors import Disagreement

#: Up to these sizes a check leans on no theorem: the moves in a whole game, and the greatest take of a range.
SMALL_GAME, NARROW_RANGE = 2_000, 200
Fields = dict[str, object]


def outcome(point: Position) -> Outcome:
    too_wide = point.takes.is_range and point.takes.most > NARROW_RANGE
    winning, found = _by_theorem(point) if too_wide else _by_search(point)
    if point.misere and point.lone:
        found |= {"misere_preperiod": found["outcome_preperiod"], "misere_period": found["outcome_period"]}

    if point.piles:
        has_move = any(moves(point.piles, point.takes, point.remainder))
        mover_wins = bool(winning) if has_move else point.misere
        found["value"] = "win" if mover_wins else "loss"
        found["winning_moves"] = [Move(pile=pile, take=take) for pile, take in winning]
    return Outcome.model_validate(found)


def _by_theorem(point: Position) -> tuple[list[tuple[int, int]], Fields]:
    a, b = point.takes.least, point.takes.most
    found: Fields = {"outcome_preperiod": 0, "outcome_period": a + b}
    if not point.misere:
        found |= {"preperiod": 0, "period": a + b}
    if point.list_to is not None:
        piles = range(point.list_to + 1)
        found["lost"] = [pile for pile in piles if is_lost(pile, a, b, point.misere, point.remainder)]
        if not point.misere:
            found["grundy"] = [ranges.lap_and_value(point, pile)[1] for pile in piles]
    return sorted(ranges.winning_moves(point)), found


def _by_search(point: Position) -> tuple[list[tuple[int, int]], Fields]:
    wins = _single_piles(point, "misere" if point.misere else "normal")
    found: Fields = {"outcome_preperiod": wins.preperiod, "outcome_period": wins.period}
    if point.list_to is not None:
        found["lost"] = [pile for pile, won in enumerate(_listed(wins, point.list_to)) if not won]
    if not point.misere:
        grundy = _single_piles(point, "grundy")
        found |= {"preperiod": grundy.preperiod, "period": grundy.period}
        if point.list_to is not None:
            found["grundy"] = _listed(grundy, point.list_to)

    lost = _judge(point, wins)
    first_moves = moves(point.piles, point.takes, point.remainder)
    return [move for move in first_moves if lost(after(point.piles, *move))], found


def _single_piles(point: Position, valuation: Valuation) -> SinglePiles:
    # A range's period is known by the theorem, so no search limit makes it null.
    limit = SEARCH_LIMIT if point.takes.is_range else point.period_limit
    return single_piles(point.takes, point.remainder, valuation, limit)


def _listed(values: SinglePiles, last: int) -> list[int]:
    return list(values.up_to(last)[: last + 1])


def _judge(point: Position, wins: SinglePiles) -> Callable[[Piles], bool]:
    """Make a test of whether a position one move away is lost."""
    if point.lone:
        _reach_the_piles(point, wins)
        return lambda piles: not wins.at(sum(piles))
    if trees.has_at_most(point, SMALL_GAME):
        return trees.judge(point)
    grundy = _single_piles(point, "grundy")
    _reach_the_piles(point, grundy)
    if point.misere and nim_rule_fails(grundy, wins, point.largest) is not None:
        return trees.judge(point)
    unmoved = {pile: grundy.at(pile) for pile in point.piles}
    return lambda piles: nim_rule_loses(
        [unmoved[pile] if pile in unmoved else grundy.at(pile) for pile in piles], point.misere
    )


def _reach_the_piles(point: Position, values: SinglePiles) -> None:
    if values.period is not None:
        return
    if not point.searchable:
        raise Disagreement(f"no period of the takes {point.take} shows within {point.period_limit:,} moves")
    values.up_to(point.largest)


def letters(strip: Strip) -> Letters:
    takes, piles = strip.takes, range(strip.up_to + 1)
    lost = [is_lost(pile, strip.least, strip.most, strip.misere, strip.remainder) for pile in piles]
    for pile in piles:
        options_lost = [lost[pile - take] for take in legal_takes(pile, takes, strip.remainder)]
        mover_wins = any(options_lost) if options_lost else strip.misere
        if mover_wins == lost[pile]:
            raise Disagreement(f"the closed form for takes {takes} breaks the rules at a pile of {pile}")
    return Letters(outcomes="".join("L" if each else "W" for each in lost))


def periods(game: Game) -> Periods:
    grundy, preperiod, period = _repeating(game, "grundy")
    misere, misere_preperiod, misere_period = _repeating(game, "misere")
    return Periods(
        preperiod=preperiod,
        period=period,
        misere_preperiod=misere_preperiod,
        misere_period=misere_period,
        nim_rule_fails=nim_rule_fails(grundy, misere),
    )


def outcome_period(game: LongGame) -> OutcomePeriod:
    _, preperiod, period = _repeating(game, "normal")
    return OutcomePeriod(outcome_preperiod=preperiod, outcome_period=period)


def _repeating(game: Game, valuation: Valuation) -> tuple[SinglePiles, int, int]:
    """Work out the values, with their preperiod and period."""
    limit = long_limit(game.takes)
    values = SinglePiles(game.takes, game.remainder, valuation, limit)
    if values.preperiod is None or values.period is None:
        raise Disagreement(f"no period of the takes {game.take} shows within {limit:,} moves")
    return values, values.preperiod, values.period
