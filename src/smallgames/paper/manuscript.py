"""From a text and a run's tables to the files that are published, and those that Quarto renders."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from smallgames.config.files import TEXT
from smallgames.home import OUR_TEXT, REPORT
from smallgames.methods.files import as_json
from smallgames.paper import markdown, page, references, refusals, widgets
from smallgames.paper.confined import confined
from smallgames.paper.figures import Drawing
from smallgames.paper.filling import Draft, fill
from smallgames.paper.marks import Filled, Place
from smallgames.paper.references import Edit
from smallgames.paper.text import Mistake, Text
from smallgames.paper.traces import Tracer
from smallgames.results.folder import MANUSCRIPT, figure_file
from smallgames.results.run import Run
from smallgames.results.statements import FINDINGS, VALUES, Value
from smallgames.study.errors import BadInput

STYLE = REPORT / "style"
#: What fits in a span. A whole sentence that is computed would only make the page look busy.
_SPAN = re.compile(r"[^\[\]\n]{1,80}")
#: Where a value cannot be wrapped in a span: in attributes, an address, a heading or a citation.
_NO_SPAN = re.compile(r'\{(?:"[^"]*"|[^{}"])*\}|\]\([^)]*\)|^#.*|[!^\]@\\][^\s]', re.MULTILINE)


@dataclass(frozen=True)
class Manuscript:
    published: dict[str, bytes]  # by their paths in the results folder
    staged: dict[str, bytes]  # all that rendering needs, `paper.qmd` among it


def write(run: Run, drawings: Mapping[str, Drawing]) -> Manuscript:
    source = Text(run.config.paper or OUR_TEXT)
    run.read_all()  # reading the tables is not the text's doing, so its limits do not count it
    return confined(
        lambda: _write(source, run, drawings), run.config.limits, source.name_of(source.path.name)
    )


def _write(source: Text, run: Run, drawings: Mapping[str, Drawing]) -> Manuscript:
    ours, tracer = run.config.paper is None, Tracer(run.tables)
    draft = fill(source, run, drawings, tracer)
    bibliographies = {
        f"references-{number}.bib": _bibliography(source, named)
        for number, named in enumerate(draft.front.pop("bibliography", []), 1)
    }
    if not ours:  # only our widgets are raw HTML
        for passage in draft.passages:
            refusals.refuse_in_text(passage)
            references.refuse_local_links(passage)
    references.refuse_broken(draft.passages, bibliographies.values())

    staged = dict(draft.exhibits.staged)
    values: list[Value] = []

    def for_quarto(passage: Filled) -> str:
        traced, spans = _traced(passage, tracer)
        values.extend(traced)
        return _edited(passage.text, [*references.stage_images(passage, source, staged), *spans])

    staged["paper.qmd"] = _document(draft, for_quarto, _options(ours, list(bibliographies)))
    staged |= {name: words.encode() for name, words in bibliographies.items()}
    staged |= {path.name: path.read_bytes() for path in sorted(STYLE.glob("[!.]*.*"))}
    scripts = sorted(STYLE.glob("page/[!.]*.js")) or [STYLE / "page.js"]
    staged["page.js"] = b"\n".join(path.read_bytes() for path in scripts)
    staged["widgets.html"] = widgets.head(REPORT / "widgets").encode() if ours else b""

    published = {
        MANUSCRIPT: _document(draft, lambda passage: passage.text, {}),
        FINDINGS: as_json([finding.model_dump() for finding in draft.findings.stated.values()]).encode(),
        VALUES: ("[\n" + ",\n".join(value.model_dump_json() for value in values) + "\n]\n").encode(),
        **{figure_file(name): drawing.svg.encode() for name, drawing in draft.exhibits.drawn.items()},
        **({} if ours else {f"{TEXT}/{name}": content for name, content in source.used.items()}),
    }
    return Manuscript(published, staged | page.additions(run, values, published[FINDINGS]))


def _bibliography(source: Text, named: Filled) -> str:
    name = named.text.strip()
    try:
        words = source.words(name)
        if not name.lower().endswith(".bib"):
            raise BadInput("a bibliography must be a BibTeX file, whose name ends in .bib")
    except BadInput as error:
        raise Mistake.at(named.place_of(0), error) from None
    refusals.refuse_in_bibliography(Filled.of(words, Place(source.name_of(name), 1)))
    return words


def _traced(passage: Filled, tracer: Tracer) -> tuple[list[Value], list[Edit]]:
    """The passage's values, and a span for each number that a reader of the HTML can ask about."""
    text, starts = passage.text, markdown.sentence_starts(passage.text)
    closed = [found.span() for found in markdown.VERBATIM.finditer(text)]
    closed += [found.span() for found in _NO_SPAN.finditer(markdown.masked(text))]
    formulas = [(opens, closes) for opens, closes in closed if text[opens] == "$"]
    values, spans = [], []
    for start, end, number in passage.values:
        if number >= len(tracer.printed):
            raise Mistake.at(
                passage.place_of(start), "this line has a character that the engine keeps for itself"
            )
        sentence = text[starts[bisect_right(starts, start) - 1] : starts[bisect_right(starts, end - 1)]]
        words = text[start:end]
        values.append(tracer.trace(number, markdown.in_words(words), markdown.in_words(sentence)))
        is_a_number = re.search(r"\d", words) and _SPAN.fullmatch(words)
        if any(opens < start < closes for opens, closes in formulas):
            # To TeX a bare % starts a comment, and a comma is followed by a space.
            spans.append((start, end, re.sub(r"(?<=\d),(?=\d)", "{,}", words).replace("%", r"\%")))
        elif is_a_number and not any(opens < end and start < closes for opens, closes in closed):
            spans.append((start, end, f"[{words}]{{.value data-trace={page.key(values[-1])}}}"))
    return values, spans


def _edited(text: str, edits: list[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def _options(ours: bool, bibliographies: list[str]) -> dict[str, object]:
    options: dict[str, Any] = yaml.safe_load((STYLE / "format.yaml").read_bytes())
    if bibliographies:
        options["bibliography"] = bibliographies
    if ours:
        options["format"]["typst"]["include-before-body"].append("floats.typ")
    else:
        for of_format in options["format"].values():
            of_format["filters"] = [{"at": "pre-ast", "path": "guard.lua"}, *of_format.get("filters", [])]
    return options


def _document(draft: Draft, words: Callable[[Filled], str], options: Mapping[str, object]) -> bytes:
    """With the front matter written afresh, so that it holds only what we have read."""
    front: dict[str, object] = {}
    for key, passages in draft.front.items():
        items = [words(passage).strip() for passage in passages]
        # Quarto would interpret a date, and `today` is another each day. `guard.lua` prints it as typed.
        name = "dated" if key == "date" and options else key
        front[name] = items if key == "author" else items[0]
    head = yaml.safe_dump({**front, **options}, sort_keys=False, allow_unicode=True, width=10**9)
    return re.sub(r"\n{3,}", "\n\n", f"---\n{head}---\n\n{words(draft.body)}").encode()
