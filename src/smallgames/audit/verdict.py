"""What the checks add up to. It must not mislead a reader who reads nothing else."""

from dataclasses import dataclass
from typing import Literal

from smallgames.audit.check import Check
from smallgames.results.folder import MANUSCRIPT, PAPERS, Folder
from smallgames.study.text import counted, listed

Paper = Literal["confirmed", "not confirmed", "wrong", "absent"]

OF_THE_PAPER = ("claims", "figure", "paper", "rendering")
_OF_THE_TABLES = ("config", "rows", "truth", "replay", "family", "chance")


@dataclass(frozen=True)
class Verdict:
    checks: list[Check]
    folder: Folder

    @property
    def ok(self) -> bool:
        return all(check.status != "failed" for check in self.checks)

    @property
    def complete(self) -> bool:
        return all(check.status != "partial" and check.checked == check.total for check in self.checks)

    @property
    def paper(self) -> Paper:
        """It is confirmed if it is, byte for byte, what the tables give, and nothing else has failed."""
        names = (MANUSCRIPT, *PAPERS)
        if self.folder.manifest.partial:
            return "not confirmed" if any((self.folder.path / name).exists() for name in names) else "absent"
        if self._with("failed", OF_THE_PAPER):
            return "wrong"
        rendered = {check.file for check in self._with("passed", ("rendering",))}
        is_whole = rendered == set(PAPERS) and not self._with("partial", OF_THE_PAPER)
        return "confirmed" if self.ok and is_whole else "not confirmed"

    def is_strictly_ok(self, full: bool) -> bool:
        unsure = self.paper == "not confirmed" or self._with("partial", (*OF_THE_PAPER, "coverage"))
        return self.ok and not unsure and (self.complete or not full)

    def line(self) -> str:
        failures = sum(check.status == "failed" for check in self.checks)
        opening = f"FAILED: {failures} of {len(self.checks)} checks. " if failures else ""
        walls = "".join(f" {check.reason}" for check in self.checks if check.name == "walls")
        return f"{opening}{self._tables()}. {self._paper()}. {self._unchecked()}.{walls}{self._format()}"

    def _with(self, status: str, names: tuple[str, ...]) -> list[Check]:
        return [check for check in self.checks if check.status == status and check.name in names]

    def _tables(self) -> str:
        spoilt = [
            check for check in self._with("failed", ("integrity", "coverage")) if "tables/" in check.file
        ]
        if self._with("failed", _OF_THE_TABLES) or spoilt:
            return "The tables are NOT confirmed"
        only = self.folder.manifest.only
        subject = f"The table of the sweep {only} is" if only and self.ok else "The tables are"
        if self._with("partial", ("rows",)):
            return f"{subject} NOT confirmed: some are past your limits"
        if self._with("partial", _OF_THE_TABLES):
            return f"{subject} confirmed only in the rows that were rechecked"
        return f"{subject} confirmed"

    def _paper(self) -> str:
        return {
            "confirmed": "The paper is confirmed to be what the tables give",
            "not confirmed": "The paper is NOT confirmed",
            "wrong": "The paper is WRONG",
            "absent": "There is no paper",
        }[self.paper]

    def _unchecked(self) -> str:
        gaps = []
        for name, what in ("truth", "exact row"), ("replay", "simulated row"):
            if count := sum(check.total - check.checked for check in self.checks if check.name == name):
                gaps.append(f"{counted(count, what)} (use --full)")
        gaps += [f"{check.file} (use --limit)" for check in self._with("partial", ("rows",))]
        if files := {check.file for check in self._with("partial", OF_THE_PAPER)}:
            gaps.append(listed(sorted(files)) if len(files) <= 3 else f"{len(files)} files of the paper")
        if self.folder.manifest.earlier:
            gaps.append(f"{counted(len(self.folder.manifest.earlier), 'file')} from an earlier run")
        if gaps:
            return f"Not checked: {listed(gaps)}"
        return (
            f"All {len(self.checks)} checks passed, in full" if self.ok else "The failures are listed above"
        )

    def _format(self) -> str:
        earlier = self.folder.earlier
        return (
            f" The folder has format {earlier.number}, and lacks what later formats add." if earlier else ""
        )
