import fcntl
import shutil
import sys

import pytest
from hypothesis import settings
from support import SMALL, quick

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
sys.set_int_max_str_digits(0)


def pytest_collection_modifyitems(items):
    """Order the files so that, while one worker makes the small run, the others have slow work to do."""
    readers = [item.path for item in items if "small_run" in item.fixturenames]

    def turn(item):
        if item.path in readers[:1]:
            return 0
        if item.path in readers:
            return 2
        return 1 if item.path.parent.name in ("docs", "pipeline") else 3

    items.sort(key=turn)


@pytest.fixture(scope="session")
def small_run(request):
    """A run of `small.yaml`, to read and never to change.

    All workers share it. It stays in pytest's cache, where the pipeline brings it up to date with the code.
    """
    folder = request.config.cache.mkdir("small-run")
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        done = quick("report", "--config", SMALL, "--out", folder / "run")
    assert done.returncode == 0, done.stderr
    return folder / "run"


@pytest.fixture
def copy(small_run, tmp_path):
    """The small run as a referee gets it, to spoil."""
    return shutil.copytree(small_run, tmp_path / "copy", ignore=shutil.ignore_patterns(".work"))


@pytest.fixture
def cli(capsys):
    """Run a command in this process: its status, standard output and standard error."""
    from smallgames.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
