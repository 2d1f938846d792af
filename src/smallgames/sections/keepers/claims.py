"""What the source says about Finders Keepers. It plays under `take`, with one coin or more."""

from collections.abc import Iterator

from smallgames.games.keepers.rules import Takes, legal_takes
from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Claim, judged
from smallgames.sections.keepers import values
from smallgames.sections.keepers.tables import POSITIONS
from smallgames.study.text import counted, listed


def plays(pile: int, takes: Takes, opening: int, total: int) -> Iterator[tuple[list[int], bool]]:
    """Every misère game in which the first player opens so and then answers c with total − c.

    Each comes with whether that player wins it, which takes legal moves and the last coin left to the other.
    """
    if opening not in legal_takes(pile, takes, "take") or opening == pile:
        yield [opening], False
        return
    left = pile - opening
    for take in legal_takes(left, takes, "take"):
        if take == left:
            yield [opening, take], True
        else:
            for line, won in plays(left - take, takes, total - take, total):
                yield [opening, take, *line], won


def claims(tables: Reader) -> Iterator[Claim]:
    yield _rule(
        tables,
        "keepers.normal-rule",
        "In Finder-Winner the mover wins if a move leaves a multiple of $a+b$, and loses otherwise.",
        misere=False,
    )
    yield _rule(
        tables,
        "keepers.misere-rule",
        "In Keeper-Loser the mover wins if a move leaves $(a+b)k + r$ with $1 \\le r \\le a$, "
        "and loses otherwise.",
        misere=True,
    )

    result = values.example_value(tables, "normal")
    yield judged(
        "keepers.normal-example",
        "In Finder-Winner with 20 coins, taking 5 to 7, the second player wins.",
        basis="exhaustive",
        scope="every line of play",
        evidence=f"It is a {result} for the first player (keepers-examples.csv).",
        counterexamples=[
            {"pile": 20, "winning_take": take} for take in values.winning_takes(tables, "normal")
        ],
    )

    point, opening = POSITIONS["misere"], 5
    winning = values.winning_takes(tables, "misere")
    games = list(plays(point.piles[0], point.takes, opening, total=7))
    lost = sorted((line for line, won in games if not won), key=len)
    yield judged(
        "keepers.misere-example",
        "In Keeper-Loser with 20 coins, taking 2 to 5, the first player wins by taking 5, "
        "then answering $c$ with $7-c$.",
        basis="exhaustive",
        scope="every line of play",
        evidence=f"The winning first takes are {listed(winning)} (keepers-examples.csv). The strategy wins "
        f"{len(games) - len(lost)} of the {counted(len(games), 'game')} that it allows.",
        counterexamples=[{"takes": line} for line in ([] if opening in winning else [[opening]]) + lost],
    )


def _rule(tables: Reader, id: str, statement: str, misere: bool) -> Claim:
    wrong, tried = values.mistakes(tables, misere), values.piles_searched(tables)
    verdict = f"wrong for {len(wrong):,} of" if wrong else "right for all"
    evidence = f"It is {verdict} {tried:,} piles searched (keepers-ranges.csv)."
    if wrong:
        first = wrong[0]
        evidence += (
            f" The smallest is {first.pile} coins with a = {first.a} and b = {first.b}, a {first.value}."
        )
    if not misere and (own := values.misjudged_in_example(tables)):
        evidence += f" It calls {listed(own)} coins lost, which the source's own example needs to be won."
    lost = "from 1 to $a$" if misere else "0 or more than $b$"
    return judged(
        id,
        statement,
        basis="proved",
        scope=f"every a ≤ b and pile; searched for b up to {values.takes_up_to(tables)} "
        f"and piles up to {values.piles_up_to(tables):,}",
        evidence=evidence,
        counterexamples=[mistake._asdict() for mistake in wrong],
        correction=f"In {'Keeper-Loser' if misere else 'Finder-Winner'} the mover loses exactly when the "
        f"pile's remainder on division by $a+b$ is {lost}.",
    )
