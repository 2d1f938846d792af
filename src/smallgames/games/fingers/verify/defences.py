"""Check the tips and the card by playing them against every defence, with no move looked up in a table."""

from collections.abc import Sequence
from functools import cache, partial

from smallgames.games.fingers.questions import Strategy
from smallgames.games.fingers.rules import START, Advice, Position, Rank, Rules, Value, name, read_position
from smallgames.games.fingers.verify.stages import staged
from smallgames.study.errors import Disagreement

#: For each value of the start, the seats in which a strategy has something to secure.
SEATS = {"win": ("first",), "loss": ("second",), "draw": ("first", "second")}


#: A position, and whether it is the pupil who is to move.
Turn = tuple[Position, bool]
#: Each turn that can arise, with those that can follow it.
Games = dict[Turn, set[Turn]]


def strategy(rules: Rules) -> Strategy:
    outcomes, advice = staged(rules), Advice(rules)
    value, _ = outcomes[START]
    seats = SEATS[value]

    card_secures = partial(_card_secures, advice, value)

    # The card begins as all lost positions, the quickest first, and is thinned from its end.
    losses = sorted(
        (plies, position) for position, (worth, plies) in outcomes.items() if worth == "loss" and plies
    )
    untried = [position for _, position in losses]
    card: list[Position] = []
    while untried:
        last = untried.pop()
        if not card_secures(untried + card):
            card.insert(0, last)
    if not card_secures(card):
        raise Disagreement("the card does not secure the value of the start")

    # The two seats often meet the same positions, so only a count for each shows that both were played.
    in_seat = {seat: all_games(advice, advice.tips, [seat]) for seat in seats}
    with_tips = {turn: following for games in in_seat.values() for turn, following in games.items()}
    return Strategy(
        value=value,
        tips_hold=secures(with_tips, rules, value),
        tips_meet=_pupils_turns(with_tips),
        card=[name(position) for position in card],
        seat_meets=[_pupils_turns(in_seat.get(seat, {})) for seat in ("first", "second")],
    )


def card_is_safe(rules: Rules, card: Sequence[str], value: Value) -> bool:
    """Check that the card rule, with these named positions, secures this value against every defence."""
    return _card_secures(Advice(rules), value, [read_position(position) for position in card])


def _card_secures(advice: Advice, value: Value, card: Sequence[Position]) -> bool:
    order = {position: index for index, position in enumerate(card)}
    return secures(all_games(advice, partial(advice.card, order), SEATS[value]), advice.rules, value)


def _pupils_turns(games: Games) -> int:
    return sum(pupil_moves for _, pupil_moves in games)


def all_games(advice: Advice, rank: Rank, seats: Sequence[str]) -> Games:
    """Follow every game in which the pupil makes a move of the highest rank, and the opponent any move."""
    rank = cache(rank)
    games: Games = {}
    latest = {(START, seat == "first") for seat in seats}
    while latest:
        for position, pupil_moves in latest:
            options = advice.replies[position]
            if pupil_moves and options:
                highest = max(rank(after) for after in options)
                options = [after for after in options if rank(after) >= highest]
            games[position, pupil_moves] = {(after, not pupil_moves) for after in options}
        latest = {after for turn in latest for after in games[turn] if after not in games}
    return games


def secures(games: Games, rules: Rules, value: Value) -> bool:
    """Check that no game ends in the pupil's defeat, and that every game ends if a win is promised."""
    for position, pupil_moves in games:
        if rules.ending(position) == ("loss" if pupil_moves else "win"):
            return False
    return value == "draw" or _all_end(games)


def _all_end(games: Games) -> bool:
    """Check for circles: drop the turns that nothing leads to, again and again, and see if any are left."""
    kept = set(games)
    while True:
        later = {after for turn in kept for after in games[turn]}
        if later == kept:
            return not kept
        kept = later
