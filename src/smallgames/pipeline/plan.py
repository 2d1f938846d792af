"""The plan: the names of a run's files, which the Snakefile wires together.

Each result's name holds a digest of all that it depends on. So a job that outlives a killed run writes
only where a run with the same config and code would look. No name needs quoting in a shell.
"""

import atexit
import sys
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from smallgames.home import DEFAULT_OUT
from smallgames.methods import files
from smallgames.study.errors import BadInput

if TYPE_CHECKING:
    from snakemake.workflow import Workflow

WORK = ".work"
NAME = "plan.json"


class Wildcards(Protocol):
    request: str


@dataclass
class Plan:
    work: Path
    formats: list[str]  # the paper's, if the run makes it
    parts: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # each part's requests, by kind
    enumerated: list[str] = field(default_factory=list)  # the parts that list a game's states and moves
    costs: dict[str, dict[str, float]] = field(default_factory=dict)  # each request's seconds and bytes
    #: The names of the settings, and of the results, of the steps that serve the whole run.
    run: str = ""
    paper: str = ""
    publication: str = ""

    @classmethod
    def load(cls, work: Path) -> "Plan":
        return cls(work, **files.read_json(work / NAME))

    def save(self) -> None:
        saved = {key: value for key, value in asdict(self).items() if key != "work"}
        files.write(self.work / NAME, files.as_json(saved))

    @property
    def receipt(self) -> Path:
        """The last step's own output: a copy of the manifest that it published."""
        return self.work / "receipts" / f"{self.publication}.json"

    @property
    def reminder(self) -> Path:
        """An input of the last step, which gets new content whenever the results folder is out of date.

        For a user's rule, Snakemake makes a missing receipt again only if one of its inputs has changed.
        """
        return self.work / "reminder"

    def requests(self, kind: str) -> list[str]:
        return sorted({request for part in self.parts.values() for request in part[kind]})

    def megabytes(self, wildcards: Wildcards) -> int:
        return ceil(1000 + 2 * self.costs[wildcards.request]["bytes"] / 1e6)

    def minutes(self, wildcards: Wildcards) -> int:
        """Allow ten times the estimate, since it is rough and a cluster kills a job that overruns."""
        return ceil(5 + 10 * self.costs[wildcards.request]["seconds"] / 60)


def plan_for(workflow: "Workflow") -> Plan:
    """Give the Snakefile its plan, whoever has started Snakemake."""
    from snakemake.logging import logger

    # We keep none of Snakemake's metadata, and `--report` would warn of that for every file.
    logger.addFilter(lambda record: not record.getMessage().startswith("Missing metadata"))
    if Path.cwd().name == WORK:  # `smallgames report` has planned, and runs Snakemake here
        return Plan.load(Path())
    if not workflow.is_main_process:  # a cluster's job reads the Snakefile again
        return Plan.load(DEFAULT_OUT / WORK)
    try:
        return _plan_under_plain_snakemake(workflow)
    except BadInput as error:
        print("smallgames:", *error.line().splitlines(), file=sys.stderr)
        sys.exit(2)


def _plan_under_plain_snakemake(workflow: "Workflow") -> Plan:
    from smallgames.pipeline import preparation, snakemake_flags

    if not workflow.modifier.is_main_snakefile():
        raise BadInput(
            "our Snakefile cannot be a `module`, since it reads the config itself and plans before any rule; "
            'use `include: "PATH/Snakefile"`, and name a file such as "results/latest/tables/dice.csv" '
            "as the input of your rule"
        )
    given = snakemake_flags.parse(sys.argv[1:])
    # A `configfile:` line in the user's Snakefile comes first, so that the command line overrides it.
    named = [Path(name) for name in workflow.configfiles if name not in workflow.overwrite_configfiles]
    config = preparation.read_config([*named, *given.config_files], given.config_pairs)
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    plan = until_exit.enter_context(preparation.prepared(config, DEFAULT_OUT, None, rehearsal=given.dry))
    return plan if given.dry else replace(plan, work=DEFAULT_OUT / WORK)
