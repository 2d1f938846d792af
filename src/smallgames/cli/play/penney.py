"""Play Penney's game against the computer, with a fair coin."""

import argparse
import random
from fractions import Fraction
from functools import partial
from typing import Annotated

from smallgames.cli.play.dialogue import ask
from smallgames.games.penney.questions.choices import Choice
from smallgames.games.penney.questions.race import Race
from smallgames.games.penney.rules import SYMBOLS
from smallgames.games.penney.studies import MINIMAX, RACE
from smallgames.study.errors import BadInput
from smallgames.study.fields import Whole, quoted, within
from smallgames.study.model import Model, Seed
from smallgames.study.patterns import read_pattern, refuse_nested
from smallgames.study.reading import validated
from smallgames.study.text import counted, listed, with_decimal

EXAMPLES = ("", "--length 4 --first computer --seed 7")
MOST_SHOWN = 50


class Options(Model):
    length: Annotated[Whole, within(2, 12)]
    seed: Seed | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--length", default="3", help="symbols in a pattern, from 2 to 12 (default: 3)")
    parser.add_argument("--seed", metavar="S", help="makes the coin fall the same way in every run")


def play(given: dict[str, object], you_first: bool) -> None:
    options = validated(Options, given)
    coin = random.Random(options.seed)
    length = options.length
    print(f"Each player names {length} flips, in H and T. The pattern that the coin shows first wins.")
    print("At any turn, type hint or quit.")
    openings = MINIMAX.solve(Choice(length=length)).optimal_first
    prompt = "Your pattern:"
    score = [0, 0]
    while True:
        print()
        if you_first:
            yours = ask(prompt, partial(_read, length, None), lambda: _opening_hint(openings))
            its = _best_replies(yours)[0][0]
            print(f"The computer replies {its}.")
        else:
            its = coin.choice(openings)
            print(f"The computer picks {its}.")
            yours = ask(prompt, partial(_read, length, its), partial(_reply_hint, its))
        print(f"Your chance is {with_decimal(RACE.solve(Race(patterns=(yours, its))).win[0])}.")

        flips = ""
        while not flips.endswith((yours, its)):
            flips += coin.choice(SYMBOLS)
        won = flips.endswith(yours)
        score[not won] += 1
        shown = flips if len(flips) <= MOST_SHOWN else f"...{flips[-MOST_SHOWN:]}"
        print(f"  {counted(len(flips), 'flip')}: {shown[:-length]}[{shown[-length:]}]")
        print(f"{'You win' if won else 'The computer wins'}. Games: you {score[0]}, the computer {score[1]}.")


def _read(length: int, taken: str | None, entry: str) -> str:
    pattern = read_pattern("".join(entry.split()), SYMBOLS)
    if len(pattern) != length:
        raise BadInput(f"{quoted(pattern)} has {counted(len(pattern), 'symbol')}; give {length}")
    if taken:
        refuse_nested([taken, pattern])
    return pattern


def _opening_hint(openings: list[str]) -> str:
    return f"You concede least with {listed(openings[:4], 'or')}."


def _reply_hint(first: str) -> str:
    replies, chance = _best_replies(first)
    return f"Reply {listed(replies[:4], 'or')}, to win with chance {with_decimal(chance)}."


def _best_replies(first: str) -> tuple[list[str], Fraction]:
    answer = RACE.solve(Race(patterns=(first,)))
    assert answer.best_replies and answer.reply_wins, "a pattern alone gets its replies"
    return answer.best_replies, answer.reply_wins
