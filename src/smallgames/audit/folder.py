"""The audit of one folder, layer by layer."""

from collections.abc import Iterator

from smallgames.audit import integrity, rows, statistics
from smallgames.audit.check import Check, Verdict, failed, partial
from smallgames.config.model import Config
from smallgames.results.folder import CONFIG, FAMILY, Folder, table_file
from smallgames.results.run import Run
from smallgames.study.errors import BadInput, PastLimit
from smallgames.study.table import Table


def audit(folder: Folder, full: bool) -> Verdict:
    checks = [*integrity.hashes(folder), *integrity.unlisted(folder)]
    try:
        config = folder.config
        checks += integrity.manifest(folder)
        tables, of_rows = _tables(folder, config)
    except BadInput as error:
        return Verdict([*checks, failed("config", CONFIG, error.line())], folder)
    checks += of_rows

    if all(check.status == "passed" for check in of_rows):
        from smallgames.audit import paper  # late, since it loads Matplotlib

        run = Run(config, tables)
        checks += _family(folder, run)
        if not folder.earlier:  # formats 1 and 2 had no data package
            checks.append(integrity.data_package(folder, run))
        # Quarto renders while the rows are rechecked.
        with paper.checks(folder, run, full) as of_paper:
            checks += rows.recheck(tables, full)
        checks += of_paper
        checks += integrity.coverage(
            folder, [CONFIG, *(c.file for c in checks if c.name not in ("integrity", "unlisted"))]
        )
    else:
        checks += rows.recheck(tables, full)
        cause = "a table failed" if any(c.status == "failed" for c in of_rows) else "a table is past a limit"
        checks.append(
            partial("paper", "claims.json", f"the family, claims, figures and paper, since {cause}")
        )
    return Verdict(checks, folder)


def _tables(folder: Folder, config: Config) -> tuple[dict[str, Table], list[Check]]:
    """Check each table's rows against the config. Return the tables that pass, and all the checks."""
    tables, checks = {}, []
    for part in config.parts:
        try:
            specs = config.tables_of(part)
            checks_take = (point.longest_check() for spec in specs for point in spec.points)
            config.limits.hold("seconds", max(checks_take, default=0))
        except PastLimit as past:
            file = table_file(part) if part in config.sweeps else f"the tables of `{part}`"
            grant = f"--limit {past.limit}={past.amount}"
            checks.append(partial("rows", file, f"it is past your limit `{past.limit}`; {grant} grants it"))
            continue
        for spec in specs:
            try:
                table = Table(spec, folder.cells(table_file(spec.name)), config.inference)
            except BadInput as error:
                checks.append(failed("rows", table_file(spec.name), error))
                continue
            checks.append(rows.check(table))
            if checks[-1].status == "passed":
                tables[spec.name] = table
    return tables, checks


def _family(folder: Folder, run: Run) -> Iterator[Check]:
    try:
        yield statistics.family_file(run, folder.cells(FAMILY))
    except BadInput as error:
        yield failed("family", FAMILY, error)
    yield statistics.verdict(run)
