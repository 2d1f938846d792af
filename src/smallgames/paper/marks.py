"""Text that remembers which line wrote each of its parts, and which parts are printed values.

The notes lie beside the characters, never among them. So to a macro or a filter, captured text is
just its text.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple, Self, SupportsIndex

from smallgames.sections.common.traced import Trace, Traced, trace_of


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass(frozen=True, eq=False)
class Printed:
    """A computed value, as a text printed it."""

    value: object
    trace: Trace
    expression: str | None = None
    sentence: str | None = None  # where the text round it has none, as in a table


class Piece(NamedTuple):
    """A stretch of a text: at most one typed line, or one printed value."""

    start: int
    end: int
    place: Place | None = None
    printed: Printed | None = None
    is_continued: bool = False  # the value's first words were cut off, as by `split`
    finding: str | None = None  # the id of a finding whose last words these are


class Prose(Traced, str):
    """A text with its pieces, which are in order and do not overlap. Cutting and joining keep them."""

    _pieces: Sequence[Piece]

    def __new__(cls, text: str, pieces: Sequence[Piece] | None = None) -> Self:
        prose = super().__new__(cls, str.__str__(text))
        prose._pieces = _pieces_of(text) if pieces is None else pieces
        return prose

    @cached_property
    def _trace(self) -> Trace:  # type: ignore[override]
        return Trace(sources=[piece.printed.trace for piece in self._pieces if piece.printed])

    def __str__(self) -> str:
        return self  # Jinja calls `str` on all that it prints

    def __add__(self, other: str) -> str:
        return joined((self, other)) if _is_plain_text(other) else NotImplemented

    def __radd__(self, other: str) -> str:
        return joined((other, self)) if _is_plain_text(other) else NotImplemented

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        text = super().__getitem__(key)
        if not isinstance(key, slice) or key.step not in (None, 1) or not text:
            return text
        start, stop, _ = key.indices(len(self))
        first = bisect_right(self._pieces, start, key=lambda piece: piece.end)
        last = bisect_left(self._pieces, stop, key=lambda piece: piece.start)
        cut = [
            piece._replace(
                start=max(piece.start, start) - start,
                end=min(piece.end, stop) - start,
                is_continued=piece.is_continued or piece.start < start,
                finding=piece.finding if piece.end <= stop else None,
            )
            for piece in self._pieces[first:last]
        ]
        return Prose(text, cut)

    def split(self, sep: str | None = None, maxsplit: SupportsIndex = -1) -> list[str]:
        parts, end = [], 0
        for part in super().split(sep, maxsplit):
            start = self.find(part, end)
            parts.append(self[start : start + len(part)])
            end = start + len(part) + len(sep or "")
        return parts

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> str:
        most = None if int(count) < 0 else int(count)
        return substituted(re.escape(old), lambda _: new, self, most)


class Markdown(Prose):
    """What the engine has written itself. It is no value, and prints as it is."""


def _is_plain_text(value: object) -> bool:
    return isinstance(value, str) and not hasattr(value, "__html__")


def _pieces_of(text: str) -> Sequence[Piece]:
    """A traced text that is joined to others becomes a printed value."""
    if isinstance(text, Prose):
        return text._pieces
    trace = trace_of(text)
    return [Piece(0, len(text), printed=Printed(text, trace))] if trace and text.strip() else ()


def _moved(pieces: Iterable[Piece], offset: Callable[[int], int]) -> list[Piece]:
    return [Piece(offset(start), offset(end), *rest) for start, end, *rest in pieces]  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def typed(text: str, start: Place) -> Prose:
    """Note the line of each part of a text that stands in a file."""
    lines = enumerate(re.finditer(r".*\n|.+", text), start.line)
    return Prose(text, [Piece(*line.span(), Place(start.file, number)) for number, line in lines])


def printed(text: str, value: Printed, place: Place | None = None) -> Prose:
    return Prose(text, [Piece(0, len(text), place, value)])


def placed(text: str, place: Place) -> Prose:
    """Give this place to each line or value that has none yet."""
    pieces, done = [], 0
    for piece in [*_pieces_of(text), Piece(len(text), len(text))]:
        lines = re.compile(r".*\n|.+").finditer(text, done, piece.start)
        pieces += [
            *(Piece(*line.span(), place) for line in lines),
            piece._replace(place=piece.place or place),
        ]
        done = piece.end
    return Prose(text, pieces[:-1])


def ending_finding(text: str, id: str) -> Markdown:
    """Note where a finding's words end, so that the page can offer its trace there."""
    last = Prose(text)[-1:]
    pieces = [piece._replace(finding=id) for piece in _pieces_of(last) or [Piece(0, len(last))]]
    return Markdown(joined((Prose(text)[:-1], Prose(last, pieces))))


