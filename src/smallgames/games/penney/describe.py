"""The answers about Penney's game, for a person."""

from collections.abc import Iterator
from fractions import Fraction
from textwrap import fill

from smallgames.games.penney.questions.choices import Choice, Optimum
from smallgames.games.penney.questions.race import OnADie, Race, Result
from smallgames.games.penney.rules import SYMBOLS
from smallgames.study.text import aligned, counted, listed, with_decimal

SHOWN = 10  # so that the answer stays on the screen; --json lists more


def race(point: Race, answer: Result) -> str:
    return "\n".join(_wait(point, answer) if len(point.patterns) == 1 else _race(point, answer))


def _wait(point: Race, answer: Result) -> Iterator[str]:
    assert answer.best_replies and answer.reply_wins is not None, "a pattern alone gets its replies"
    yield f"With {_die(point)}, the mean wait for {point.patterns[0]} is {_flips(answer.mean_flips, point)}."
    if answer.win_within and answer.win_at and point.within is not None:
        by_then = with_decimal(answer.win_within[0])
        yield f"It occurs within {_flips(point.within, point)} with chance {by_then}."
        just_then = with_decimal(answer.win_at[0])
        yield f"It first occurs at {_noun(point)} {point.within:,} with chance {just_then}."
    replies, chance = answer.best_replies, with_decimal(answer.reply_wins)
    if len(replies) == 1:
        yield f"Of all replies of its length, {replies[0]} is best: it wins with chance {chance}."
    else:
        yield f"Of all replies of its length, {_some(replies)} are best: each wins with chance {chance}."


def _race(point: Race, answer: Result) -> Iterator[str]:
    columns = {"comes first": answer.win, "mean wait alone": answer.waits}
    if answer.win_within and answer.win_at and point.within is not None:
        columns[f"has won within {_flips(point.within, point)}"] = answer.win_within
        columns[f"wins at {_noun(point)} {point.within:,}"] = answer.win_at
    rows = zip(point.patterns, *(map(with_decimal, column) for column in columns.values()), strict=True)
    yield f"With {_die(point)}, {_favourite(point, answer)}."
    yield aligned([("pattern", *columns), *rows])
    yield f"A game lasts {_flips(answer.mean_flips, point)} on average."
    if len(point.patterns) > SHOWN:
        yield "The leading numbers are too many to show; --json gives them."
        return
    leading = zip(point.patterns, answer.leading_numbers or [], strict=True)
    yield "Leading numbers, which weigh how the row's pattern runs into the column's:"
    yield aligned([("", *point.patterns), *((name, *map(with_decimal, row)) for name, row in leading)])


def minimax(point: Choice, answer: Optimum) -> str:
    shown = answer.optimal_first[:SHOWN]
    which = f"; the first {SHOWN} are" if len(shown) < answer.optimal_count else ""
    basis = (
        f"This leans on the theorem of {answer.assumes} that, with a fair coin, the best reply is\n"
        "one symbol followed by all but the last symbol of the first choice."
        if answer.assumes
        else "Every reply was taken into account."
    )
    return "\n".join(
        [
            f"With {_die(point)}, when both choose their best patterns of length {point.length},",
            f"the second player wins with chance {with_decimal(answer.second_player_wins)}.",
            f"The first player has {counted(answer.optimal_count, 'best choice')}{which}:",
            fill(" ".join(shown), 100, initial_indent="  ", subsequent_indent="  "),
            basis,
        ]
    )


def _die(point: OnADie) -> str:
    chances = point.chances_of_symbols()
    symbols, fair = "".join(chances), len(set(chances.values())) == 1
    if symbols == SYMBOLS:
        return "a fair coin" if fair else f"heads at chance {with_decimal(chances['H'])}"
    if fair:
        return f"the symbols {symbols} equally likely"
    return listed(f"{symbol} at chance {chance}" for symbol, chance in chances.items())


def _noun(point: Race) -> str:
    return "flip" if len(point.die().symbols) == 2 else "roll"


def _flips(number: Fraction | int, point: Race) -> str:
    return f"{with_decimal(Fraction(number))} {_noun(point)}{'' if number == 1 else 's'}"


def _some(patterns: list[str]) -> str:
    rest = len(patterns) - SHOWN
    return listed(patterns if rest <= 1 else [*patterns[:SHOWN], f"{rest:,} more"])


def _favourite(point: Race, answer: Result) -> str:
    best = max(answer.win)
    leaders = [pattern for pattern, chance in zip(point.patterns, answer.win, strict=True) if chance == best]
    if len(leaders) == 1:
        return f"{leaders[0]} is the favourite"
    return f"{_some(leaders)} are level" + (" as favourites" if len(leaders) < len(answer.win) else "")
