"""Move a finished run into the results folder, touching no file that we did not write."""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from smallgames.methods import files
from smallgames.pipeline.plan import WORK
from smallgames.results import manifest
from smallgames.results.manifest import Manifest, sha256
from smallgames.study.errors import BadInput

#: What a publishing step is about to place, in case it is killed before it writes the manifest.
_JOURNAL = f"{WORK}/publishing.json"
_LAST_COMPLETE = "last-complete"
#: Where a run keeps a copy of each file of the user's own text.
_TEXT = "text/"


def publish(
    out: Path,
    made: Mapping[str, bytes],
    versions: dict[str, str],
    only: str | None,
    text_folder: Path | None = None,
) -> None:
    """Put the files `made` into `out` and write the manifest. A kill at any moment loses nothing."""
    partial = "paper.pdf" not in made
    contents = {**made, **(_complete_run(out) if partial else {})}
    hashes = {name: sha256(contents[name]) for name in sorted(contents)}
    # Where the text is read from this very folder, its files are the user's: none is replaced or removed.
    owned = _our_files(out)
    originals = {name for name in (*contents, *owned) if _is_original(out, name, text_folder)}
    present = {name for name in originals if (out / name).exists()}
    refuse_foreign(out, [name for name in contents if name not in present])

    unedited = {name: each for name, each in owned.items() if manifest.holds(out, name, each)}
    changed = [name for name in hashes if name not in present and not manifest.holds(out, name, hashes[name])]
    left_over = {name: each for name, each in sorted((unedited | hashes).items()) if name not in made}
    record = Manifest(
        {name: hashes[name] for name in sorted(made)}, versions, partial, only, left_over if partial else {}
    )

    # All that needs disk space comes first; what follows only renames and removes.
    staging = out / WORK / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    for name in changed:
        files.write(staging / name, contents[name])
        (out / name).parent.mkdir(parents=True, exist_ok=True)
    files.write(staging / manifest.NAME, record.text())

    _set_aside_edited(out, [name for name in changed if name not in unedited])
    _renew_journal(out, hashes, replaced=[name for name in changed if name in unedited])
    for name in sorted(changed, key=lambda name: name in made):  # the copy before what it is a copy of
        (staging / name).replace(out / name)
    if not partial:
        _remove(out, [name for name in left_over if name not in originals])
    (staging / manifest.NAME).replace(out / manifest.NAME)
    (out / _JOURNAL).unlink()


def text_is_unchanged(published: Mapping[str, str], text_folder: Path) -> bool:
    """Tell whether the user's files still match their copies among `published`, which gives SHA-256s."""
    copies = {name.removeprefix(_TEXT): each for name, each in published.items() if name.startswith(_TEXT)}
    try:
        return all(sha256((text_folder / name).read_bytes()) == each for name, each in copies.items())
    except OSError:
        return False


def is_intact(out: Path) -> bool:
    """Tell whether every file that the folder's manifest names is as it was published."""
    return all(manifest.holds(out, name, each) for name, each in manifest.read(out).files.items())


def _is_original(out: Path, name: str, text_folder: Path | None) -> bool:
    """Tell whether the run reads this copy as the user's own file, as it does from the saved config."""
    in_place = text_folder is not None and text_folder.resolve() == (out / _TEXT).resolve()
    return in_place and name.startswith(_TEXT)


def _our_files(out: Path) -> dict[str, str]:
    """List the files that earlier runs left here, with their SHA-256."""
    owned = {}
    if (out / manifest.NAME).exists():
        previous = manifest.read(out)
        owned = previous.earlier | previous.files
    return owned | {name: each for name, each in _journal(out).items() if manifest.holds(out, name, each)}


def refuse_foreign(out: Path, names: Iterable[str]) -> None:
    owned = _our_files(out)
    for name in names:
        path = out / name
        folders = [out / folder for folder in Path(name).parents[:-1]]
        linked = any(each.is_symlink() for each in (path, *folders))
        blocked = path.is_dir() or any(folder.is_file() for folder in folders)
        if linked or blocked or (path.exists() and name not in owned):
            raise BadInput(
                f"{path} is in the way and is not ours to replace; move it, or choose another --out, "
                f"such as {out / 'results'}"
            )


def _set_aside_edited(out: Path, names: list[str]) -> None:
    """Rename those of these files that exist. We wrote them, and the user has edited them since."""
    for name in names:
        path = out / name
        if path.exists():
            kept = path.replace(out / f"{name}.edited-{sha256(path.read_bytes())[:8]}")
            print(f"{name} had been edited; your version is now {kept.name}")


def _renew_journal(out: Path, hashes: dict[str, str], replaced: list[str]) -> None:
    """Record the files that are about to be placed, beside any that a killed step has placed.

    A file of the killed step that is about to be replaced is removed first, since the new journal has
    another hash for it and would no longer show it to be ours.
    """
    old = _journal(out)
    for name in replaced:
        if name in old:
            (out / name).unlink()
    files.write(out / _JOURNAL, files.as_json(old | hashes))


def _remove(out: Path, names: list[str]) -> None:
    """Remove these files, which are ours and unedited, and any folder that this leaves empty."""
    for name in names:
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (out / folder).rmdir()


def _journal(out: Path) -> dict[str, str]:
    """Read the journal of a killed step. If it is missing or damaged, it shows no file to be ours."""
    try:
        return {str(name): each for name, each in files.read_json(out / _JOURNAL).items()}
    except (FileNotFoundError, NotADirectoryError, ValueError, AttributeError):
        return {}


def _complete_run(out: Path) -> dict[str, bytes]:
    """Copy any complete run that lies here, since a partial one replaces its config and claims."""
    previous = manifest.read(out) if (out / manifest.NAME).exists() else None
    if not previous or previous.partial or (out / _JOURNAL).exists():
        return {}
    print(f"This run is partial. The last complete one is kept whole in {_LAST_COMPLETE}/.")
    names = [name for name, each in previous.files.items() if manifest.holds(out, name, each)]
    return {f"{_LAST_COMPLETE}/{name}": (out / name).read_bytes() for name in [*names, manifest.NAME]}
