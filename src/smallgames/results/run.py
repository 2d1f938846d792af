"""A run's tables taken together, and what follows from them: the family of comparisons, and the claims."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from smallgames.config.model import Config
from smallgames.methods.files import as_json
from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Claim
from smallgames.sections.common.traced import Trace
from smallgames.sections.registry import SECTIONS
from smallgames.study.cells import plain
from smallgames.study.family import FAMILY_COLUMNS, Family
from smallgames.study.table import Table, from_csv, to_csv


@dataclass
class Run:
    config: Config
    tables: Mapping[str, Table]

    @classmethod
    def read(cls, config: Config, folders: Iterable[Path]) -> "Run":
        files = {path.stem: path for folder in folders for path in folder.glob("*.csv")}
        tables = {
            spec.name: Table(spec, from_csv(files[spec.name].read_text("utf-8")), config.inference)
            for spec in config.tables()
        }
        return cls(config, tables)

    @cached_property
    def family(self) -> Family:
        return self.config.family(self.tables)

    def reader(self, part: str | None = None) -> Reader:
        """Return a new reader of one part's tables, or of all."""
        tables = {spec.name: self.tables[spec.name] for spec in self.config.only(part).tables()}
        return Reader(tables, self.family, self.config.renamed)

    @cached_property
    def judged(self) -> list[tuple[Claim, Trace]]:
        """Each claim, with the rows that its section had read by then."""
        found = []
        for name in self.config.sections:
            reader = self.reader(name)
            found += [(claim, reader.trace()) for claim in SECTIONS[name].claims(reader)]
        return found

    @property
    def claims(self) -> list[Claim]:
        return [claim for claim, _ in self.judged]

    def claims_text(self) -> str:
        return as_json([plain(dict(claim)) for claim in self.claims])

    def family_text(self) -> str:
        return to_csv(self.family.cells(), FAMILY_COLUMNS)

    def read_all(self) -> None:
        """Work out now all that is otherwise left until it is needed."""
        _ = [table.rows for table in self.tables.values()], self.family_text(), self.judged
