"""Cards are turned one at a time. When a pattern occurs its owner scores, and matching starts afresh.

A trick is worth one, or the cards turned since the last trick. Cards after the last trick go to nobody.
The higher score wins the deal, and equal scores draw.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from smallgames.study.patterns import all_patterns

COLOURS = "RB"
Scoring = Literal["tricks", "cards"]
SCORINGS: tuple[Scoring, ...] = ("tricks", "cards")


def tricks(cards: Iterable[str], patterns: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each trick of a deal: its owner's index, and its cards."""
    turned = ""
    for card in cards:
        turned += card
        for owner, pattern in enumerate(patterns):
            if turned.endswith(pattern):
                yield owner, turned
                turned = ""


def scores(cards: Iterable[str], patterns: Sequence[str], scoring: Scoring) -> list[int]:
    points = [0] * len(patterns)
    for owner, trick in tricks(cards, patterns):
        points[owner] += len(trick) if scoring == "cards" else 1
    return points


def replies_to(pattern: str) -> list[str]:
    """List the other patterns of the same length, in alphabetical order."""
    return sorted(reply for reply in all_patterns(len(pattern), COLOURS) if reply != pattern)


def first_choices(length: int) -> list[str]:
    """List the patterns that start with black. In an even deck, a swap of colours gives the others."""
    return sorted("B" + rest for rest in all_patterns(length - 1, COLOURS))


def shifted_replies(pattern: str) -> list[str]:
    """List the replies that put one card before the pattern and drop its last. One is nearly always best."""
    return [colour + pattern[:-1] for colour in COLOURS if colour + pattern[:-1] != pattern]
