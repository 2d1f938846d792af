"""The manifest: which files a run wrote, and with what."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from smallgames.config.formats import CURRENT
from smallgames.methods.files import as_json
from smallgames.study.errors import BadInput

NAME = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    files: dict[str, str]
    versions: dict[str, str]
    partial: bool = False  # the run made no paper
    only: str | None = None  # the one sweep that it made
    #: An earlier run's files, which a partial run leaves.
    earlier: dict[str, str] = field(default_factory=dict)
    format: int = CURRENT

    def text(self) -> str:
        return as_json({"format": self.format, **asdict(self)})


def read(folder: Path) -> Manifest:
    if not folder.is_dir():
        raise BadInput(
            f"{folder} is not a folder; name a results folder, or make one with `smallgames report`"
        )
    if not (folder / NAME).exists():
        state = f"has no {NAME}" if any(folder.iterdir()) else "is empty"
        raise BadInput(f"{folder} {state}, so it holds no results; make some with `smallgames report`")
    try:
        given = json.loads(inside(folder, NAME).read_bytes())
    except (ValueError, RecursionError):
        raise BadInput(f"{folder / NAME} is cut off or not JSON; get a whole copy of the folder") from None
    foreign = BadInput(f"{folder / NAME} was not written by smallgames; name one of our results folders")
    if not isinstance(given, dict) or type(number := given.get("format")) is not int or number < 1:
        raise foreign
    if number > CURRENT:
        raise BadInput(f"{folder} has format {number}, newer than this release reads; upgrade smallgames")
    try:
        manifest = Manifest(**given)
        texts = [*manifest.files.values(), *manifest.versions.values(), *manifest.earlier.values()]
    except (TypeError, AttributeError):
        raise foreign from None
    is_typed = isinstance(manifest.partial, bool) and isinstance(manifest.only, str | None)
    if "smallgames" not in manifest.versions or not is_typed or not all(isinstance(t, str) for t in texts):
        raise foreign
    return manifest


def inside(folder: Path, name: str) -> Path:
    """Find the plain file that a manifest names, following no path or link out of the folder."""
    relative = PurePosixPath(name)
    if relative.is_absolute() or ".." in relative.parts or "\\" in name or "\0" in name:
        raise BadInput("its path leads out of the folder, so it was not opened")
    if any((folder / step).is_symlink() for step in (relative, *relative.parents[:-1])):
        raise BadInput("it lies behind a link, so it was not opened")
    if not (folder / relative).is_file():
        raise BadInput("it is missing")
    return folder / relative


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def holds(folder: Path, name: str, expected: str) -> bool:
    try:
        return sha256(inside(folder, name).read_bytes()) == expected
    except BadInput:
        return False
