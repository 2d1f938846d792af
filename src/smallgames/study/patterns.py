"""Patterns of symbols, as the coin, the die and the deck all read them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from pydantic.fields import FieldInfo

from smallgames.study.errors import BadInput, NoGame
from smallgames.study.fields import quoted, read_whole
from smallgames.study.text import listed

#: The shorthand `pairs` of a sweep, which `expand_pairs` reads.
PAIRS = FieldInfo(title="length of the patterns", description="every pair of patterns of this length")
#: The whole words of an alphabet. Each stands for its first letter.
_WORDS = {frozenset("HT"): r"HEADS?|TAILS?", frozenset("RB"): r"REDS?|BLACKS?"}
_SEPARATORS = r"""[\s,;()\[\]{}<>'"–→-]+"""
_MOST_PAIRED = 2**16  # patterns of one length that `pairs` may stand for


class OtherSymbols(BadInput):
    """A pattern that is well written, but not in this alphabet."""


def read_symbols(value: object) -> str:
    """Read an alphabet, like `ACGT`, `{1, 2, 3}` or `A-Z`, in capitals and in the order given."""
    text = _text(sorted(map(str, value)) if isinstance(value, set | frozenset) else value)
    if re.search("[–-]", text):
        text = _ranges_written_out(text, value)
    parts = _parts(text)
    symbols = "".join(parts)
    if not _spelled_out(symbols) or not _one_word(parts):
        raise BadInput(
            f"{quoted(value)} is not an alphabet; write out each symbol as one letter or digit, "
            "like ACGT or 123456"
        )
    if len(symbols) < 2:
        raise BadInput(f"{quoted(value)} is one symbol; write out all of them, like ACGT or 123456")
    if repeated := [symbol for symbol, times in Counter(symbols).items() if times > 1]:
        raise BadInput(f"{quoted(value)} has {repeated[0]} twice, in either case; give each symbol once")
    return symbols


def _ranges_written_out(text: str, value: object) -> str:
    """Write out each range of an alphabet, as in `0-9A-F` or `a-c, x-z`."""

    def written_out(ends: re.Match[str]) -> str:
        first, last = ends.groups()
        is_rising = first < last and len(first) == len(last) == 1 and first.isdigit() == last.isdigit()
        return "".join(map(chr, range(ord(first), ord(last) + 1))) if is_rising else ends[0]

    # An end of several digits is read whole, so that 1-12 is refused and not taken for 1-1 and 2.
    text = re.sub(r"([0-9]+|[A-Z])\s*[–-]\s*([0-9]+|[A-Z])", written_out, text)
    if re.search("[–-]", text):
        raise BadInput(
            f"{quoted(value)} is not a range of letters or of single digits; write it like A-Z or 0-9"
        )
    return "".join(_parts(text))


def read_pattern(value: object, symbols: str) -> str:
    """Read one pattern, written like `THT`, `t h t`, `(T, H, T)` or `Tails, Heads, Tails`."""
    parts = _parts(value)
    if words := _WORDS.get(frozenset(symbols)):
        parts = [re.sub(words, lambda word: word[0][0], part) for part in parts]
    pattern = "".join(parts)
    if not pattern or not set(pattern) <= set(symbols):
        error = OtherSymbols if _spelled_out(pattern) else BadInput
        example = symbols[0] + symbols[0] + symbols[1]
        raise error(f"{quoted(value)} is not a pattern; use only {listed(symbols)}, like {example}")
    if not _one_word(parts):
        raise BadInput(
            f"{quoted(value)} could be one pattern or several; give each pattern as an argument "
            f"or list item of its own, or write the one as {quoted(pattern)}"
        )
    return pattern


def symbols_in(value: object) -> str:
    """List the letters and digits that some patterns use, sorted."""
    return "".join(sorted(filter(_spelled_out, set("".join(_parts(value))))))


def _parts(value: object) -> list[str]:
    return [part for part in re.split(_SEPARATORS, _text(value)) if part]


def _text(value: object) -> str:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)
    # Only ASCII is raised, since the capital of ß is two letters of the alphabet.
    return re.sub("[a-z]+", lambda letters: letters[0].upper(), text)


def _spelled_out(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _one_word(parts: list[str]) -> bool:
    """Tell whether the parts are surely one word. Between longer parts, a separator may end a pattern."""
    return len(parts) == 1 or all(len(part) == 1 for part in parts)


def refuse_nested(patterns: Sequence[str]) -> None:
    for pattern, times in Counter(patterns).items():
        if times > 1:
            raise NoGame(f"{quoted(pattern)} is chosen twice, so both would win at once; change one")
    for length in sorted(set(map(len, patterns))):
        longer = [pattern for pattern in patterns if len(pattern) > length]
        text = " ".join(longer)  # one search a pattern, so that thousands are read at once
        for inner in patterns:
            if len(inner) == length and inner in text:
                outer = next(pattern for pattern in longer if inner in pattern)
                raise NoGame(
                    f"{quoted(outer)} contains {quoted(inner)}, so it can never come first; change one"
                )


def all_patterns(length: int, symbols: str) -> Iterator[str]:
    return ("".join(pattern) for pattern in product(symbols, repeat=length))


def all_pairs(length: int, symbols: str) -> Iterator[tuple[str, str]]:
    for first in all_patterns(length, symbols):
        yield from ((first, second) for second in all_patterns(length, symbols) if second != first)


def expand_pairs(given: Mapping[str, object], symbols: str) -> Iterator[Mapping[str, object]]:
    """Replace a sweep's `pairs: K` by every pair of patterns of length K."""
    if "pairs" not in given:
        yield given
        return
    if "patterns" in given:
        raise BadInput("`pairs` and `patterns` both name the patterns; keep one")
    length = read_whole(given["pairs"])
    longest = max(size for size in range(1, 17) if len(symbols) ** size <= _MOST_PAIRED)
    if not 1 <= length <= longest:
        raise BadInput(
            f"`pairs` is {quoted(length)}, but must be from 1 to {longest}; list longer ones as `patterns`"
        )
    others = {key: value for key, value in given.items() if key != "pairs"}
    yield from ({**others, "patterns": pair} for pair in all_pairs(length, symbols))
