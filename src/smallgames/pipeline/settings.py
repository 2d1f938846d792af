"""The files that tell the jobs which present results what to make. The computing jobs read requests."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from smallgames.methods.files import read_json
from smallgames.study.errors import held_warnings

if TYPE_CHECKING:
    from smallgames.config.model import Config


class RowQuestions(NamedTuple):
    solve: str
    simulate: str | None


class ListedTable(TypedDict):
    name: str
    study: str
    labels: list[dict[str, str]] | None
    computed: dict[str, str]  # the formula of each of a sweep's own columns
    lacking: list[str]  # the study's fields that the table leaves out
    rows: list[RowQuestions]  # each as a plain list, once it is read back


class PartSettings(TypedDict):
    """What `tabulate` reads of a section's or a sweep's settings."""

    confidence: float
    tables: list[ListedTable]


class PublicationSettings(TypedDict):
    saved_config: str
    versions: dict[str, str]
    only: str | None
    text_folder: str | None  # where the user's own text lies, if there is one


def config_in(settings: Path) -> "Config":
    """Read the config that a settings file holds, with its tables listed."""
    from smallgames.config.model import parse  # late, since it loads every section

    with held_warnings():  # they were given when the run began
        config = parse(read_json(settings)["config"])
        config.tables()
    return config
