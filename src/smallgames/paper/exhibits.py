"""Figures and tables in a text, each with a note of the data that it comes from."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from smallgames.paper import figures, markdown, sweeps
from smallgames.paper.figures import Drawing
from smallgames.paper.markdown import Markdown, escaped
from smallgames.paper.traces import Origin, Printed, Tracer, tables_of
from smallgames.results.folder import table_file
from smallgames.results.run import Run
from smallgames.sections.common.traced import Trace, rows_behind, trace_of
from smallgames.sections.registry import SECTIONS
from smallgames.sections.simulation.figures import FIGURES as OF_THE_WHOLE_RUN
from smallgames.study.errors import BadInput
from smallgames.study.fields import quoted
from smallgames.study.reading import unknown
from smallgames.study.text import Worded, listed

Caption = Callable[[], str]
_LABEL = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


@dataclass
class Exhibits:
    run: Run
    drawings: Mapping[str, Drawing]
    tracer: Tracer
    staged: dict[str, bytes] = field(default_factory=dict)  # the figures' files, as the text names them
    drawn: dict[str, Drawing] = field(default_factory=dict)  # those that were drawn for the text's sake

    def figure(
        self, name: str, alt: str | None = None, label: str | None = None, caller: Caption | None = None
    ) -> Markdown:
        if name in OF_THE_WHOLE_RUN:
            self.drawn[name] = figures.drawn(OF_THE_WHOLE_RUN[name], self.run.reader())
        drawing = self.drawn.get(name) or self.drawings.get(name)
        if drawing is None:
            raise unknown("figure", name, [*self.drawings, *OF_THE_WHOLE_RUN])
        words = self._words(name, caller)
        if alt is None and name in self.run.config.sweeps:
            alt = self.write_up(name).alt
        alt = re.sub(r'["\\{}<>`$]', "'", markdown.in_words(alt or words))
        label = self.label(name, label)
        self.staged[f"figures/{label}.svg"] = drawing.svg.encode()
        caption = self._caption(words, drawing.tables)
        return Markdown(
            f'\n\n![{caption}](figures/{label}.svg){{#fig-{label} fig-alt="{alt}" width=100%}}\n\n'
        )

    def table(
        self,
        name: str,
        columns: Sequence[str] | None = None,
        label: str | None = None,
        caller: Caption | None = None,
    ) -> Markdown:
        """A sweep's table, or one of a section's listings."""
        config, note = self.run.config, ""
        listings = {each: game for game in config.sections for each in SECTIONS[game].listings}
        if name in config.sweeps:
            reader = self.run.reader(name)
            lines, note = sweeps.listing(config.sweeps[name], reader, columns)
            origin = Origin((name,), f"table({name!r})")
        elif name in listings:
            reader, listing = self.run.reader(listings[name]), SECTIONS[listings[name]].listings[name]
            lines = [_chosen(line, columns) for line in listing(reader)]
            origin = Origin(
                tuple(rows_behind(trace_of(lines) or Trace())),
                f"{listing.__name__} in smallgames.sections.{listings[name]}",
            )
        else:
            raise unknown("table", name, [*config.sweeps, *listings])
        return self._table(
            self.label(name, label), lines, f"{self._words(name, caller)} {escaped(note)}", origin
        )

    def listing(
        self, label: str, header: Sequence[str], lines: Sequence[Sequence[object]], caller: Caption
    ) -> Markdown:
        """A table of lines that the text has put together."""
        origins = self.tracer.since()
        origin = Origin(tuple(tables_of(origins)), f"listing({label!r})")
        named = [dict(zip(header, line, strict=True)) for line in lines]
        return self._table(self.label(label, label), named, caller(), origin)

    def data(self, name: str) -> Markdown:
        """A link to a table's file, which the HTML carries with it."""
        if name not in (known := [*self.run.tables, "family"]):
            raise unknown("table", name, known)
        return Markdown(f'[{escaped(name)}.csv](#sec-data){{.data data-file="{table_file(name)}"}}')

    def write_up(self, name: str) -> sweeps.WriteUp:
        return sweeps.write_up(self.run.config.sweeps[name], self.run.reader(name))

    def label(self, name: str, given: str | None = None) -> str:
        """A sweep whose name Quarto could not take as a label goes by its number."""
        if given is None and not _LABEL.fullmatch(name):
            return f"sweep-{1 + list(self.run.config.sweeps).index(name)}"
        if not _LABEL.fullmatch(label := name if given is None else str(given)):
            raise BadInput(f"the label {quoted(label)} may have only the letters A to Z, digits, - and _")
        return label

    def _words(self, name: str, caller: Caption | None) -> str:
        if caller:
            return caller()
        if name not in self.run.config.sweeps:
            raise BadInput("it needs a caption: <% call figure(…) %>the caption<% endcall %>")
        return escaped(self.write_up(name).caption)

    def _table(
        self, label: str, lines: Sequence[Mapping[str, object]], words: str, origin: Origin
    ) -> Markdown:
        header = list(dict.fromkeys(heading for line in lines for heading in line))
        if not header:
            raise BadInput("this table has no lines in this run; leave it out, as with <% if … %>")
        cell = partial(self._cell, origin, markdown.in_words(words))
        body, widths = markdown.table(
            [escaped(heading) for heading in header],
            [[cell(line, heading) for heading in header] for line in lines],
        )
        caption = self._caption(words, origin.tables)
        return Markdown(f'\n\n{body}\n\n: {caption} {{#tbl-{label} tbl-colwidths="{widths}"}}\n\n')

    def _cell(self, origin: Origin, caption: str, line: Mapping[str, object], heading: str) -> str:
        value = line.get(heading)
        if value is None:
            return ""
        if isinstance(value, Markdown):
            return value
        words = escaped(markdown.shown(value))
        if not (markdown.is_number(value) or isinstance(value, Worded) or re.search(r"\d[./]\d", words)):
            return words
        first_heading, first = next(iter(line.items()))
        meaning = f"The column “{heading}” of a table, in the line where “{first_heading}” is {first}."
        return self.tracer.mark(
            words, Printed(value, [origin._replace(meaning=meaning)], None, None, caption)
        )

    def _caption(self, words: str, names: Collection[str]) -> str:
        if names:
            specs = [self.run.tables[name].spec for name in names if name in self.run.tables]
            keys = list(dict.fromkeys(f"`{key}`" for spec in specs for key in spec.keys))
            shaped = f"[ Config keys: {listed(keys)}.]{{.keys}}" if keys else ""
            words += f" [Data: {listed(map(self.data, names))}.{shaped}]{{.provenance}}"
        return " ".join(words.split())


def _chosen(line: Mapping[str, object], columns: Sequence[str] | None) -> dict[str, object]:
    for column in columns or ():
        if column not in line:
            raise unknown("column", column, line)
    return {column: line[column] for column in columns or line}