def joined(parts: Iterable[str], separator: str = "") -> Prose:
    texts = list(parts)
    whole = str.join(separator, texts)
    pieces: list[Piece] = []
    start = 0
    for text in texts:
        pieces += _moved(_pieces_of(text), start.__add__)
        start += len(text) + len(separator)
    return Prose(whole, pieces)


def substituted(
    pattern: str, replacement: Callable[[re.Match[str]], str], text: str, most: int | None = None
) -> str:
    """Replace a pattern's matches, as `re.sub` does, and keep the text's pieces."""
    if not isinstance(text, Prose):
        return re.sub(pattern, replacement, text)
    matches = list(islice(re.finditer(pattern, text), most))
    news = [replacement(match) for match in matches]
    ends = [0, *(match.end() for match in matches)]
    plain = str.__str__(text)
    kept = [plain[end : match.start()] for end, match in zip(ends, matches, strict=False)]
    growth = [0, *accumulate(len(new) - len(match[0]) for new, match in zip(news, matches, strict=True))]
    starts = [match.start() for match in matches]

    def offset(old: int) -> int:
        before = bisect_left(starts, old)  # an offset inside a match goes to its end
        return max(old, ends[before]) + growth[before]

    whole = "".join([*(words + new for words, new in zip(kept, news, strict=True)), plain[ends[-1] :]])
    return Prose(whole, _moved(text._pieces, offset))


def realigned(original: Prose, changed: str) -> Prose | None:
    """Carry the pieces over to a text that differs only in its spaces and its case, as after `trim`."""
    old, new = ([found.start() for found in re.finditer(r"\S", text)] for text in (original, changed))
    if len(old) != len(new) or "".join(str.split(original)).lower() != "".join(changed.split()).lower():
        return None
    pieces = []
    for piece in original._pieces:
        first, last = bisect_left(old, piece.start), bisect_left(old, piece.end) - 1
        if first <= last:
            pieces.append(piece._replace(start=new[first], end=new[last] + 1))
    return Prose(changed, pieces)


class Span(NamedTuple):
    start: int
    end: int
    printed: Printed


@dataclass
class Filled:
    """A filled-in text as a plain string, with its notes beside it."""

    text: str
    places: list[tuple[int, Place]]  # each holds from its offset on
    values: list[Span]
    findings: list[tuple[int, str]] = field(default_factory=list)  # where each one's words end, and its id

    @classmethod
    def of(cls, text: str, start: Place) -> "Filled":
        filled = cls(str.__str__(text), [(0, start)], [])
        for piece in _pieces_of(text):
            if piece.place:
                filled.places.append((piece.start, piece.place))
            if piece.printed and piece.start < piece.end:
                filled._add_value(Span(piece.start, piece.end, piece.printed), piece.is_continued)
            if piece.finding:
                filled.findings.append((piece.end, piece.finding))
        return filled

    def _add_value(self, span: Span, is_continued: bool) -> None:
        last = self.values[-1] if self.values else None
        if (
            is_continued
            and last
            and last.printed is span.printed
            and not self.text[last.end : span.start].strip()
        ):
            self.values[-1] = last._replace(end=span.end)
        else:
            self.values.append(span)

    def place_of(self, offset: int) -> Place:
        index = bisect_right(self.places, offset, key=lambda entry: entry[0]) - 1
        start, (file, line) = self.places[index]
        return Place(file, line + self.text.count("\n", start, offset))
