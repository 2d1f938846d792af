"""Work in progress counts only while it matches its seal: a checksum written beside it once it was whole."""

import hashlib
from pathlib import Path

from smallgames.methods import files


def seal(path: Path) -> None:
    files.write(seal_of(path), _checksum(path))


def is_whole(path: Path) -> bool:
    try:
        return path.exists() and seal_of(path).read_bytes() == _checksum(path).encode()
    except OSError:
        return False


def seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def contents(folder: Path) -> dict[str, bytes]:
    """Read a folder's files by their relative names, but not Snakemake's stamp or a half-written file."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"), key=Path.as_posix)
        if path.is_file() and path.name != ".snakemake_timestamp" and not path.match(".*.tmp")
    }


def _checksum(path: Path) -> str:
    checksum = hashlib.sha256()
    for name, data in (contents(path) if path.is_dir() else {path.name: path.read_bytes()}).items():
        checksum.update(f"{name!a} {len(data)}\n".encode())
        checksum.update(data)
    return checksum.hexdigest()
