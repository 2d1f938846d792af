from pathlib import Path

import pytest

from smallgames.methods import digests
from smallgames.pipeline import requests
from smallgames.results import versions


@pytest.fixture
def edited(monkeypatch):
    """Make the digests read a file of ours as if a line had been added to it."""
    changed, read = set(), Path.read_bytes

    def forget():
        versions.versions.cache_clear()
        requests.planned_code.cache_clear()

    def edit(place):
        [path] = digests.source_files(place).values()
        changed.add(path)
        forget()

    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path in changed))
    yield edit
    forget()
