"""Read Snakemake's own flags, plain or after `--`. Each is honoured, or refused with what does work."""

import os
import re
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass
from io import StringIO
from itertools import pairwise
from pathlib import Path

from snakemake.cli import parse_args

from smallgames.home import SNAKEFILE, WORKFLOW
from smallgames.study.errors import BadInput, warn
from smallgames.study.simulation import cores as all_cores

_PROFILES = WORKFLOW / "profiles"
#: Flags that name a file or folder of the user's. Snakemake would look for it from the work folder.
_PATHS = (
    *("report", "report-stylesheet", "report-metadata", "report-html-path", "report-html-stylesheet-path"),
    *("archive", "export-cwl", "generate-unit-tests", "runtime-profile", "jobscript", "wait-for-files-file"),
    *("shadow-prefix", "conda-prefix", "conda-base-path", "apptainer-prefix"),
    *("slurm-logdir", "slurm-partition-config", "slurm-efficiency-report-path"),
)


@dataclass
class Flags:
    parser: ArgumentParser
    options: Namespace

    @property
    def config_files(self) -> list[Path]:
        return list(self.options.configfile or [])

    @property
    def config_pairs(self) -> list[str]:
        return list(self.options.config or [])

    @property
    def dry(self) -> bool:
        return bool(self.options.dryrun)

    @property
    def local(self) -> bool:
        return self.options.executor in (None, "local")


def for_report(arguments: Sequence[str], cores: int | None = None, slurm: bool = False) -> Flags:
    """Read the flags after `smallgames report --`, laid over the user's profiles and those over ours."""
    profile = os.environ.pop("SNAKEMAKE_PROFILE", None)
    if profile and profile not in arguments:
        warn(f"SNAKEMAKE_PROFILE is not used here; to use that profile, add `-- --profile {profile}`")
    ours = [f"--snakefile={SNAKEFILE}", "--workflow-profile=none", f"--profile={_PROFILES / 'default'}"]
    if slurm:
        ours.append(f"--profile={_PROFILES / 'slurm'}")
    if cores:
        ours.append(f"--cores={cores}")
    # Snakemake refuses `--profile none` beside another profile. It asks only for none of the user's.
    theirs = [
        str(_PROFILES / "default") if pair == ("--profile", "none") else pair[1]
        for pair in pairwise(["", *arguments])
    ]
    given = parse([*ours, *theirs])
    options = given.options
    for target in options.targets:
        if not target.isidentifier():  # as a rule's name is
            raise BadInput(
                f"{target} cannot be a target, since a run publishes its files together; leave it out, "
                "or run `smallgames report --only SWEEP` for one sweep's table and figure"
            )
    for flag in _PATHS:
        name = flag.replace("-", "_")
        if isinstance(path := getattr(options, name, None), str | Path):
            setattr(options, name, type(path)(Path(path).absolute()))
    if options.cores is None and not (given.local and options.jobs):  # locally, `--jobs` means cores
        options.cores = all_cores()
    return given


def parse(arguments: list[str]) -> Flags:
    said = StringIO()
    try:
        with redirect_stderr(said):
            parser, options = parse_args(arguments)
    except SystemExit as end:
        if not end.code:  # it has shown its help or version
            raise
        cause = said.getvalue().strip().rpartition("\n")[2].rpartition("error: ")[2]
        raise BadInput(
            f"Snakemake refused the arguments after `--` ({cause}); see `snakemake --help`"
        ) from None
    _refuse_what_cannot_work(options)
    return Flags(parser, options)


def _refuse_what_cannot_work(options: Namespace) -> None:
    if options.directory:
        folder = shlex.quote(str(options.directory))
        raise BadInput(
            f"--directory is not supported; to put the results there, run `smallgames report --out {folder}`"
        )
    if options.replace_workflow_config:
        raise BadInput("--replace-workflow-config is not supported; to drop our sections, set `sections: []`")
    # Snakemake's executors put this path into a job's shell line without quotes.
    if options.executor not in (None, "local", "dryrun", "touch") and re.search(
        r"[^\w/.+,:@%=~-]", sys.executable
    ):
        raise BadInput(
            f"a cluster's jobs cannot start {sys.executable}, as its path has a space or a shell's sign; "
            f"run `ln -s {shlex.quote(sys.prefix)} ~/smallgames-env`, and then use "
            "`~/smallgames-env/bin/python -m smallgames` as the command"
        )
