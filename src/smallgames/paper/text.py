"""A paper's text as its author wrote it: its front matter, its body, and the files that it uses."""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from smallgames.paper.marks import Place
from smallgames.study.errors import BadInput
from smallgames.study.fields import quoted
from smallgames.study.text import listed

KEYS = ("title", "subtitle", "author", "date", "abstract", "keywords", "thanks", "papersize", "bibliography")
AUTHOR_KEYS = ("name", "affiliation", "email", "orcid")
#: An affiliation may be given in these parts, which are printed in this order.
ADDRESS_KEYS = ("department", "name", "address", "city", "region", "state", "postal-code", "country")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
LARGEST_FILE = 20_000_000
MOST_FAULTS = 100


class Mistake(BadInput):
    """One fault in a text or several, each with its file and line."""

    faults: tuple[tuple[Place, str], ...] = ()

    @classmethod
    def at(cls, place: Place, cause: object) -> "Mistake":
        mistake = cls(f"{place}: {cause}")
        mistake.faults = ((place, str(cause)),)
        return mistake

    @classmethod
    def of(cls, mistakes: Iterable["Mistake"]) -> "Mistake":
        """Join mistakes into one message, which gives a line to each fault, in the text's order."""
        faults = sorted({fault for each in mistakes for fault in each.faults})
        lines = [f"{place}: {cause}" for place, cause in faults[:MOST_FAULTS]]
        if len(faults) > 1:
            first = f"; the first {MOST_FAULTS} are" if len(faults) > MOST_FAULTS else ""
            lines.insert(0, f"the text has {len(faults):,} faults{first}:")
        joined = cls("\n  ".join(lines))
        joined.faults = tuple(faults)
        return joined


class Missing(BadInput):
    """A file that the text names is not there."""


@dataclass(frozen=True)
class Passage:
    """The body, or one value of the front matter."""

    words: str
    start: Place


@dataclass
class Text:
    path: Path
    used: dict[str, bytes] = field(default_factory=dict)  # by their paths from the text's folder
    faults: list[Mistake] = field(default_factory=list)  # of the front matter, once `passages` has read it

    @property
    def name(self) -> str:
        return self.name_of(self.path.name)

    def name_of(self, file: str) -> str:
        """Give the path by which messages name a file of the text."""
        path = self.path.parent / file
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

    def file(self, written: str) -> bytes:
        """Read a file in the text's folder. No other is ever opened."""
        name, folder = posixpath.normpath(written), self.path.parent.resolve()
        elsewhere = re.match(r"\w+:|/|~|\.\.(/|$)", name) or re.search(r"[\\\0]", name)
        if elsewhere or not (folder / name).resolve().is_relative_to(folder):
            raise BadInput(f"{quoted(written)} is not in the text's folder; put a copy there, and name that")
        if not (folder / name).is_file():
            raise Missing(f"there is no file {quoted(written)} beside the text; check its name")
        if (folder / name).stat().st_size > LARGEST_FILE:
            raise BadInput(f"{quoted(written)} has more than {LARGEST_FILE:,} bytes; use a smaller file")
        self.used[name] = (folder / name).read_bytes()
        return self.used[name]

    def words(self, written: str) -> str:
        try:
            return io.TextIOWrapper(io.BytesIO(self.file(written)), encoding="utf-8-sig").read()
        except UnicodeDecodeError:
            raise BadInput(f"{quoted(written)} is not in UTF-8; save it so") from None

    def passages(self) -> tuple[dict[str, list[Passage]], Passage]:
        """Split the text into its front matter and its body.

        An author's details have keys such as `author/0/email`. What cannot be used is left out, and noted
        in `faults`.
        """
        whole, name = self.words(self.path.name), self.name
        found = _FRONT_MATTER.match(whole)
        if not found:
            return {}, Passage(whole, Place(name, 1))
        front = _FrontMatter(name)
        front.read("\n" * whole.count("\n", 0, found.start(1)) + found[1])
        self.faults = front.faults
        return front.values, Passage(whole[found.end() :], Place(name, 1 + found[0].count("\n")))


@dataclass
class _FrontMatter:
    file: str
    values: dict[str, list[Passage]] = field(default_factory=dict)
    faults: list[Mistake] = field(default_factory=list)

    def read(self, source: str) -> None:
        try:
            root = yaml.compose(source, Loader=yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            cause = f"the front matter is not YAML ({getattr(error, 'problem', 'it cannot be read')})"
            place = Place(self.file, mark.line + 1 if mark else 1)
            self.faults.append(Mistake.at(place, f"{cause}; put a value that has a colon in quotes"))
            return
        if isinstance(root, yaml.MappingNode):
            for key, node in self._entries(root, KEYS, "the front matter").items():
                if key == "author":
                    self._authors(node)
                else:
                    self._keep(key, _items(node) if key in ("keywords", "bibliography") else [node])
        elif root is not None:
            self._fault(root, "the front matter is made of lines like `title: A note`")

    def _authors(self, authors: yaml.Node) -> None:
        for number, author in enumerate(_items(authors)):
            details = {"name": author}
            if isinstance(author, yaml.MappingNode):
                details = self._entries(author, AUTHOR_KEYS, "an author")
            if "name" not in details:
                self._fault(author, "this author has no `name`; give one")
            for key, node in details.items():
                if key == "affiliation":
                    for index, parts in enumerate(self._affiliations(node)):
                        self._keep(f"author/{number}/affiliation/{index}", parts)
                else:
                    self._keep(f"author/{number}/{key}", [node])

    def _affiliations(self, node: yaml.Node) -> Iterator[list[yaml.Node]]:
        for each in _items(node):
            if isinstance(each, yaml.MappingNode):
                parts = self._entries(each, ADDRESS_KEYS, "an affiliation")
                yield [parts[key] for key in ADDRESS_KEYS if key in parts]
            else:
                yield [each]

    def _entries(self, node: yaml.MappingNode, keys: Sequence[str], what: str) -> dict[str, yaml.Node]:
        entries: dict[str, yaml.Node] = {}
        for key, value in node.value:
            name = {"authors": "author", "affiliations": "affiliation"}.get(str(key.value), key.value)
            if name not in keys:
                unwanted = quoted(key.value) if isinstance(key.value, str) else "this"
                self._fault(key, f"{what} takes only {listed(keys)}; respell or leave out {unwanted}")
            elif name in entries:
                self._fault(key, f"`{name}` is given twice; keep one")
            else:
                entries[name] = value
        return entries

    def _keep(self, key: str, nodes: list[yaml.Node]) -> None:
        for node in nodes:
            if isinstance(node, yaml.ScalarNode):
                # A block's words start on the line after its `|`.
                line = node.start_mark.line + (2 if node.style in ("|", ">") else 1)
                self.values.setdefault(key, []).append(Passage(node.value, Place(self.file, line)))
            else:
                name = [step for step in key.split("/") if not step.isdigit()][-1]
                self._fault(node, f"`{name}` must be plain text; put it in quotes")

    def _fault(self, node: yaml.Node, cause: str) -> None:
        self.faults.append(Mistake.at(Place(self.file, node.start_mark.line + 1), cause))


def _items(node: yaml.Node) -> list[yaml.Node]:
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]
